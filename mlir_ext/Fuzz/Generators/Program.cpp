//===- Program.cpp - A random program of any kind -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"

namespace mlir::ext::test {

static std::string generatePlain(Choices &choices, const ProgramOptions &) {
  if (choices.chance(35))
    return generateTiledNests(choices, 1).text;
  return choices.chance(50) ? generateLinearNest(choices)
                            : generateScalarCode(choices, {1, 8});
}

std::string generateAnyKind(Choices &choices, const ProgramOptions &options) {
  auto *generate = choices.oneOf(
      {generateLoopNest, generateLoopNest, generateArithmetic,
       generateArithmetic, generateArithmetic, generateShapes, generateShapes,
       generateTileBuffers, generateMemoryNest, generateShortLoops,
       generateKernel, generatePlain, generateAssumptions, generateBorders});
  return generate(choices, options);
}

std::string generateProgram(Choices &choices, ProgramOptions options) {
  options.hasNarrowIndex |= choices.chance(15);
  return inModule(generateAnyKind(choices, options), options);
}

std::string inModule(const std::string &program,
                     const ProgramOptions &options) {
  if (!options.hasNarrowIndex)
    return program;
  return "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} "
         "{\n" +
         program + "}\n";
}

} // namespace mlir::ext::test
