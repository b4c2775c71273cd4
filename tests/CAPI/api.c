//===- api.c - The C API, used from C -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/CAPI/CanonicalizationPatterns.h"
#include "mlir_ext/CAPI/GreedyDriver.h"
#include "mlir_ext/CAPI/Registration.h"

#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const kScalars =
    "func.func @f(%a: index) -> (index, index, index) {\n"
    "  %zero = arith.constant 0 : index\n"
    "  %first = arith.addi %a, %zero : index\n"
    "  %second = arith.subi %first, %zero : index\n"
    "  %unused = arith.muli %a, %a : index\n"
    "  %narrow = arith.index_cast %a : index to i8\n"
    "  %wide = arith.index_cast %narrow : i8 to index\n"
    "  %again = arith.index_cast %narrow : i8 to index\n"
    "  return %second, %wide, %again : index, index, index\n"
    "}";

static const char *const kTiles =
    "func.func private @work(index)\n"
    "func.func @f() {\n"
    "  affine.for %i = 0 to 96 step 32 {\n"
    "    %n = affine.min affine_map<(i) -> (32, 96 - i)>(%i)\n"
    "    func.call @work(%n) : (index) -> ()\n"
    "  }\n"
    "  return\n"
    "}";

static void printText(MlirStringRef text, void *stream) {
  fwrite(text.data, 1, text.length, stream);
}

static void require(MlirLogicalResult result) {
  if (mlirLogicalResultIsFailure(result))
    exit(EXIT_FAILURE);
}

static MlirModule parse(MlirContext context, const char *text) {
  return mlirModuleCreateParse(context, mlirStringRefCreateFromCString(text));
}

static void printAndDestroy(MlirModule module) {
  mlirOperationPrint(mlirModuleGetOperation(module), printText, stdout);
  mlirModuleDestroy(module);
}

static MlirOperation getFirstSum(MlirModule module) {
  MlirOperation function =
      mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0));
  return mlirOperationGetNextInBlock(mlirBlockGetFirstOperation(body));
}

static void runPass(MlirContext context) {
  MlirModule module = parse(context, kTiles);
  MlirPassManager passes = mlirPassManagerCreate(context);
  require(mlirParsePassPipeline(
      mlirPassManagerGetAsOpPassManager(passes),
      mlirStringRefCreateFromCString("builtin.module(ext-simplify-loops)"),
      printText, stderr));
  require(mlirPassManagerRunOnOp(passes, mlirModuleGetOperation(module)));
  mlirPassManagerDestroy(passes);

  // CHECK-LABEL: pass
  // CHECK: %[[SIZE:.*]] = arith.constant 32
  // CHECK-NEXT: affine.for %{{.*}} = 0 to 3 {
  // CHECK-NEXT: call @work(%[[SIZE]])
  puts("pass");
  printAndDestroy(module);
}

static void runRegionDriver(MlirContext context, const char *title,
                            MlirExtDriverConfig config) {
  MlirModule module = parse(context, kScalars);
  MlirFrozenRewritePatternSet patterns =
      mlirExtCanonicalizationPatternsCreate(context);
  bool changed = false;
  require(mlirExtApplyPatternsAndFoldGreedily(mlirModuleGetOperation(module),
                                              patterns, config, &changed));
  mlirFrozenRewritePatternSetDestroy(patterns);
  printf("%s: changed=%d\n", title, changed);
  printAndDestroy(module);
}

static void runWithSettings(MlirContext context) {
  // CHECK-LABEL: defaults: changed=1
  // CHECK-NOT: arith.muli
  // CHECK: return %arg0, %1, %2
  runRegionDriver(context, "defaults", (MlirExtDriverConfig){NULL});

  // CHECK-LABEL: CSE: changed=1
  // CHECK: return %arg0, %1, %1
  MlirExtDriverConfig config =
      mlirExtDriverConfigCreate((MlirGreedyRewriteDriverConfig){NULL});
  if (mlirExtDriverConfigIsNull(config) ||
      !mlirExtDriverConfigIsNull((MlirExtDriverConfig){NULL}))
    abort();
  mlirExtDriverConfigSetCheckPatterns(config, true);
  mlirExtDriverConfigSetParallel(config, true);
  mlirExtDriverConfigSetCSEBetweenIterations(config, true);
  runRegionDriver(context, "CSE", config);

  // CHECK-LABEL: as upstream, with dead ops: changed=1
  // CHECK: arith.muli
  // CHECK: return %arg0, %arg0, %arg0
  mlirExtDriverConfigSetCSEBetweenIterations(config, false);
  mlirExtDriverConfigSetCorrections(config, false);
  mlirExtDriverConfigSetEraseDeadOps(config, false);
  runRegionDriver(context, "as upstream, with dead ops", config);
  mlirExtDriverConfigDestroy(config);
}

static void runListDrivers(MlirContext context) {
  MlirFrozenRewritePatternSet patterns =
      mlirExtCanonicalizationPatternsCreate(context);

  // CHECK-LABEL: list: changed=1 allErased=1
  // CHECK-NOT: arith.subi
  MlirModule module = parse(context, kScalars);
  MlirOperation sum = getFirstSum(module);
  bool changed = false, allErased = false;
  require(mlirExtApplyOpPatternsAndFold(
      1, &sum, patterns, (MlirExtDriverConfig){NULL}, &changed, &allErased));
  printf("list: changed=%d allErased=%d\n", changed, allErased);
  printAndDestroy(module);

  // CHECK-LABEL: strict: changed=1
  // CHECK-NOT: arith.addi
  // CHECK: arith.subi %arg0
  module = parse(context, kScalars);
  sum = getFirstSum(module);
  printf("strict: changed=%d\n",
         mlirExtApplyOpPatternsAndFoldStrictly(1, &sum, patterns));
  printAndDestroy(module);
  mlirFrozenRewritePatternSetDestroy(patterns);
}

// RUN: api | FileCheck %s
int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  mlirExtRegisterAllExtensions(registry);
  mlirExtRegisterAllPasses();
  MlirContext context =
      mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/true);
  mlirDialectRegistryDestroy(registry);

  runPass(context);
  runWithSettings(context);
  runListDrivers(context);
  mlirContextDestroy(context);
  return EXIT_SUCCESS;
}
