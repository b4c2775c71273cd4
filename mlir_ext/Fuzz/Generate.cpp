//===- Generate.cpp - Writes new programs ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Programs.h"
#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::detail {

std::string generateProgram(Random &random) {
  ArrayRef<Recipe> arithmetic = getArithmeticRecipes();
  ArrayRef<Recipe> index = getIndexRecipes();
  ArrayRef<Recipe> control = getControlRecipes();
  ArrayRef<Recipe> tensor = getTensorRecipes();
  ArrayRef<Recipe> linalg = getLinalgRecipes();
  ArrayRef<Recipe> memref = getMemRefRecipes();
  ArrayRef<Recipe> vector = getVectorRecipes();
  ArrayRef<Recipe> transfer = getTransferRecipes();
  const std::vector<std::vector<ArrayRef<Recipe>>> themes = {
      {arithmetic},
      {arithmetic},
      {index},
      {control},
      {control, arithmetic},
      {control, index},
      {control, tensor},
      {control, memref},
      {tensor},
      {tensor, linalg},
      {tensor, linalg},
      {linalg, memref},
      {memref},
      {vector},
      {vector},
      {vector, transfer},
      {transfer, tensor},
      {transfer, memref},
      {getGPURecipes(), memref}};
  // With only a few kinds of op in a program, long chains of them are likely.
  std::vector<Recipe> recipes;
  for (ArrayRef<Recipe> family : random.oneOf(themes))
    for (int64_t count = random.between(2, 5); count != 0; --count)
      recipes.push_back(random.oneOf(family));
  Writer writer(random, std::move(recipes));
  writer.write(random.between(2, 7));
  return writer.finish();
}

} // namespace mlir::ext::detail
