//===- RunnerTest.cpp - The semantics against compiled code ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each generated function is executed by the validator, and also lowered to
// LLVM by stock mlir-opt and run by mlir-runner, on the same input.

#include "mlir_ext/Fuzz/Generators.h"
#include "mlir_ext/Fuzz/Mutate.h"
#include "mlir_ext/Validate/Arrays.h"
#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Interpreter/Execution.h"
#include "tests/support/TestContext.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "gtest/gtest.h"

#include <cmath>

using namespace mlir;
using namespace mlir::ext;
using namespace mlir::ext::test;
using ext::detail::Observation;
using ext::detail::Outcome;
using llvm::formatv;

namespace {
using ext::detail::Random;

constexpr StringLiteral kLowering =
    "--pass-pipeline=builtin.module(convert-elementwise-to-linalg,"
    "func.func(lower-vector-mask,lower-vector-multi-reduction),"
    "one-shot-bufferize{bufferize-function-boundaries copy-before-write "
    "function-boundary-type-conversion=identity-layout-map},"
    "convert-linalg-to-loops,convert-vector-to-scf{full-unroll},"
    "expand-strided-metadata,affine-expand-index-ops,lower-affine,"
    "scf-forall-to-for,convert-scf-to-cf,arith-expand,convert-vector-to-llvm,"
    "convert-to-llvm,reconcile-unrealized-casts)";

bool isPlain(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    auto vector = dyn_cast<VectorType>(type);
    auto memref = dyn_cast<MemRefType>(type);
    if (!shaped.hasRank() || (vector && vector.isScalable()) ||
        (memref &&
         (!memref.getLayout().isIdentity() || memref.getMemorySpace())))
      return false;
    type = shaped.getElementType();
  }
  return type.isIndex() || type.isF32() || type.isF64() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64);
}

/// Writes a `@main` that calls `@f` and prints each number that the validator
/// takes to be fixed.
class Harness {
public:
  explicit Harness(Machine &machine) : machine(machine) {}

  std::string write(FunctionType type, ArrayRef<Observation> arguments,
                    const Outcome &outcome) {
    SmallVector<std::string> values, buffers;
    for (const Observation &argument : arguments) {
      values.push_back(build(argument));
      if (isa<MemRefType>(argument.type))
        buffers.push_back(values.back());
    }
    if (!outcome.results.empty())
      text += formatv("%r:{0} = ", outcome.results.size());
    text += formatv("call @f({0}) : {1}\n", llvm::join(values, ", "), type);
    for (auto [index, result] : llvm::enumerate(outcome.results))
      show(formatv("%r#{0}", index), result);
    for (auto [buffer, contents] : llvm::zip(buffers, outcome.memory))
      show(buffer, contents);
    return R"(llvm.mlir.global constant @format("%llu\0A\00")
      llvm.func @printf(!llvm.ptr, ...) -> i32
      func.func @main() {
      %format = llvm.mlir.addressof @format : !llvm.ptr
      )" + text +
           "return\n}\n";
  }

  /// What each line of the output should be.
  std::vector<Observation> expected;

private:
  template <typename... Parts>
  std::string op(const char *format, Parts &&...parts) {
    std::string name = "%v" + std::to_string(numValues++);
    text += name + " = " + formatv(format, parts...).str() + "\n";
    return name;
  }

  std::string constant(const APInt &bits, Type type) {
    TypedAttr value = IntegerAttr::get(
        isa<FloatType>(type)
            ? IntegerType::get(type.getContext(), bits.getBitWidth())
            : type,
        bits);
    std::string number = op("arith.constant {0}", value);
    return value.getType() == type ? number
                                   : op("arith.bitcast {0} : {1} to {2}",
                                        number, value.getType(), type);
  }

  std::string subscript(ArrayRef<int64_t> indices) {
    return llvm::join(
        llvm::map_to_vector(indices,
                            [&](int64_t index) {
                              return op("arith.constant {0} : index", index);
                            }),
        ", ");
  }

