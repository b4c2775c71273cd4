//===- LoadedObject.h - A program or library in memory ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef MLIR_EXT_UPSTREAM_TAKEOVER_LOADEDOBJECT_H
#define MLIR_EXT_UPSTREAM_TAKEOVER_LOADEDOBJECT_H

#include <cstdint>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <optional>
#include <utility>

namespace mlir::ext::detail {

/// The program, or one of its shared libraries. It needs only the C library.
class LoadedObject {
public:
  /// The object with this position in the order of loading.
  static std::optional<LoadedObject> at(int position) {
    return findFirst([&](const LoadedObject &object) {
      return object.position == position;
    });
  }
  static std::optional<LoadedObject> holding(const void *address) {
    return findFirst(
        [&](const LoadedObject &object) { return object.holds(address); });
  }

  int getPosition() const { return position; }
  /// Empty for the program.
  const char *getName() const { return info.dlpi_name; }

  bool holds(const void *address) const {
    auto number = reinterpret_cast<uintptr_t>(address) - info.dlpi_addr;
    for (const Segment &segment : *this)
      if (segment.p_type == PT_LOAD &&
          number - segment.p_vaddr < segment.p_memsz)
        return true;
    return false;
  }

  /// The definition in the object or in what it depends on, or null. If there
  /// is one, the object stays loaded from now on.
  void *findSymbol(const char *symbol) const {
    void *handle =
        dlopen(position == 0 ? nullptr : getName(), RTLD_LAZY | RTLD_NOLOAD);
    void *found = handle ? dlsym(handle, symbol) : nullptr;
    if (handle && !found)
      dlclose(handle);
    return found;
  }

  /// False only if the object itself lacks `symbol`. It asks the Bloom filter
  /// of the GNU hash table, which is far quicker than a first `findSymbol`.
  bool mayDefine(const char *symbol) const {
    if (getEntry(DT_GNU_HASH) == 0)
      return true;
    uint32_t hash = 5381;
    for (; *symbol; ++symbol)
      hash = hash * 33 + static_cast<unsigned char>(*symbol);
    struct Header {
      uint32_t numBuckets, firstSymbol, numWords, shift;
    };
    const auto *header = getTable<Header>(DT_GNU_HASH);
    constexpr unsigned kBits = 8 * sizeof(uintptr_t);
    uintptr_t word = reinterpret_cast<const uintptr_t *>(
        header + 1)[hash / kBits % header->numWords];
    return word >> hash % kBits & word >> (hash >> header->shift) % kBits & 1;
  }

  /// Whether the dynamic linker resolves its uses of `symbol`. If not, they
  /// were bound when it was linked, or it has none.
  bool imports(const char *symbol) const {
    const auto *symbols = getTable<ElfW(Sym)>(DT_SYMTAB);
    const char *names = getTable<char>(DT_STRTAB);
    for (auto [table, size] :
         {std::pair(DT_JMPREL, DT_PLTRELSZ), std::pair(DT_RELA, DT_RELASZ)}) {
      const auto *uses = getTable<ElfW(Rela)>(table);
      for (size_t i = 0; i != getEntry(size) / sizeof(*uses); ++i)
        if (size_t index = ELF64_R_SYM(uses[i].r_info);
            index != 0 &&
            std::strcmp(names + symbols[index].st_name, symbol) == 0)
          return true;
    }
    return false;
  }

  /// Tells two builds apart, by their build IDs and the sizes of their code.
  uint64_t getFingerprint() const {
    uint64_t hash = 0;
    auto mix = [&](uint64_t word) { hash = (hash ^ word) * 0x100000001B3 + 1; };
    for (const Segment &segment : *this) {
      if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X))
        mix(segment.p_filesz);
      for (size_t i = 0; segment.p_type == PT_NOTE && i != segment.p_filesz;
           ++i)
        mix(getContents<unsigned char>(segment.p_vaddr)[i]);
    }
    return hash;
  }

private:
  using Segment = ElfW(Phdr);

  template <typename Predicate>
  static std::optional<LoadedObject> findFirst(Predicate matches) {
    struct Search {
      Predicate matches;
      LoadedObject current;
    } search{matches, {}};
    auto visit = [](dl_phdr_info *info, size_t, void *argument) -> int {
      auto &[accepts, current] = *static_cast<Search *>(argument);
      current.info = *info;
      ++current.position;
      return accepts(current);
    };
    return dl_iterate_phdr(visit, &search) ? std::optional(search.current)
                                           : std::nullopt;
  }

  const Segment *begin() const { return info.dlpi_phdr; }
  const Segment *end() const { return info.dlpi_phdr + info.dlpi_phnum; }

  template <typename T>
  const T *getContents(uintptr_t offset) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<const T *>(info.dlpi_addr + offset);
  }
  /// Of the dynamic section, or 0.
  uintptr_t getEntry(int tag) const {
    for (const Segment &segment : *this)
      if (segment.p_type == PT_DYNAMIC)
        for (const auto *entry = getContents<ElfW(Dyn)>(segment.p_vaddr);
             entry->d_tag != DT_NULL; ++entry)
          if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
  }
  /// The loader has relocated the entry, unless the section is read-only.
  template <typename T>
  const T *getTable(int tag) const {
    uintptr_t entry = getEntry(tag);
    return getContents<T>(entry < info.dlpi_addr ? entry
                                                 : entry - info.dlpi_addr);
  }

  dl_phdr_info info{};
  int position = -1;
};

} // namespace mlir::ext::detail

#endif // MLIR_EXT_UPSTREAM_TAKEOVER_LOADEDOBJECT_H
