#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace gltfaim {

/// Narrows the size of something that is to be held in memory. In WebAssembly that is 32 bits, and
/// a block of half the address space or more is out of memory.
[[nodiscard]] inline std::size_t size_in_memory(std::uint64_t size) {
  if (!std::in_range<std::ptrdiff_t>(size)) throw std::bad_alloc();
  return static_cast<std::size_t>(size);
}

}  // namespace gltfaim