  std::string build(const Observation &argument) {
    auto type = dyn_cast<ShapedType>(argument.type);
    if (!type)
      return constant(argument.datum.scalar.bits, argument.type);
    const Array &array = *argument.datum.array;
    Indices dynamicSizes;
    for (auto [index, size] : llvm::enumerate(array.sizes))
      if (type.isDynamicDim(index))
        dynamicSizes.push_back(size);
    bool isMemRef = isa<MemRefType>(type), isVector = isa<VectorType>(type);
    std::string whole =
        isVector
            ? op("ub.poison : {0}", type)
            : op("{0}({1}) : {2}", isMemRef ? "memref.alloc" : "tensor.empty",
                 subscript(dynamicSizes), type);
    Type element = type.getElementType();
    machine.forEachIndex(array.sizes, [&](ArrayRef<int64_t> indices) {
      std::string value = constant(machine.load(array, indices).bits, element);
      std::string at = subscript(indices);
      if (isMemRef)
        text += formatv("memref.store {0}, {1}[{2}] : {3}\n", value, whole, at,
                        type);
      else if (isVector)
        whole =
            op("vector.insert {0}, {1}[{2:$[, ]}] : {3} into {4}", value, whole,
               llvm::make_range(indices.begin(), indices.end()), element, type);
      else
        whole =
            op("tensor.insert {0} into {1}[{2}] : {3}", value, whole, at, type);
    });
    return whole;
  }

  void showScalar(std::string value, Type type, const Scalar &scalar) {
    if (scalar.state != Scalar::State::Defined)
      return;
    unsigned width = scalar.bits.getBitWidth();
    if (!type.isInteger())
      value = op("arith.{0} {1} : {2} to i{3}",
                 type.isIndex() ? "index_cast" : "bitcast", value, type, width);
    if (width != 64)
      value = op("arith.extui {0} : i{1} to i64", value, width);
    op("llvm.call @printf(%format, {0}) vararg(!llvm.func<i32 (ptr, ...)>) : "
       "(!llvm.ptr, i64) -> i32",
       value);
    expected.push_back({value, type, scalar});
  }

  void show(const std::string &value, const Observation &seen) {
    auto type = dyn_cast<ShapedType>(seen.type);
    if (!type)
      return showScalar(value, seen.type, seen.datum.scalar);
    if (!seen.datum.array)
      return;
    const Array &array = *seen.datum.array;
    bool isMemRef = isa<MemRefType>(type);
    for (auto [index, size] : llvm::enumerate(array.sizes))
      if (type.isDynamicDim(index))
        showScalar(op("{0}.dim {1}, {2} : {3}", isMemRef ? "memref" : "tensor",
                      value, subscript(static_cast<int64_t>(index)), type),
                   IndexType::get(type.getContext()), APInt(64, size));
    Type element = type.getElementType();
    machine.forEachIndex(array.sizes, [&](ArrayRef<int64_t> indices) {
      showScalar(isa<VectorType>(type)
                     ? op("vector.extract {0}[{1:$[, ]}] : {2} from {3}", value,
                          llvm::make_range(indices.begin(), indices.end()),
                          element, type)
                     : op("{0} {1}[{2}] : {3}",
                          isMemRef ? "memref.load" : "tensor.extract", value,
                          subscript(indices), type),
                 element, machine.load(array, indices));
    });
  }

  Machine &machine;
  std::string text;
  unsigned numValues = 0;
};

/// The output of an upstream tool, or nothing if it fails. Upstream cannot
/// lower every program.
std::optional<std::string> runTool(const char *variable, StringRef flag,
                                   StringRef input) {
  SmallString<128> in, out;
  EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("in", "mlir", in));
  EXPECT_FALSE(llvm::sys::fs::createTemporaryFile("out", "txt", out));
  llvm::FileRemover removeIn(in), removeOut(out);
  std::error_code error;
  llvm::raw_fd_ostream(in, error) << input;
  const char *tool = std::getenv(variable);
  if (!tool ||
      llvm::sys::ExecuteAndWait(tool, {tool, in, flag}, std::nullopt,
                                {"", StringRef(out), ""}, /*SecondsToWait=*/20))
    return std::nullopt;
  return (*llvm::MemoryBuffer::getFile(out))->getBuffer().str();
}

