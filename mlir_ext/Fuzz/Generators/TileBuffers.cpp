//===- TileBuffers.cpp - Random buffers in tiled loops --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators/ProgramWriter.h"

namespace mlir::ext::test {
namespace {

class TileBufferWriter : public ProgramWriter {
public:
  using ProgramWriter::ProgramWriter;
  std::string write();

private:
  /// Opens a loop over the tiles of `extent`, and returns the tile's size.
  std::string openLoop(const std::string &extent, bool isSymbol);
  void addBuffer(const std::string &size);

  Names variables;
};

} // namespace

std::string TileBufferWriter::openLoop(const std::string &extent,
                                       bool isSymbol) {
  std::string variable = variables.emplace_back(fresh());
  int64_t width = choices.between(1, 8);
  std::string tile = constant(width);
  if (isSymbol && choices.chance(40)) {
    line("affine.for $0 = 0 to $1 step $2 {", {variable, extent, width});
  } else {
    if (choices.chance(35))
      tile = pick({"%t", "%small"});
    line(choices.chance(90) ? "scf.for $0 = %c0 to $1 step $2 {"
                            : "scf.parallel ($0) = (%c0) to ($1) step ($2) {",
         {variable, extent, tile});
  }
  if (choices.chance(25))
    return op("arith.minsi $0, $1 : index",
              {tile, op("arith.subi $0, $1 : index", {extent, variable})});
  return op("affine.min affine_map<(i, n, t) -> ($0)>($1, $2, $3)",
            {pick({"t, n - i", "t, n - i", "t, n - i", "i + 1",
                   "t + 2, n - i + 2", "n - i"}),
             variable, extent, tile});
}

void TileBufferWriter::addBuffer(const std::string &size) {
  bool isOnStack = choices.chance(35);
  bool isWrapped = choices.chance(20);
  if (isWrapped)
    add(pick({"memref.alloca_scope {", "scf.if %flag {"}));
  bool isFlat = choices.chance(70);
  std::string type = isFlat ? "memref<?xindex>" : "memref<2x?xindex>";
  std::string buffer =
      op("memref.$0($1) : $2", {isOnStack ? "alloca" : "alloc", size, type});
  std::string view = buffer;
  std::string viewType = type;
  if (!isFlat || choices.chance(25)) {
    viewType = "memref<?xindex, strided<[1]>>";
    view = op(isFlat ? "memref.subview $0[0] [$1] [1] : $2 to $3"
                     : "memref.subview $0[0, 0] [1, $1] [1, 1] : $2 to $3",
              {buffer, size, type, viewType});
  }
  std::string extent = op("memref.dim $0, %c0 : $1", {view, viewType});
  std::string position = fresh();
  line("scf.for $0 = %c0 to $1 step %c1 {", {position, extent});
  line("memref.store $0, $1[$2] : $3 }",
       {op("arith.addi $0, $1 : index", {position, recent(variables)}), view,
        position, viewType});
  see(extent);
  see(op("memref.load $0[$1] : $2",
         {view, op("arith.subi $0, %c1 : index", {size}), viewType}));
  if (choices.chance(15))
    see(view, viewType);
  if (!isOnStack && choices.chance(70))
    line(choices.chance(85) ? "memref.dealloc $0 : $1"
                            : "scf.if %flag { memref.dealloc $0 : $1 }",
         {buffer, type});
  if (isWrapped)
    add("}");
}

std::string TileBufferWriter::write() {
  add("func.func @f(%n: index, %t: index, %flag: i1) {\n"
      "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index");
  line("%small = arith.maxsi $0, %c1 : index",
       {op("arith.minsi %t, $0 : index", {index(2, 8)})});
  std::string extent = choices.chance(50)   ? "%n"
                       : choices.chance(25) ? index(-1, 0)
                                            : index(1, 20);
  int64_t depth = choices.between(1, 3);
  std::string size = extent;
  for (int64_t level = 0; level != depth; ++level) {
    bool isAcross = level == 0 || choices.chance(30);
    size = openLoop(!isAcross    ? size
                    : level == 0 ? extent
                                 : "%small",
                    isAcross);
    if (level + 1 == depth || choices.chance(30))
      addBuffer(size);
  }
  add(std::string(depth, '}') + "\nreturn }");
  return finish();
}

std::string generateTileBuffers(Choices &choices,
                                const ProgramOptions &options) {
  return TileBufferWriter(choices, options).write();
}

} // namespace mlir::ext::test
