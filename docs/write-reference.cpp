//===- write-reference.cpp - Writes the generated parts of the manual -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// write-reference passes FILE     adds the defaults to mlir-tblgen's pass list.
// write-reference upstream FILE   fills in the tables of that page anew.

#include "mlir_ext/Passes/Registration.h"
#include "mlir_ext/Upstream/Corrections/Correction.h"
#include "mlir_ext/Upstream/Tables.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using ext::detail::Hook;
using ext::detail::Row;
using llvm::outs;

/// The pass itself knows its defaults best, and prints them with its name.
static std::string getDefault(StringRef pass, StringRef option) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  FailureOr<OpPassManager> pipeline =
      parsePassPipeline(("any(" + pass + ")").str());
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  pipeline->printAsTextualPipeline(stream);
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, " {}");
  for (StringRef word : words)
    if (auto [name, value] = word.split('='); name == option && !value.empty())
      return ("`" + value + "`").str();
  return "none";
}

static void writePasses(StringRef generated) {
  ext::registerAllPasses();
  outs() << "# Passes\n\n<!-- Made from mlir_ext/Passes/Passes.td by "
            "scripts/update-reference.sh. -->\n";
  StringRef pass;
  bool isInOptions = false, followsBlank = false;
  for (StringRef line : llvm::split(generated.rtrim(), '\n')) {
    if (line.starts_with("<!--") || line.starts_with("####") ||
        (line.empty() && followsBlank))
      continue;
    followsBlank = line.empty();
    if (line.consume_front("### `-")) {
      pass = line.drop_back();
      outs() << "## `--" << pass << "`\n";
    } else if (line == "```") {
      isInOptions = !isInOptions;
      if (isInOptions)
        outs() << "| Option | Default | Meaning |\n| --- | --- | --- |\n";
    } else if (isInOptions) {
      auto [option, meaning] = line.drop_front().split(" : ");
      outs() << llvm::formatv("| `{0}` | {1} | {2} |\n", option.trim(),
                              getDefault(pass, option.trim()), meaning);
    } else {
      outs() << line << "\n";
    }
  }
}

/// Each pattern once, with the ops that it is rooted at.
static std::string describeHooks(ArrayRef<Hook> hooks) {
  llvm::MapVector<StringRef, SmallVector<std::string>> opsByName;
  for (const Hook &hook : hooks) {
    StringRef name = StringRef(hook.pattern).split('<').first;
    opsByName[name.substr(name.rfind(':') + 1)].push_back(
        ("`" + hook.op + "`").str());
  }
  SmallVector<std::string> parts;
  for (auto &[name, ops] : opsByName)
    parts.push_back((name.empty()              ? "The folder of "
                     : name == Hook::kAll      ? "All patterns on "
                     : name == Hook::kOperands ? "A change of the operands of "
                     : name == Hook::kNameless ? "The nameless patterns on "
                                               : "`" + name.str() + "` on ") +
                    llvm::join(ops, ", "));
  return llvm::join(parts, "<br>");
}

static void writeRow(const Row &row) {
  outs() << llvm::formatv("| [{0}](examples/upstream/{0}.mlir) | {1} | It {2}",
                          row.input, describeHooks(row.hooks), row.reason);
  const auto *correction = dyn_cast<ext::detail::Correction>(&row);
  if (correction && correction->report)
    outs() << llvm::formatv(
        " ([report](https://github.com/llvm/llvm-project/issues/{0}))",
        correction->report);
  bool skips =
      correction ? !correction->repair : row.kind == Row::Kind::Prediction;
  outs() << (skips ? ". | We skip " : ". | We ") << row.remedy << ". |\n";
}

static void writeUpstream(StringRef page) {
  for (StringRef line : llvm::split(page.rtrim(), '\n')) {
    if (line.starts_with("|"))
      continue;
    outs() << line << "\n";
    if (!line.consume_front("<!-- Made from the "))
      continue;
    Row::Kind kind = line.starts_with("corrections") ? Row::Kind::Correction
                     : line.starts_with("shortcuts") ? Row::Kind::Shortcut
                                                     : Row::Kind::Prediction;
    outs() << "| Input | Rewrite | Upstream | mlir_ext |\n"
              "| --- | --- | --- | --- |\n";
    for (const Row *row : ext::detail::getAllRows())
      if (row->kind == kind)
        writeRow(*row);
  }
}

int main(int argc, char **argv) {
  llvm::ExitOnError check("write-reference: ");
  if (argc != 3)
    check(llvm::createStringError("expected passes or upstream, and a file"));
  auto file =
      check(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(argv[2])));
  (StringRef(argv[1]) == "passes" ? writePasses
                                  : writeUpstream)(file->getBuffer());
  return EXIT_SUCCESS;
}