bool allows(const Observation &expected, uint64_t printed) {
  const Scalar &scalar = expected.datum.scalar;
  if (scalar.bits == printed || !isa<FloatType>(expected.type))
    return scalar.bits == printed;
  double ours = ext::toDouble(scalar.bits, expected.type);
  double theirs =
      ext::toDouble(APInt(scalar.bits.getBitWidth(), printed), expected.type);
  return (std::isnan(ours) && std::isnan(theirs)) ||
         (scalar.errorBound > 0 &&
          std::abs(ours - theirs) <= scalar.errorBound);
}

/// Upstream's bufferization takes a write with a mask, or of a lower rank, to
/// replace a whole tensor, and its lowering of a reduction runs the folders
/// that drop an accumulator.
bool isLoweredWrongly(func::FuncOp function) {
  return function
      .walk([](Operation *op) {
        auto write = dyn_cast<vector::TransferWriteOp>(op);
        auto reduction = dyn_cast<vector::MultiDimReductionOp>(op);
        bool isWrong =
            write ? write.getResult() && (write.getMask() || write.isMasked() ||
                                          write.getLeadingShapedRank() != 0)
                  : reduction && reduction.getReductionDims().empty();
        return isWrong ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Returns whether the two were compared.
bool compareWithRunner(ModuleOp module, Random &random) {
  auto function = module.lookupSymbol<func::FuncOp>("f");
  FunctionType type = function.getFunctionType();
  if (!llvm::hasSingleElement(*module.getBody()) ||
      isLoweredWrongly(function) || !llvm::all_of(type.getInputs(), isPlain) ||
      !llvm::all_of(type.getResults(), isPlain))
    return false;
  ext::detail::Program program;
  ext::detail::Input input;
  input.seed = random.next();
  input.contents = random.oneOf({ext::detail::Contents::Counting,
                                 ext::detail::Contents::Small,
                                 ext::detail::Contents::Limits});
  input.dictionary = std::make_shared<ext::detail::Dictionary>(
      ext::detail::Dictionary::collect({function}));
  for (ext::detail::Parameter parameter :
       ext::detail::getParameters(type.getInputs(), 64))
    input.numbers.push_back(llvm::SignExtend64(
        random.between(
            parameter.kind == ext::detail::Parameter::Kind::Integer ? -2 : 1,
            4),
        std::min(parameter.width, 64U)));
  Outcome outcome = execute(program, function, input, {/*maxSteps=*/2000});
  if (outcome.ending != Outcome::Ending::Returned || outcome.hadOpenOrder ||
      !outcome.effects.empty() || outcome.largestArray > 100)
    return false;

  ext::detail::RunState state(program, input, {/*maxSteps=*/1 << 20}, 64);
  state.current = function;
  Machine machine(state);
  Harness harness(machine);
  std::string text =
      print(function) + "\n" +
      harness.write(type, observeArguments(program, function, input), outcome);
  if (harness.expected.empty() || !machine.isRunning())
    return false;
  std::optional<std::string> output =
      runTool("STOCK_MLIR_OPT", kLowering, text);
  if (output)
    output = runTool("MLIR_RUNNER", "--entry-point-result=void", *output);
  if (!output)
    return false;
  SmallVector<StringRef> lines;
  llvm::SplitString(*output, lines);
  EXPECT_EQ(lines.size(), harness.expected.size()) << text;
  for (auto [line, expected] : llvm::zip(lines, harness.expected)) {
    if (allows(expected, std::stoull(line.str())))
      continue;
    ADD_FAILURE() << expected.label << " is " << line.str() << ", not "
                  << expected.datum.scalar.bits.getZExtValue() << ", in\n"
                  << text;
    break;
  }
  return true;
}

/// --gtest_random_seed=N tries other programs. About one in 250 meets another
/// fault of the lowering; mlir-ext-check on its first passes names most.
TEST(Runner, ComputesWhatTheValidatorDoes) {
  TestContext context;
  Random random(GTEST_FLAG_GET(random_seed));
  unsigned numCompared = 0;
  for (unsigned tries = 0; tries != 2000 && numCompared != 100; ++tries)
    if (Module module =
            fuzz::parseQuietly(fuzz::generateOpChain(random, {}), context))
      numCompared += compareWithRunner(*module, random);
  EXPECT_EQ(numCompared, 100U);
}

} // namespace
