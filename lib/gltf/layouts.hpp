#pragma once

#include <cstdint>
#include <optional>

#include "gltf/json.hpp"

namespace gltfaim {

enum class Component { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

struct ViewLayout {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t stride = 0;  ///< 0 when tightly packed.
};

/// Where in a buffer view some elements start, and how their numbers are stored.
struct Storage {
  std::uint64_t offset = 0;
  Component component = Component::f32;
  std::uint64_t component_bytes = 4;
  bool normalized = false;
};

struct AccessorLayout {
  struct Sparse {
    std::uint64_t count = 0;
    Storage indices{};
    Storage values{};
  };

  std::uint64_t count = 0;
  std::uint64_t width = 0;  ///< Numbers per element.
  Storage storage{};
  std::optional<Sparse> sparse{};
};

// tinygltf types these, one object at a time, so that a run pays only for those that it reads.
[[nodiscard]] ViewLayout load_view_layout(const Json& view);
[[nodiscard]] AccessorLayout load_accessor_layout(const Json& accessor);

}  // namespace gltfaim
