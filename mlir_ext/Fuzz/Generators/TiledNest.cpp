//===- TiledNest.cpp - Random tilings of a range --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Fuzz/Generators/ProgramText.h"

namespace mlir::ext::test {

/// Returns whether the outermost tile may be partial. Each inner tile divides
/// the one around it, so that no other can be unless that one is.
static bool addNest(ProgramText &out, Choices &choices, unsigned numLevels) {
  int64_t tile = choices.between(2, 5) << (numLevels - 1);
  bool isPartial = numLevels == 1 && choices.chance(50);
  std::string extent = "%n";
  if (!isPartial)
    extent =
        choices.chance(50)
            ? out.constant(tile * choices.between(2, 4))
            : out.define(text(
                  "affine.apply affine_map<()[s] -> (s * {0})>()[%n]", tile));
  std::string zero = out.constant(0);
  std::string offset = zero;
  for (unsigned level = 0; level != numLevels; ++level, tile /= 2) {
    std::string start = out.fresh();
    std::string step = out.constant(tile);
    out.add(text(
        choices.oneOf({"scf.for {0} = {1} to {2} step {3} {{",
                       "scf.forall ({0}) = ({1}) to ({2}) step ({3}) {{",
                       "scf.parallel ({0}) = ({1}) to ({2}) step ({3}) {{"}),
        start, zero, extent, step));
    extent = out.define(
        text("affine.min affine_map<(i, n) -> ({0}, n - i)>({1}, {2})", tile,
             start, extent));
    offset = out.define(text(
        "affine.apply affine_map<(i, j) -> (i + j)>({0}, {1})", offset, start));
  }
  out.add(
      text("func.call @tile({0}, {1}) : (index, index) -> ()", offset, extent));
  out.add(std::string(numLevels, '}'));
  return isPartial;
}

TiledNests generateTiledNests(Choices &choices, unsigned count) {
  ProgramText out;
  out.add("func.func private @tile(index, index)");
  unsigned numNeeded = 0;
  for (unsigned number = 0; number != count; ++number) {
    out.add(text("func.func @f{0}(%n: index) {{", number));
    numNeeded += addNest(out, choices, choices.between(1, 3));
    out.add("return }");
  }
  return {out.program, numNeeded};
}

} // namespace mlir::ext::test
