#pragma once

#include <cstdint>

namespace gltfaim {

/// Why a source has no solution.
enum class Miss : std::uint8_t {
  solved,
  on_target,
  carries_target,
  zero_scale,
  out_of_range,
  out_of_reach,
  hinge_along_sight,
  no_surface,
  no_source_face,
  single_root,
  skinned,
};

/// A value, or the reason why there is none.
template <class Value>
struct Solved {
  Solved(const Value& solution) : value(solution) {}
  Solved(Miss reason) : miss(reason) {}

  explicit operator bool() const { return miss == Miss::solved; }
  const Value& operator*() const { return value; }
  const Value* operator->() const { return &value; }

  Value value{};
  Miss miss = Miss::solved;
};

}  // namespace gltfaim
