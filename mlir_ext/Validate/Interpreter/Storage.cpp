//===- Storage.cpp - Elements that cost only once written -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Interpreter/Storage.h"

namespace mlir::ext::detail {

Storage::Page::Page(std::vector<Scalar> scalars, Meter meter)
    : scalars(std::move(scalars)), meter(std::move(meter)) {
  *this->meter += static_cast<int64_t>(this->scalars.size());
}

Storage::Page::~Page() { *meter -= static_cast<int64_t>(scalars.size()); }

Scalar Storage::read(int64_t position) const {
  assert(position >= 0 && position < size && "the machine checks addresses");
  if (memory)
    return readBytes(position * cellBytes, cellWidth);
  auto it = pages.find(position / kPageSize);
  return it == pages.end() ? initializer.at(position)
                           : it->second->scalars[position % kPageSize];
}

void Storage::write(int64_t position, Scalar scalar, const Meter &meter) {
  assert(position >= 0 && position < size && "the machine checks addresses");
  if (memory)
    return writeBytes(position * cellBytes, cellWidth, std::move(scalar),
                      meter);
  std::shared_ptr<Page> &page = pages[position / kPageSize];
  if (!page) {
    int64_t start = position / kPageSize * kPageSize;
    std::vector<Scalar> scalars(std::min(kPageSize, size - start));
    for (Scalar &initial : scalars)
      initial = initializer.at(start++);
    page = std::make_shared<Page>(std::move(scalars), meter);
  } else if (page.use_count() > 1) {
    page = std::make_shared<Page>(page->scalars, meter);
  }
  page->scalars[position % kPageSize] = std::move(scalar);
}

/// Gives `scalar` another width, as when a byte is read where an `i1` was put.
static Scalar fitTo(Scalar scalar, unsigned width) {
  if (scalar.bits.getBitWidth() != width)
    scalar.bits = scalar.bits.zextOrTrunc(width);
  return scalar;
}

/// The state of a part of the bits of `scalar`.
static Scalar::State getStateOfBits(const Scalar &scalar) {
  return scalar.errorBound == 0
             ? scalar.state
             : std::max(scalar.state, Scalar::State::Arbitrary);
}

Scalar Storage::readBytes(int64_t offset, unsigned width) const {
  unsigned numBytes = (width + 7) / 8;
  if (!memory && getBytesPerScalar(width) == cellBytes &&
      (offset & (cellBytes - 1)) == 0)
    return fitTo(read(offset / cellBytes), width);

  Scalar whole(APInt::getZero(8 * numBytes));
  if (memory)
    llvm::LoadIntFromMemory(
        whole.bits, reinterpret_cast<uint8_t *>(memory + offset), numBytes);
  for (unsigned i = 0; !memory && i != numBytes; ++i) {
    Scalar cell = fitTo(read((offset + i) / cellBytes), 8 * cellBytes);
    whole.state = std::max(whole.state, getStateOfBits(cell));
    whole.bits.insertBits(
        cell.bits.extractBits(8, 8 * ((offset + i) % cellBytes)), 8 * i);
  }
  return fitTo(std::move(whole), width);
}

/// The first store sets the size of the cells, so that a float keeps its error
/// bound. One that does not fit them splits them into bytes for good.
void Storage::fitCellsTo(int64_t offset, int64_t numBytes, const Meter &meter) {
  constexpr int64_t widestCell = 8;
  int64_t total = getNumBytes();
  int64_t wanted = std::min(numBytes, widestCell);
  bool isFresh = pages.empty();
  if (isFresh ? offset % wanted != 0 || total % wanted != 0
              : offset % cellBytes != 0 || numBytes % cellBytes != 0)
    wanted = 1;
  else if (!isFresh)
    return;
  if (wanted == cellBytes)
    return;
  Storage old = *this;
  pages.clear();
  setCellWidth(8 * wanted);
  size = total / wanted;
  old.allWritten([&](int64_t position) {
    for (int64_t i = position * old.cellBytes;
         i != (position + 1) * old.cellBytes; ++i)
      write(i, old.readBytes(i, 8), meter);
    return true;
  });
}

void Storage::writeBytes(int64_t offset, unsigned width, Scalar scalar,
                         const Meter &meter) {
  unsigned numBytes = (width + 7) / 8;
  if (memory)
    return llvm::StoreIntToMemory(scalar.bits.zextOrTrunc(8 * numBytes),
                                  reinterpret_cast<uint8_t *>(memory + offset),
                                  numBytes);
  if (isUntyped)
    fitCellsTo(offset, getBytesPerScalar(width), meter);
  if (getBytesPerScalar(width) == cellBytes && (offset & (cellBytes - 1)) == 0)
    return write(offset / cellBytes, fitTo(std::move(scalar), cellWidth),
                 meter);

  APInt bits = scalar.bits.zextOrTrunc(8 * numBytes);
  for (int64_t done = 0; done != numBytes;) {
    int64_t position = (offset + done) / cellBytes;
    int64_t start = (offset + done) % cellBytes;
    int64_t count = std::min(cellBytes - start, numBytes - done);
    Scalar cell = fitTo(read(position), 8 * cellBytes);
    // What is left of poison must not swallow the new bytes.
    Scalar::State rest =
        count == cellBytes
            ? Scalar::State::Defined
            : std::min(getStateOfBits(cell), Scalar::State::Arbitrary);
    cell.bits.insertBits(bits.extractBits(8 * count, 8 * done), 8 * start);
    write(position,
          {cell.bits.zextOrTrunc(cellWidth),
           std::max(rest, getStateOfBits(scalar))},
          meter);
    done += count;
  }
}

void Storage::moveTo(char *bytes) {
  Storage old = *this;
  pages.clear();
  memory = bytes;
  for (int64_t position = 0; position != size; ++position)
    write(position, old.read(position), nullptr);
}

bool Storage::allWritten(function_ref<bool(int64_t)> accept) const {
  for (const auto &[number, page] : pages)
    for (size_t i = 0; i != page->scalars.size(); ++i)
      if (!accept(number * kPageSize + static_cast<int64_t>(i)))
        return false;
  return true;
}

} // namespace mlir::ext::detail
