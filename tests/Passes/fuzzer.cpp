//===- fuzzer.cpp - Drives generated programs through the passes ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Passes/PassCheck.h"

#include "llvm/Support/ErrorHandling.h"

using namespace mlir::ext::test;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // A context never frees an attribute, so it is renewed now and then.
  static std::unique_ptr<PassCheck> check;
  static unsigned numInputs = 0;
  if (numInputs++ % 1000 == 0)
    check = std::make_unique<PassCheck>();

  Random random(llvm::ArrayRef(data, size));
  const char *pipeline = random.oneOf(kPipelines);
  std::string program = check->generateFor(pipeline, random);
  std::string fault = check->findFault(program, pipeline);
  if (!fault.empty())
    llvm::report_fatal_error(llvm::Twine(fault));
  return 0;
}
