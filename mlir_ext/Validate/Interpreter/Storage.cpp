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
  auto it = pages.find(position / kPageSize);
  return it == pages.end() ? initializer.at(position)
                           : it->second->scalars[position % kPageSize];
}

void Storage::write(int64_t position, Scalar scalar, const Meter &meter) {
  assert(position >= 0 && position < size && "the machine checks addresses");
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

bool Storage::allWritten(function_ref<bool(int64_t)> accept) const {
  for (const auto &[number, page] : pages)
    for (size_t i = 0; i != page->scalars.size(); ++i)
      if (!accept(number * kPageSize + static_cast<int64_t>(i)))
        return false;
  return true;
}

} // namespace mlir::ext::detail
