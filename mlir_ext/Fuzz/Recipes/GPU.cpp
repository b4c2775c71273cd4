//===- GPU.cpp - Launches and their host code -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

namespace mlir::ext::fuzz {

static void writeLaunch(Writer &w) {
  if (w.isDeep())
    return;
  SmallVector<Val> arguments;
  // Ops through which threads meet can be executed only in a block of one.
  bool isAlone = w.random.chance(60);
  auto writeLevel = [&](bool isSingle) {
    auto name = [&](size_t) { return arguments.emplace_back(w.name(kIndex)); };
    std::string ids = list(3, name);
    return cat("(", ids, ") in (",
               list(3,
                    [&](size_t i) {
                      return cat(name(i), " = ",
                                 isSingle ? w.number(1)
                                          : w.index(w.random.between(1, 2)));
                    }),
               ")");
  };
  std::string blocks = writeLevel(/*isSingle=*/false);
  std::string threads = writeLevel(isAlone);
  w.line("gpu.launch blocks", blocks, " threads", threads, " {");
  w.scope(arguments, [&] {
    for (size_t count = isAlone ? w.below(3) : 0; count != 0; --count)
      w.line("gpu.barrier");
    Ty word = Ty::scalar("i32");
    if (isAlone && w.random.chance(60))
      w.observe(w.random.chance(50)
                    ? w.define(word, "gpu.all_reduce add ", w.get(word),
                               " {} : (i32) -> i32")
                    : w.define(word, "gpu.subgroup_reduce add ", w.get(word),
                               w.maybe(40, " cluster(size = 1)"),
                               " : (i32) -> i32"));
    w.observe(w.random.oneOf(arguments));
    w.line("gpu.terminator");
  });
  w.line("}");
}

/// A buffer on the device, filled by a chain of asynchronous ops.
static void writeDeviceBuffer(Writer &w) {
  Val host = w.find(Kind::MemRef, 1);
  Val device = w.name(host.type.withExtents(host.type.extents));
  Val token = w.name(kIndex);
  auto chain = [&](StringRef result, StringRef op, const std::string &rest) {
    Val next = w.name(kIndex);
    w.line(result, next, " = gpu.", op, " async [", token, "]", rest);
    token = next;
  };
  w.line(token, " = gpu.wait async");
  chain(device.name + ", ", "alloc",
        cat(" (", w.dynamicSizes(device.type), ") : ", device.type));
  if (w.random.chance(50))
    chain("", "wait", "");
  if (w.random.chance(50))
    chain("", "memcpy",
          cat(" ", device, ", ", host, " : ", device.type, ", ", host.type));
  else if (w.random.chance(50))
    w.line("gpu.memcpy ", device, ", ", host, " : ", device.type, ", ",
           host.type);
  else
    chain("", "memset",
          cat(" ", device, ", ", w.get(Ty::scalar(host.type.element)), " : ",
              device.type, ", ", host.type.element));
  w.line("gpu.wait [", token, "]");
  if (w.random.chance(40))
    w.line(w.name(kIndex), " = gpu.wait async\n", "gpu.wait");
  if (w.random.chance(60))
    w.add(device);
}

ArrayRef<Recipe> getGPURecipes() {
  static const Recipe recipes[] = {writeLaunch, writeDeviceBuffer};
  return recipes;
}

} // namespace mlir::ext::fuzz
