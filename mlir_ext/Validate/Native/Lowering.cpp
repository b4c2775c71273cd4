//===- Lowering.cpp - Takes a function to the LLVM dialect ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Native/Lowering.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir_ext/Support/Attributes.h"
#include "mlir_ext/Support/Walk.h"
#include "mlir_ext/Validate/Interpreter/Memory.h"

namespace mlir::ext::detail {

template <typename Op, typename... Arguments>
static Op create(OpBuilder &builder, Arguments &&...arguments) {
  OperationState state(builder.getUnknownLoc(), Op::getOperationName());
  Op::build(builder, state, std::forward<Arguments>(arguments)...);
  return cast<Op>(builder.create(state));
}

static std::vector<Block *> collectBlocks(Operation *root) {
  std::vector<Block *> blocks;
  forEachOp(root, [&](Operation *op) {
    for (Region &region : op->getRegions())
      llvm::append_range(blocks, llvm::make_pointer_range(region));
  });
  return blocks;
}

static void addIncrement(OpBuilder builder, uint64_t &counter) {
  Type word = builder.getI64Type();
  Value pointer = create<LLVM::IntToPtrOp>(
      builder, builder.getType<LLVM::LLVMPointerType>(),
      Value(create<LLVM::ConstantOp>(builder, word,
                                     reinterpret_cast<int64_t>(&counter))));
  Value sum =
      create<LLVM::AddOp>(builder, create<LLVM::LoadOp>(builder, word, pointer),
                          create<LLVM::ConstantOp>(builder, word, 1));
  create<LLVM::StoreOp>(builder, sum, pointer);
}

static Attribute fillElided(DenseResourceElementsAttr resource) {
  if (resource.getRawHandle().getBlob())
    return resource;
  ShapedType type = resource.getType();
  unsigned width = getScalarWidth(type, 64);
  std::vector<APInt> values;
  for (int64_t i = 0; i != type.getNumElements(); ++i)
    values.push_back(drawElided(type, width, i));
  Type bits = IntegerType::get(type.getContext(), width);
  return DenseElementsAttr::get(type.clone(bits), values)
      .bitcast(type.getElementType());
}

/// Makes the function and the globals visible, and gives all constants values.
static void prepareSymbols(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(fillElided);
  forEachOp(module.getOperation(), [&](Operation *op) {
    // Those of dialects mean nothing to a run, and a translation may refuse
    // them.
    for (NamedAttribute attribute : llvm::to_vector(op->getDiscardableAttrs()))
      if (attribute.getName().strref().contains('.'))
        op->removeDiscardableAttr(attribute.getName());
    for (NamedAttribute attribute : getAllAttrs(op))
      if (isa<DenseResourceElementsAttr>(attribute.getValue()))
        putAttr(op, attribute.getName(),
                replacer.replace(attribute.getValue()));
  });
  for (Operation &op : *module.getBody()) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    if (function ? function.isExternal()
                 : static_cast<bool>(findAttr(&op, "constant")))
      continue;
    SymbolTable::setSymbolVisibility(&op, SymbolTable::Visibility::Public);
    if (findAttr(&op, "linkage"))
      putAttr(&op, "linkage",
              LLVM::LinkageAttr::get(op.getContext(), LLVM::Linkage::External));
    if (getGlobalType(&op) && !findAttr(&op, "initial_value"))
      putAttr(&op, "initial_value", UnitAttr::get(op.getContext()));
  }
}

/// The host has only one.
static void dropMemorySpaces(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType(MemRefType::Builder(type).setMemorySpace({}));
  });
  replacer.addReplacement([](UnrankedMemRefType type) -> Type {
    return UnrankedMemRefType::get(type.getElementType(), {});
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

/// No pass of upstream's lowers these.
static void decomposeLinalg(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto pack = dyn_cast<linalg::PackOp>(op);
        pack && op->getNumResults() != 0) {
      (void)linalg::lowerPack(rewriter, pack);
    } else if (auto unpack = dyn_cast<linalg::UnPackOp>(op);
               unpack && op->getNumResults() != 0) {
      (void)linalg::lowerUnPack(rewriter, unpack);
    } else if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op);
               softmax && op->getNumResults() != 0) {
      if (auto results = softmax.decomposeOperation(rewriter);
          succeeded(results))
        rewriter.replaceOp(
            op, *results); // NOLINT(bugprone-unchecked-optional-access)
    }
  });
}

