//===- DocumentedTest.cpp - What the dialects' docs say -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Values that follow from the description of each op in MLIR's manual. Compiled
// code cannot show poison or undefined behaviour, so those rest on this test.

#include "mlir_ext/Validate/Compare.h"
#include "tests/support/TestContext.h"

#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::ext;
using namespace mlir::ext::test;

namespace {

constexpr const char *kPoison = "poison";
constexpr const char *kUndefined = "undefined";

struct Example {
  /// The constants %a, %b and %c.
  std::vector<const char *> operands;
  /// It defines %r.
  const char *code;
  const char *type;
  const char *value;
};

const Example kExamples[] = {
    {{"5 : i8", "3 : i8"}, "%r = arith.shli %a, %b : i8", "i8", "40"},
    {{"5 : i8", "8 : i8"}, "%r = arith.shli %a, %b : i8", "i8", kPoison},
    {{"160 : i8", "3 : i8"}, "%r = arith.shrui %a, %b : i8", "i8", "20"},
    {{"160 : i8", "3 : i8"}, "%r = arith.shrsi %a, %b : i8", "i8", "-12"},
    {{"5 : i3"}, "%r = arith.extui %a : i3 to i6", "i6", "5"},
    {{"5 : i3"}, "%r = arith.extsi %a : i3 to i6", "i6", "-3"},
    {{"21 : i5"}, "%r = arith.trunci %a : i5 to i4", "i4", "5"},
    {{"21 : i5"},
     "%r = arith.trunci %a overflow<nuw> : i5 to i4",
     "i4",
     kPoison},
    {{"127 : i8"}, "%r = arith.addi %a, %a overflow<nuw> : i8", "i8", "-2"},
    {{"127 : i8"}, "%r = arith.addi %a, %a overflow<nsw> : i8", "i8", kPoison},
    {{"7 : i8", "-2 : i8"}, "%r = arith.ceildivsi %a, %b : i8", "i8", "-3"},
    {{"5 : i8", "-2 : i8"}, "%r = arith.floordivsi %a, %b : i8", "i8", "-3"},
    {{"6 : i16", "-2 : i16"}, "%r = arith.ceildivui %a, %b : i16", "i16", "1"},
    {{"6 : i16", "-2 : i16"}, "%r = arith.remui %a, %b : i16", "i16", "6"},
    {{"6 : i8", "0 : i8"}, "%r = arith.divui %a, %b : i8", "i8", kUndefined},
    {{"-128 : i8", "-1 : i8"},
     "%r = arith.divsi %a, %b : i8",
     "i8",
     kUndefined},
    {{"-0.0 : f32", "0.0 : f32"},
     "%r = arith.minimumf %a, %b : f32",
     "f32",
     "-0.0"},
    {{"0x7FC00000 : f32", "2.0 : f32"},
     "%r = arith.maxnumf %a, %b : f32",
     "f32",
     "2.0"},
    {{"0x7FC00000 : f32"}, "%r = arith.cmpf ueq, %a, %a : f32", "i1", "1"},
    {{"0x7FC00000 : f32"},
     "%r = arith.negf %a fastmath<nnan> : f32",
     "f32",
     kPoison},
    {{"0x7F800000 : f32"},
     "%r = arith.addf %a, %a fastmath<ninf> : f32",
     "f32",
     kPoison},
    {{"-1.9 : f32"}, "%r = arith.fptosi %a : f32 to i8", "i8", "-1"},
    {{"2.5 : f32"}, "%r = math.roundeven %a : f32", "f32", "2.0"},
    {{"2.5 : f32"}, "%r = math.round %a : f32", "f32", "3.0"},
    {{"0 : i8"}, "%r = math.ctlz %a : i8", "i8", "8"},
    {{"-7 : index", "2 : index"}, "%r = index.floordivs %a, %b", "index", "-4"},
    {{"1 : index", "64 : index"}, "%r = index.shl %a, %b", "index", kPoison},
    {{"-7 : index"},
     "%r = affine.apply affine_map<(i) -> (i mod 4)>(%a)",
     "index",
     "1"},
    {{"50629 : index"},
     "%x, %r, %z = affine.delinearize_index %a into (16, 224, 224) : index, "
     "index, index",
     "index",
     "2"},
    {{"2 : index"},
     "%r = affine.linearize_index [%a, %a] by (3, 5) : index",
     "index",
     "12"},
    {{"0 : index", "3 : index"},
     "scf.for %i = %a to %b step %a {}\n%r = arith.constant 0 : i8",
     "i8",
     kUndefined},
    {{"dense<[1, 2]> : tensor<2xi8>", "2 : index"},
     "%r = tensor.extract %a[%b] : tensor<2xi8>",
     "i8",
     kUndefined},
    {{"dense<[1, 2]> : tensor<2xi8>", "9 : i8"},
     "%r = tensor.pad %a low[1] high[2] { ^bb0(%i: index): tensor.yield %b : "
     "i8 } : tensor<2xi8> to tensor<5xi8>",
     "tensor<5xi8>",
     "dense<[9, 1, 2, 9, 9]>"},
    {{"dense<[1, 2, 3]> : tensor<3xi8>", "9 : i8", "dense<0> : tensor<2x2xi8>"},
     "%r = linalg.pack %a padding_value(%b : i8) inner_dims_pos = [0] "
     "inner_tiles = [2] into %c : tensor<3xi8> -> tensor<2x2xi8>",
     "tensor<2x2xi8>",
     "dense<[[1, 2], [3, 9]]>"},
    {{"dense<[0, 1]> : vector<2xi32>", "dense<[2, 3]> : vector<2xi32>"},
     "%r = vector.interleave %a, %b : vector<2xi32> -> vector<4xi32>",
     "vector<4xi32>",
     "dense<[0, 2, 1, 3]>"},
    {{"dense<[4, 5]> : vector<2xi8>"},
     "%r = vector.shuffle %a, %a [-1] : vector<2xi8>, vector<2xi8>",
     "vector<1xi8>",
     kPoison},
    {{"-1 : index"},
     "%r = vector.create_mask %a : vector<2xi1>",
     "vector<2xi1>",
     "dense<false>"},
    {{},
     "%r = vector.constant_mask [1, 2] : vector<2x3xi1>",
     "vector<2x3xi1>",
     "dense<[[true, true, false], [false, false, false]]>"},
    {{},
     "%r = vector.step : vector<4xindex>",
     "vector<4xindex>",
     "dense<[0, 1, 2, 3]>"},
    {{"dense<[1, 2]> : tensor<2xi8>", "1 : index", "9 : i8"},
     "%r = vector.transfer_read %a[%b], %c : tensor<2xi8>, vector<2xi8>",
     "vector<2xi8>",
     "dense<[2, 9]>"},
    {{"dense<[1, 2]> : tensor<2xi8>", "1 : index", "9 : i8"},
     "%r = vector.transfer_read %a[%b], %c {in_bounds = [true]} : "
     "tensor<2xi8>, vector<2xi8>",
     "vector<2xi8>",
     kUndefined},
};

TEST(Documented, OpsGiveTheValuesThatTheManualStates) {
  TestContext context;
  for (const Example &example : kExamples) {
    SCOPED_TRACE(example.code);
    auto parse = [&](const std::string &body) {
      return context.parse(
          llvm::formatv("func.func @f() -> {0} {{\n{1}\nreturn %r : {0}\n}",
                        example.type, body)
              .str());
    };
    std::string body;
    for (auto [name, operand] : llvm::zip(StringRef("abc"), example.operands))
      body += llvm::formatv("%{0} = arith.constant {1}\n", name, operand);
    Module program = parse(body + example.code);
    if (example.value == kUndefined) {
      Verdict verdict =
          compareFunctions(
              *program, *parse("%r = ub.poison : " + std::string(example.type)))
              .front();
      EXPECT_EQ(verdict.kind, Verdict::Kind::Unchecked);
      EXPECT_EQ(verdict.unsupported, "");
      continue;
    }
    Module stated = parse(
        llvm::formatv("%r = {0}{1} : {2}",
                      example.value == kPoison ? "ub." : "arith.constant ",
                      example.value, example.type));
    // Two programs that refine each other are equal.
    for (const Verdict &verdict : {compareFunctions(*program, *stated).front(),
                                   compareFunctions(*stated, *program).front()})
      EXPECT_EQ(verdict.kind, Verdict::Kind::Agrees) << verdict.explanation;
  }
}

} // namespace
