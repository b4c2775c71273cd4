//===- Generators.cpp - The list of generators ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Generators.h"

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::fuzz {

/// The families of recipes that one program draws from.
using Theme = std::vector<ArrayRef<Recipe> (*)()>;

static std::string followRecipes(Random &random, const ProgramOptions &options,
                                 bool probes,
                                 std::initializer_list<Theme> themes) {
  // With only a few kinds of op in a program, long chains of them are likely.
  std::vector<Recipe> recipes;
  for (auto *getFamily : random.oneOf(themes))
    for (int64_t count = random.between(2, 5); count != 0; --count)
      recipes.push_back(random.oneOf(getFamily()));
  Writer writer(random, options, std::move(recipes), probes);
  writer.write(random.between(2, probes ? 9 : 7));
  return writer.finish();
}

std::string generateOpChain(Random &random, const ProgramOptions &options) {
  auto *integer = getIntegerRecipes, *index = getIndexRecipes,
       *control = getControlRecipes, *tensor = getTensorRecipes,
       *linalg = getLinalgRecipes, *memref = getMemRefRecipes,
       *vector = getVectorRecipes, *transfer = getTransferRecipes;
  return followRecipes(random, options, /*probes=*/false,
                       {{integer},          {integer, getFloatRecipes},
                        {getFloatRecipes},  {index},
                        {control},          {control, integer},
                        {control, index},   {control, tensor},
                        {control, memref},  {tensor},
                        {tensor, linalg},   {tensor, linalg},
                        {linalg, memref},   {memref},
                        {vector},           {vector},
                        {vector, transfer}, {transfer, tensor},
                        {transfer, memref}, {getGPURecipes, memref}});
}

std::string generateArithmetic(Random &random, const ProgramOptions &options) {
  auto *integer = getIntegerRecipes, *range = getRangeRecipes;
  return followRecipes(random, options, /*probes=*/true,
                       {{range, integer},
                        {range, integer},
                        {range, getIndexRecipes},
                        {range, integer, getControlRecipes}});
}

std::string generateAssumptions(Random &random, const ProgramOptions &options) {
  auto *assumption = getAssumptionRecipes, *range = getRangeRecipes;
  return followRecipes(random, options, /*probes=*/true,
                       {{assumption},
                        {assumption, range},
                        {assumption, getControlRecipes},
                        {assumption, range, getIndexRecipes}});
}

std::string generateShapes(Random &random, const ProgramOptions &options) {
  auto *size = getSizeRecipes, *tensor = getTensorRecipes;
  return followRecipes(random, options, /*probes=*/true,
                       {{size},
                        {size, tensor},
                        {tensor, getLinalgRecipes},
                        {tensor, getControlRecipes},
                        {getMemRefRecipes}});
}

static std::string generatePlain(Random &random,
                                 const ProgramOptions &options) {
  if (random.chance(35))
    return generateTiledNests(random, 1).text;
  return random.chance(50) ? generateLinearNest(random, options)
                           : generateScalarCode(random, {1, 8});
}

ArrayRef<Generator> getGenerators() {
  static const Generator all[] = {
      generateOpChain,     generateArithmetic, generateAssumptions,
      generateShapes,      generateLoopNest,   generateShortLoops,
      generateBorders,     generateKernel,     generateMemoryNest,
      generateTileBuffers, generatePlain};
  return all;
}

std::string generateProgram(Random &random, const ProgramOptions &options,
                            Generator generate) {
  if (!generate)
    generate = random.oneOf(getGenerators());
  std::string program = generate(random, options);
  if (!options.hasNarrowIndex)
    return program;
  return "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} "
         "{\n" +
         program + "}\n";
}

} // namespace mlir::ext::fuzz
