//===- Kernel.cpp - Random uses of GPU ids --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

namespace mlir::ext::fuzz {

std::string generateKernel(Random &random, const ProgramOptions &options) {
  TextWriter out(random, options);
  bool isLaunched = random.chance(65);
  // For the grid and then the block: the sizes, or their limits if not known.
  int64_t limits[2][3];
  bool isKnown[2];
  std::string attributes = "generated";
  for (unsigned level : {0, 1}) {
    int64_t *sizes = limits[level];
    sizes[0] = random.between(1, 4);
    sizes[1] = random.between(1, 2);
    sizes[2] = 1;
    isKnown[level] = random.chance(40);
    if (isKnown[level])
      attributes += TextWriter::fill(
          ", gpu.known_$0_size = array<i32: $1, $2, $3>",
          {level ? "block" : "grid", sizes[0], sizes[1], sizes[2]});
  }

  out.line("func.func @f(%m: index, %n: index) $0 {",
           {isLaunched ? "" : "attributes {" + attributes + "}"});
  Names values = {"%m", "%n"};
  if (isLaunched) {
    Names sizes;
    for (unsigned level : {0, 1})
      for (int64_t limit : limits[level])
        sizes.push_back(
            !isKnown[level] && limit > 1 && random.chance(60)
                ? out.clamp(level ? "%n" : "%m", random.between(0, 1), limit)
                : out.constant(limit));
    out.line(
        "gpu.launch blocks(%bx, %by, %bz) in (%gx = $0, %gy = $1, %gz = $2) "
        "threads(%tx, %ty, %tz) in (%sx = $3, %sy = $4, %sz = $5) {",
        {sizes[0], sizes[1], sizes[2], sizes[3], sizes[4], sizes[5]});
    values = {sizes[0], sizes[3], "%gx", "%sx", "%by", "%ty", "%bx", "%tx"};
  }
  for (int64_t count = random.between(2, 5); count != 0; --count) {
    int64_t level = random.between(0, 1);
    int64_t axis = random.oneOf({0, 0, 0, 1, 2});
    int64_t limit = limits[level][axis];
    std::string bound;
    if (random.chance(50))
      bound =
          TextWriter::fill("upper_bound $0", {isLaunched || isKnown[level]
                                                  ? limit + random.chance(30)
                                                  : random.between(6, 8)});
    std::string value =
        out.op("gpu.$0 $1 $2", {level ? out.pick({"thread_id", "block_dim"})
                                      : out.pick({"block_id", "grid_dim"}),
                                llvm::StringRef("xyz").substr(axis, 1), bound});
    out.probe(value, random.chance(50) ? out.recent(values)
                                       : out.index(limit - 2, limit));
    values.push_back(value);
    if (random.chance(30))
      values.push_back(
          out.op("arith.$0 $1, $2 : index", {out.pick({"addi", "muli", "subi"}),
                                             value, out.recent(values)}));
  }
  if (isLaunched)
    out.line("gpu.terminator } {$0}", {attributes});
  out.line("return }");
  return out.finish();
}

} // namespace mlir::ext::fuzz