///   scf.parallel (%i) = (%lb) to (%ub) step (%s) { use(%i) }
///     -> the same loop { use(%lb + ((%ub - 1 - %i) / %s) * %s) }
static void reverseIterations(scf::ParallelOp loop) {
  auto builder = OpBuilder::atBlockBegin(loop.getBody());
  for (auto [variable, lower, upper, step] :
       llvm::zip(loop.getInductionVars(), loop.getLowerBound(),
                 loop.getUpperBound(), loop.getStep())) {
    Value last = create<arith::SubIOp>(
        builder, upper,
        create<arith::ConstantOp>(builder, builder.getIndexAttr(1)));
    auto rest = create<arith::SubIOp>(builder, last, variable);
    Value count = create<arith::DivSIOp>(builder, rest, step);
    variable.replaceAllUsesExcept(
        create<arith::AddIOp>(builder, lower,
                              create<arith::MulIOp>(builder, count, step)),
        rest);
  }
}

/// The passes to loops, and those from there on.
///
/// It folds and simplifies no more than it must, as that is where most faults
/// of upstream's are.
static std::array<std::string, 2> makePipelines(const NativeJob &job,
                                                ModuleOp module) {
  llvm::StringSet<> names;
  forEachOp(module->getRegions(), [&](Operation *op) {
    names.insert(op->getName().getStringRef());
    names.insert(op->getName().getDialectNamespace());
  });
  std::string text;
  auto add = [&](bool isNeeded, StringRef passes) {
    if (isNeeded)
      text += (passes + ",").str();
  };
  bool hasTensors = job.version.usesTensors;
  add(names.contains("tosa"),
      "func.func(tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg,"
      "tosa-to-arith{include-apply-rescale},tosa-to-tensor)");
  add(hasTensors, "convert-elementwise-to-linalg");
  add(names.contains("vector"),
      "func.func(lower-vector-mask,lower-vector-multi-reduction)");
  add(hasTensors && !job.isSecondOpinion, "cse");
  add(hasTensors, "one-shot-bufferize{bufferize-function-boundaries "
                  "allow-return-allocs-from-loops "
                  "function-boundary-type-conversion=identity-layout-map}");
  // That pass refuses a program which frees anything itself.
  add(hasTensors && !names.contains("memref.dealloc") &&
          !names.contains("memref.realloc") &&
          !names.contains("bufferization.dealloc") && !names.contains("cf"),
      "ownership-based-buffer-deallocation,buffer-deallocation-simplification");
  add(hasTensors || names.contains("bufferization"),
      "bufferization-lower-deallocations,convert-bufferization-to-memref");
  add(job.checksAccesses, "lower-affine,generate-runtime-verification");
  add(true, "convert-linalg-to-loops,expand-realloc");
  add(names.contains("vector"), job.isSecondOpinion
                                    ? "convert-vector-to-scf"
                                    : "convert-vector-to-scf{full-unroll}");
  add(true, "expand-strided-metadata,affine-expand-index-ops,lower-affine,"
            "scf-forall-to-parallel");
  std::string toLoops =
      "builtin.module(" + StringRef(text).drop_back().str() + ")";
  text = "convert-scf-to-cf,";
  add(names.contains("complex") || hasTensors, "convert-complex-to-standard");
  add(true, "arith-expand,convert-math-to-llvm,convert-math-to-libm");
  add(names.contains("vector"), "convert-vector-to-llvm");
  return {toLoops, "builtin.module(" + text +
                       "convert-to-llvm,reconcile-unrealized-casts)"};
}

/// The code may call these itself. It reaches no other function of the process.
static bool isProvided(StringRef name) {
  static const llvm::StringSet<> mathematical = {
      "acos",  "acosh", "asin", "asinh", "atan",      "atan2", "atanh",
      "cbrt",  "ceil",  "cos",  "cosh",  "erf",       "erfc",  "exp",
      "exp2",  "expm1", "fabs", "floor", "fma",       "log",   "log10",
      "log1p", "log2",  "pow",  "round", "roundeven", "sin",   "sinh",
      "sqrt",  "tan",   "tanh", "trunc"};
  return llvm::is_contained({"aligned_alloc", "free", "malloc", "memrefCopy"},
                            name) ||
         mathematical.contains(name) ||
         (name.consume_back("f") && mathematical.contains(name));
}

