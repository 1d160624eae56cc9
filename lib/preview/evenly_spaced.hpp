#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <vector>

namespace gltfaim {

/// Returns at most `most` of the items, evenly spaced and in their order.
template <class Items>
[[nodiscard]] auto evenly_spaced(const Items& items, std::size_t most) {
  const std::size_t count = std::min(items.size(), most);
  std::vector<std::ranges::range_value_t<Items>> some;
  // The product may not fit the 32-bit `size_t` of WebAssembly.
  for (std::uint64_t i = 0; i < count; ++i) {
    some.push_back(items[static_cast<std::size_t>(i * items.size() / count)]);
  }
  return some;
}

}  // namespace gltfaim
