//===- MemoryNest.cpp - Random accesses to aliased memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"

namespace mlir::ext::fuzz {
namespace {

class MemoryNestWriter : public TextWriter {
public:
  using TextWriter::TextWriter;
  std::string write();

private:
  struct Buffer {
    std::string name, type;
  };
  /// Within [0, 40) for the induction variable `variable` in [1, 12).
  std::string subscript(const std::string &variable);
  void addAlias();
  void addStatement(const Names &variables);
  void addNest(Names variables);

  static constexpr const char *kType = "memref<48xindex>";
  std::vector<Buffer> buffers = {{"%p", kType}, {"%q", kType}};
};

} // namespace

std::string MemoryNestWriter::subscript(const std::string &variable) {
  if (random.chance(80))
    return fill(pick({"$0", "$0 + $1", "$0 * 2 + $1", "20 - $0",
                      "$0 floordiv $1", "$0 mod $1", "$1"}),
                {variable, random.between(2, 5)});
  return fill(
      "$0 + $1",
      {variable,
       op("affine.apply affine_map<(i) -> ((i floordiv $0) * $0 - 1)>($1)",
          {random.oneOf({2, 4, 8}), variable})});
}

void MemoryNestWriter::addAlias() {
  std::string source = pick({"%p", "%q", "%local"});
  switch (random.between(0, 3)) {
  case 0:
    buffers.push_back(
        {op("memref.cast $0 : $1 to memref<?xindex>", {source, kType}),
         "memref<?xindex>"});
    break;
  case 1: {
    const char *type = "memref<46xindex, strided<[1], offset: 2>>";
    buffers.push_back(
        {op("memref.subview $0[2] [46] [1] : $1 to $2", {source, kType, type}),
         type});
    break;
  }
  case 2:
    buffers.push_back(
        {op("arith.select %flag, $0, %q : $1", {source, kType}), kType});
    break;
  default:
    buffers.push_back(
        {op("func.call @same($0) : ($1) -> $1", {source, kType}), kType});
  }
}

void MemoryNestWriter::addStatement(const Names &variables) {
  auto place = [&] {
    Buffer buffer = random.oneOf(buffers);
    return Buffer{fill("$0[$1]", {buffer.name, subscript(recent(variables))}),
                  buffer.type};
  };
  int64_t kind = random.between(0, 15);
  if (kind == 12)
    return line("func.call @touch($0) : ($1) -> ()",
                {pick({"%p", "%q", "%local"}), kType});
  if (kind == 13)
    return line("memref.store $0, $1[$0] : $2",
                {recent(variables), pick({"%p", "%local"}), kType});
  Buffer at = place();
  if (kind < 4) {
    line("affine.store $0, $1 : $2", {recent(variables), at.name, at.type});
  } else if (kind < 7) {
    see(op("affine.load $0 : $1", {at.name, at.type}));
  } else if (kind < 11) {
    std::string sum = op("arith.addi $0, %n : index",
                         {op("affine.load $0 : $1", {at.name, at.type})});
    at = place();
    line("affine.store $0, $1 : $2", {sum, at.name, at.type});
  } else if (kind == 11) {
    line("affine.if affine_set<(i)[n] : (n - i >= 0)>($0)[%n] {\naffine.store "
         "%n, $1 : $2 }",
         {recent(variables), at.name, at.type});
  } else if (kind == 14) {
    std::string lanes =
        op("affine.vector_load $0 : $1, vector<4xindex>", {at.name, at.type});
    at = place();
    line("affine.vector_store $0, $1 : $2, vector<4xindex>",
         {lanes, at.name, at.type});
  } else {
    line("affine.prefetch $0, read, locality<1>, data : $1",
         {at.name, at.type});
  }
}

void MemoryNestWriter::addNest(Names variables) {
  std::string upper = std::to_string(random.between(0, 12));
  if (random.chance(40))
    upper = fill("min affine_map<()[n] -> (n, $0)>()[%n]", {upper});
  else if (!variables.empty() && random.chance(40))
    upper = fill("min affine_map<(i) -> (i + 3, 12)>($0)", {variables.back()});
  line("affine.for $0 = $1 to $2 step $3 {",
       {variables.emplace_back(fresh()), random.between(1, 3), upper,
        random.oneOf({1, 1, 2, 3})});
  for (int64_t count = random.between(1, 3); count != 0; --count)
    if (variables.size() < 2 && random.chance(30))
      addNest(variables);
    else
      addStatement(variables);
  line("}");
}

std::string MemoryNestWriter::write() {
  line("func.func private @same(%m: $0) -> $0 { return %m : $0 }\n"
       "func.func private @release(%m: $0) { memref.dealloc %m : $0\nreturn }\n"
       "func.func private @touch(%m: $0) {\n%x = affine.load %m[3] : "
       "$0\naffine.store %x, %m[4] : $0\nreturn }",
       {kType});
  // The nests are in a function of their own, whose arguments may then alias.
  bool isCalled = random.chance(20);
  if (isCalled)
    line(
        "func.func @main(%p: $0, %q: $0, %n: index, %flag: i1) {\n"
        "func.call @f(%p, $1, %n, %flag) : ($0, $0, index, i1) -> ()\nreturn }",
        {kType, pick({"%p", "%q"})});
  line("func.func $0 @f(%p: $1, %q: $1, %n: index, %flag: i1) {",
       {isCalled ? "private" : "", kType});
  bool isOnHeap = random.chance(70);
  line("%local = memref.$0() : $1", {isOnHeap ? "alloc" : "alloca", kType});
  if (random.chance(70))
    line("memref.copy %p, %local : $0 to $0", {kType});
  buffers.push_back({"%local", kType});
  for (int64_t count = random.between(-1, 2); count > 0; --count)
    addAlias();
  for (int64_t count = random.between(1, 2); count != 0; --count)
    addNest({});
  see("%local", kType);
  if (isOnHeap && random.chance(40)) {
    // A nest that does not run may name a buffer that is gone.
    line("scf.if $0 {", {op("arith.cmpi sle, %n, $0 : index", {constant(0)})});
    line(pick({"memref.dealloc %local : $0 }",
               "func.call @release(%local) : ($0) -> () }"}),
         {kType});
    line("affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] "
         "{\naffine.store %i, %local[$0] : $1 }",
         {pick({"%i", "0"}), kType});
  } else if (isOnHeap && random.chance(50)) {
    line("memref.dealloc %local : $0", {kType});
  }
  line("return }");
  return finish();
}

std::string generateMemoryNest(Random &random, const ProgramOptions &options) {
  return MemoryNestWriter(random, options).write();
}

} // namespace mlir::ext::fuzz
