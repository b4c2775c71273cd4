//===- load-locally.cpp - Loads a library as Python does ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Runs each library that it is given. At the word "fork", a child and then the
// parent go on with the rest.

#include <cstring>
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  for (int i = 1; i != argc; ++i) {
    if (std::strcmp(argv[i], "fork") == 0) {
      int status = 0;
      if (fork() != 0 && (wait(&status) < 0 || status != 0))
        return 1;
      continue;
    }
    void *library = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    if (!library || reinterpret_cast<int (*)()>(dlsym(library, "run"))() != 0)
      return 1;
  }
  return 0;
}
