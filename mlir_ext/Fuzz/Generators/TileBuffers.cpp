//===- TileBuffers.cpp - Random buffers in tiled loops --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

namespace mlir::ext::fuzz {
namespace {

class TileBufferWriter : public TextWriter {
public:
  using TextWriter::TextWriter;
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
  int64_t width = random.between(1, 8);
  std::string tile = constant(width);
  if (isSymbol && random.chance(40)) {
    line("affine.for $0 = 0 to $1 step $2 {", {variable, extent, width});
  } else {
    if (random.chance(35))
      tile = pick({"%t", "%small"});
    line(random.chance(90) ? "scf.for $0 = %c0 to $1 step $2 {"
                           : "scf.parallel ($0) = (%c0) to ($1) step ($2) {",
         {variable, extent, tile});
  }
  if (random.chance(25))
    return op("arith.minsi $0, $1 : index",
              {tile, op("arith.subi $0, $1 : index", {extent, variable})});
  return op("affine.min affine_map<(i, n, t) -> ($0)>($1, $2, $3)",
            {pick({"t, n - i", "t, n - i", "t, n - i", "i + 1",
                   "t + 2, n - i + 2", "n - i"}),
             variable, extent, tile});
}

void TileBufferWriter::addBuffer(const std::string &size) {
  bool isOnStack = random.chance(35);
  bool isWrapped = random.chance(20);
  if (isWrapped)
    line(pick({"memref.alloca_scope {", "scf.if %flag {"}));
  bool isFlat = random.chance(70);
  std::string type = isFlat ? "memref<?xindex>" : "memref<2x?xindex>";
  std::string buffer =
      op("memref.$0($1) : $2", {isOnStack ? "alloca" : "alloc", size, type});
  std::string view = buffer;
  std::string viewType = type;
  if (!isFlat || random.chance(25)) {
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
  if (random.chance(15))
    see(view, viewType);
  if (!isOnStack && random.chance(70))
    line(random.chance(85) ? "memref.dealloc $0 : $1"
                           : "scf.if %flag { memref.dealloc $0 : $1 }",
         {buffer, type});
  if (isWrapped)
    line("}");
}

std::string TileBufferWriter::write() {
  line("func.func @f(%n: index, %t: index, %flag: i1) {\n"
       "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index");
  line("%small = arith.maxsi $0, %c1 : index",
       {op("arith.minsi %t, $0 : index", {index(2, 8)})});
  std::string extent = random.chance(50)   ? "%n"
                       : random.chance(25) ? index(-1, 0)
                                           : index(1, 20);
  int64_t depth = random.between(1, 3);
  std::string size = extent;
  for (int64_t level = 0; level != depth; ++level) {
    bool isAcross = level == 0 || random.chance(30);
    size = openLoop(!isAcross    ? size
                    : level == 0 ? extent
                                 : "%small",
                    isAcross);
    if (level + 1 == depth || random.chance(30))
      addBuffer(size);
  }
  line(std::string(depth, '}') + "\nreturn }");
  return finish();
}

std::string generateTileBuffers(Random &random, const ProgramOptions &options) {
  return TileBufferWriter(random, options).write();
}

} // namespace mlir::ext::fuzz
