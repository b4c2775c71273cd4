//===- TiledNest.cpp - Random tilings of a range --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

namespace mlir::ext::fuzz {

/// Returns whether the outermost tile may be partial. Each inner tile divides
/// the one around it, so that no other can be unless that one is.
static bool addNest(TextWriter &out, Random &random, unsigned numLevels) {
  int64_t tile = random.between(2, 5) << (numLevels - 1);
  bool isPartial = numLevels == 1 && random.chance(50);
  std::string extent = "%n";
  if (!isPartial)
    extent = random.chance(50)
                 ? out.constant(tile * random.between(2, 4))
                 : out.op("affine.apply affine_map<()[s] -> (s * $0)>()[%n]",
                          {tile});
  std::string zero = out.constant(0);
  std::string offset = zero;
  for (unsigned level = 0; level != numLevels; ++level, tile /= 2) {
    std::string start = out.fresh();
    std::string step = out.constant(tile);
    out.line(random.oneOf({"scf.for $0 = $1 to $2 step $3 {",
                           "scf.forall ($0) = ($1) to ($2) step ($3) {",
                           "scf.parallel ($0) = ($1) to ($2) step ($3) {"}),
             {start, zero, extent, step});
    extent = out.op("affine.min affine_map<(i, n) -> ($0, n - i)>($1, $2)",
                    {tile, start, extent});
    offset = out.op("affine.apply affine_map<(i, j) -> (i + j)>($0, $1)",
                    {offset, start});
  }
  out.line("func.call @tile($0, $1) : (index, index) -> ()", {offset, extent});
  out.line(std::string(numLevels, '}'));
  return isPartial;
}

TiledNests generateTiledNests(Random &random, unsigned count) {
  TextWriter out(random);
  out.line("func.func private @tile(index, index)");
  unsigned numNeeded = 0;
  for (unsigned number = 0; number != count; ++number) {
    out.line("func.func @f$0(%n: index) {", {number});
    numNeeded += addNest(out, random, random.between(1, 3));
    out.line("return }");
  }
  return {out.finish(), numNeeded};
}

} // namespace mlir::ext::fuzz
