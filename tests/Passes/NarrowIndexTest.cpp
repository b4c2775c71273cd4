//===- NarrowIndexTest.cpp - Every fold with an index of 32 bits ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "tests/Passes/PassCheck.h"

#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

namespace mlir::ext::test {
namespace {

/// The last two have bits that the index has no room for.
constexpr std::array<int64_t, 9> kConstants = {
    0, 1, -1, 31, 65536, INT32_MAX, INT32_MIN, UINT32_MAX, (1LL << 32) + 2};

/// Each makes an index `%r` of the indices `%a` and `%b`.
std::vector<std::string> getComputations() {
  std::vector<std::string> all;
  auto add = [&](const char *format, ArrayRef<const char *> names) {
    for (const char *name : names)
      all.push_back(llvm::formatv(format, name));
  };
  add("%r = arith.{0} %a, %b : index",
      {"addi",      "subi",      "muli",       "divsi", "divui",
       "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui",
       "andi",      "ori",       "xori",       "shli",  "shrsi",
       "shrui",     "minsi",     "minui",      "maxsi", "maxui"});
  add("%r = index.{0} %a, %b",
      {"add",       "sub",  "mul",  "divs", "divu", "ceildivs", "ceildivu",
       "floordivs", "rems", "remu", "and",  "or",   "xor",      "shl",
       "shrs",      "shru", "mins", "minu", "maxs", "maxu"});
  add("%low, %r = arith.{0}_extended %a, %b : index", {"mulsi", "mului"});
  add("%sum, %c = arith.{0}_extended %a, %b : index, i1\n"
      "%r = arith.select %c, %sum, %a : index",
      {"addui"});
  add("%c = arith.cmpi {0}, %a, %b : index\n"
      "%r = arith.index_castui %c : i1 to index",
      {"eq", "slt", "ult"});
  add("%wide = arith.{0} %a : index to i64\n"
      "%c = arith.constant 32 : i64\n"
      "%high = arith.shrui %wide, %c : i64\n"
      "%r = arith.index_cast %high : i64 to index",
      {"index_cast", "index_castui"});
  add("%sum = arith.addi %a, %b : index\n"
      "%r = affine.{0} affine_map<()[s] -> (s, 8)>()[%sum]",
      {"min", "max"});
  return all;
}

TEST(NarrowIndex, NoOpFoldsInSixtyFourBits) {
  PassCheck check;
  for (const std::string &computation : getComputations()) {
    std::string program =
        "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {";
    int number = 0;
    for (int64_t a : kConstants)
      for (int64_t b : kConstants)
        program += llvm::formatv("func.func @f{0}() -> index {{\n"
                                 "%a = arith.constant {1} : index\n"
                                 "%b = arith.constant {2} : index\n"
                                 "{3}\nreturn %r : index }\n",
                                 number++, a, b, computation);
    EXPECT_EQ(check.findFault(program + "}", "ext-canonicalize"), "")
        << computation;
  }
}

} // namespace
} // namespace mlir::ext::test
