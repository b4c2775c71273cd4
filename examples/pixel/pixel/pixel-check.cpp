//===- pixel-check.cpp - Validates passes over the pixel dialect ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Floats.h"
#include "mlir_ext/Validate/Machine.h"
#include "mlir_ext/tools/CheckMain.h"
#include "pixel/Passes.h"

#include <algorithm>

using namespace mlir;

static ext::Scalar saturate(ArrayRef<ext::Scalar> operands) {
  const ext::Scalar &input = operands[0];
  if (input.isPoison())
    return input;
  int64_t clamped = std::clamp<int64_t>(input.bits.getSExtValue(), 0, 255);
  return {APInt(32, clamped), input.state};
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  pixel::registerCompiler(registry);
  ext::addOpSemantics(registry, "pixel.saturate",
                      [](Operation *op, ext::Machine &machine) {
                        machine.mapElements(op->getResult(0), saturate);
                      });
  ext::addOpSemantics(
      registry, "pixel.linearize", [](Operation *op, ext::Machine &machine) {
        ext::mapFloats(machine, op->getResult(0), ext::FloatRules(),
                       [](ArrayRef<double> x) { return x[0] * x[0]; });
      });
  return ext::runCheckMain(argc, argv, registry);
}
