//===- Storage.h - Elements that cost only once written ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_VALIDATE_INTERPRETER_STORAGE_H
#define MLIR_EXT_VALIDATE_INTERPRETER_STORAGE_H

#include "mlir_ext/Validate/Datum.h"

#include "llvm/ADT/DenseMap.h"

#include <functional>
#include <vector>

namespace mlir::ext::detail {

/// The contents of a storage before anything is written to it.
struct Initializer {
  /// Null if every element is `uniform`.
  std::function<Scalar(int64_t position)> compute;
  /// Two initializers that compute, and have one key, give the same elements.
  uint64_t key = 0;
  Scalar uniform = {};

  Scalar at(int64_t position) const {
    return compute ? compute(position) : uniform;
  }
};

/// A row of scalars. A copy shares its pages until one of the two writes them,
/// so a huge argument, or a tensor with one new element, is cheap.
class Storage {
public:
  static constexpr int64_t kPageSize = 64;
  /// Counts the scalars in the pages of one run that are still in use.
  using Meter = std::shared_ptr<int64_t>;

  enum class Owner : uint8_t { Heap, Stack, Constant };

  Storage(int64_t size, Initializer initializer)
      : size(size), initializer(std::move(initializer)) {}

  Scalar read(int64_t position) const;
  void write(int64_t position, Scalar scalar, const Meter &meter);

  size_t getNumPages() const { return pages.size(); }
  /// Whether `accept` holds for each position on a page that has been written.
  bool allWritten(function_ref<bool(int64_t)> accept) const;

  int64_t size;
  Initializer initializer;
  Owner owner = Owner::Heap;
  bool isFreed = false;

private:
  struct Page {
    Page(std::vector<Scalar> scalars, Meter meter);
    Page(const Page &) = delete;
    Page &operator=(const Page &) = delete;
    ~Page();

    std::vector<Scalar> scalars;
    Meter meter;
  };

  llvm::SmallDenseMap<int64_t, std::shared_ptr<Page>, 2> pages;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_VALIDATE_INTERPRETER_STORAGE_H
