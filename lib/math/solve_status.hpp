#pragma once

#include <cstdint>

namespace gltfaim {

/// Whether a source has a solution, or why it has none.
enum class SolveStatus : std::uint8_t {
  solved,
  on_target,
  carries_target,
  zero_scale,
  out_of_range,
  out_of_reach,
  hinge_along_sight,
  no_surface,
  no_geometry,
  faces_down,
  single_root,
  skinned,
  no_model_root,
  no_travel,  ///< The source is left alone, and that is no miss.
  first_of_mode,
};

/// A cause that only one mode knows, and that it explains itself.
[[nodiscard]] constexpr SolveStatus mode_status(int number) {
  return static_cast<SolveStatus>(static_cast<int>(SolveStatus::first_of_mode) + number);
}

/// A value, or the reason why there is none.
template <class Value>
struct Solved {
  Solved(const Value& solution) : value(solution) {}
  Solved(SolveStatus reason) : status(reason) {}

  explicit operator bool() const { return status == SolveStatus::solved; }
  const Value& operator*() const { return value; }
  const Value* operator->() const { return &value; }

  Value value{};
  SolveStatus status = SolveStatus::solved;
};

}  // namespace gltfaim