/// Gives `function` a body that calls the host.
static LoweredModule::ExternalFunction
defineStub(LLVM::LLVMFuncOp function, LLVM::LLVMFuncOp host, int64_t number) {
  OpBuilder builder(function.getContext());
  FunctionType type = getSignature(function);
  SmallVector<Type> fields(type.getInputs());
  llvm::append_range(fields, type.getResults());
  Type frame = LLVM::LLVMStructType::getLiteral(builder.getContext(), fields,
                                                /*isPacked=*/true);
  Type pointer = builder.getType<LLVM::LLVMPointerType>();
  builder.setInsertionPointToStart(function.addEntryBlock(builder));
  auto constant = [&](int64_t value) -> Value {
    return create<LLVM::ConstantOp>(builder, builder.getI64Type(), value);
  };
  Value contents = create<LLVM::ZeroOp>(builder, frame);
  for (auto [index, argument] : llvm::enumerate(function.getArguments()))
    contents = create<LLVM::InsertValueOp>(
        builder, contents, argument,
        ArrayRef<int64_t>(static_cast<int64_t>(index)));
  Value memory = create<LLVM::AllocaOp>(builder, pointer, frame, constant(1));
  create<LLVM::StoreOp>(builder, contents, memory);
  create<LLVM::CallOp>(builder, host, ValueRange{constant(number), memory});
  SmallVector<Value, 1> results;
  if (type.getNumResults() != 0)
    results.push_back(create<LLVM::ExtractValueOp>(
        builder, create<LLVM::LoadOp>(builder, frame, memory),
        ArrayRef<int64_t>(int64_t{type.getNumInputs()})));
  create<LLVM::ReturnOp>(builder, ValueRange(results));
  // The optimizer must not take it for the C library's.
  std::string name = function.getName().str();
  function.setLinkage(LLVM::Linkage::Internal);
  return {name, type, frame};
}

llvm::Error LoweredModule::lower(const NativeJob &job) {
  const Version &version = job.version;
  IRMapping mapping;
  OwningOpRef<Operation *> copy = extractSymbols(
      version.program.collectReachable(version.function, /*isNearOnly=*/false),
      mapping);
  auto source = dyn_cast_if_present<ModuleOp>(
      mapping.lookup(version.function)->getParentOp());
  if (!source)
    return llvm::createStringError("it is not directly in a module");

  DialectRegistry registry;
  registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  context.appendDialectRegistry(registry);
  context.allowUnregisteredDialects();
  context.loadDialect<arith::ArithDialect, LLVM::LLVMDialect>();
  if (!PassInfo::lookup("convert-to-llvm") ||
      !PassInfo::lookup("tosa-to-linalg"))
    mlir::registerAllPasses();
  std::string message = "a pass has failed";
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      message = diagnostic.str();
  });
  auto fail = [&] { return llvm::createStringError(message); };

  std::string text;
  llvm::raw_string_ostream(text) << source;
  module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    return fail();
  prepareSymbols(*module);
  dropMemorySpaces(*module);

  // The body of a structured op has no room for a counter.
  DenseMap<Block *, Block *> originals;
  for (auto [original, copied] : mapping.getBlockMap())
    originals[copied] = original;
  for (auto [copied, block] :
       llvm::zip_equal(collectBlocks(source), collectBlocks(*module))) {
    Block *original = originals.lookup(copied);
    Operation *parent = block->getParentOp();
    bool isLoop = isa<LoopLikeOpInterface>(parent);
    if (!job.isWatched || !original || !job.isWatched(original) ||
        !(isLoop || isa<RegionBranchOpInterface, FunctionOpInterface>(parent)))
      continue;
    addIncrement(OpBuilder::atBlockBegin(block), counts[original].runs);
    if (isLoop)
      addIncrement(OpBuilder(parent), counts[original].entries);
  }

  decomposeLinalg(*module);
  for (const std::string &pipeline : makePipelines(job, *module)) {
    PassManager passes(&context);
    FailureOr<OpPassManager> parsed =
        parsePassPipeline(pipeline, llvm::nulls());
    if (failed(parsed))
      return fail();
    static_cast<OpPassManager &>(passes) =
        std::move(*parsed); // NOLINT(bugprone-unchecked-optional-access)
    passes.enableVerifier(false);
    if (failed(passes.run(*module)) || failed(verify(*module)))
      return fail();
    if (job.isReversed)
      module->walk(reverseIterations);
  }
  Operation *stray = nullptr;
  forEachOp((*module)->getRegions(), [&](Operation *op) {
    stray = stray || isa<LLVM::LLVMDialect>(op->getDialect()) ? stray : op;
  });
  if (stray)
    return llvm::createStringError("upstream's passes leave " +
                                   stray->getName().getStringRef());
  type = getSignature(
      module->lookupSymbol(findSymbolName(version.function).getValue()));

  auto builder = OpBuilder::atBlockEnd(module->getBody());
  auto functions = llvm::to_vector(module->getOps<LLVM::LLVMFuncOp>());
  auto host = create<LLVM::LLVMFuncOp>(
      builder, kCallHost,
      LLVM::LLVMFunctionType::get(
          builder.getType<LLVM::LLVMVoidType>(),
          {builder.getI64Type(), builder.getType<LLVM::LLVMPointerType>()}));
  for (LLVM::LLVMFuncOp function : functions) {
    if (!function.isExternal() || isProvided(function.getName()))
      continue;
    if (function.isVarArg())
      return llvm::createStringError("@" + function.getName() +
                                     " takes any number of arguments");
    externals.push_back(
        defineStub(function, host, static_cast<int64_t>(externals.size())));
  }
  return llvm::Error::success();
}

} // namespace mlir::ext::detail
