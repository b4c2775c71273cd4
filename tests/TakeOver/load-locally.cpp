//===- load-locally.cpp - Loads a library as Python does ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <dlfcn.h>

int main(int, char **argv) {
  void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  return library
             ? reinterpret_cast<int (*)()>(dlsym(library, "runOtherDriver"))()
             : 2;
}
