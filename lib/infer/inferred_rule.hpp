#pragma once

#include <string>

#include "scene/scene.hpp"

namespace gltfaim {

/// A rule that a scene obeys as it is.
struct InferredRule {
  /// The rule file has a part for each, in this order.
  enum class Section { aims, seats, headings };

  Section section;
  NodeId source;
  NodeId target;     ///< It is `none` if `keys` gives the target.
  std::string keys;  ///< They are in YAML's flow style, as in "mode: look-at, at: top".
};

/// Rounds to as few decimals as keep the error of each number within `tolerance`.
[[nodiscard]] Vec3 rounded_within(const Vec3& vector, double tolerance);

/// Spells numbers exactly, for a rule file.
[[nodiscard]] std::string yaml_number(double value);
[[nodiscard]] std::string yaml_vector(const Vec3& vector);
/// Returns "+y", or else a vector that is within a millionth of a radian of the direction.
[[nodiscard]] std::string yaml_axis(const Vec3& direction);

/// Returns the value of `at` for a point of the world, which is off by at most `tolerance` there.
[[nodiscard]] std::string yaml_local_point(const Vec3& point_world, const Affine& node_world,
                                           double tolerance);

}  // namespace gltfaim
