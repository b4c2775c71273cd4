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

/// The bytes that a scalar of `width` bits takes in an array.
inline int64_t getBytesPerScalar(unsigned width) {
  return static_cast<int64_t>(llvm::PowerOf2Ceil((width + 7) / 8));
}

/// A row of cells, each with a scalar. A copy shares its pages until one of the
/// two writes them, so a huge argument, or a tensor with one new element, is
/// cheap.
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
  /// The same at an offset in bytes, for a scalar that need not be one cell.
  Scalar readBytes(int64_t offset, unsigned width) const;
  void writeBytes(int64_t offset, unsigned width, Scalar scalar,
                  const Meter &meter);
  /// Goes on in `bytes`, to which it copies the contents.
  void moveTo(char *bytes);
  void setCellWidth(unsigned width) {
    cellWidth = width;
    cellBytes = getBytesPerScalar(width);
  }
  int64_t getNumBytes() const { return size * cellBytes; }

  size_t getNumPages() const { return pages.size(); }
  void forgetWrites() { pages.clear(); }
  /// Whether `accept` holds for each position on a page that has been written.
  bool allWritten(function_ref<bool(int64_t)> accept) const;

  int64_t size;
  Initializer initializer;
  /// Younger storages have larger numbers.
  uint64_t number = 0;
  Owner owner = Owner::Heap;
  bool isFreed = false;

  // The rest is for buffers. The storage of a tensor or a vector has no bytes.
  bool isBuffer = false;
  /// The program allocated it on the heap.
  bool needsFreeing = false;
  bool isSharedByArguments = false;
  /// The argument that it was made for, or a negative number.
  int64_t argument = -1;
  /// Its cells follow what is stored in it, so all its arrays view bytes.
  bool isUntyped = false;
  /// It holds vectors that LLVM would lay out otherwise.
  bool hasOtherLayout = false;
  unsigned cellWidth = 8;
  int64_t cellBytes = 1;
  /// The largest power of 2 that divides its address.
  uint64_t alignment = 1;
  /// It has none until one is asked for.
  uint64_t address = 0;
  /// If not null, the contents are here, where native code can reach them.
  char *memory = nullptr;
  std::shared_ptr<void> ownedMemory;

private:
  void fitCellsTo(int64_t offset, int64_t numBytes, const Meter &meter);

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
