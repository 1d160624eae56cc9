#pragma once

#include <optional>

#include "gltf/node.hpp"

namespace gltfaim {

/// A line that misses by less counts as on target: it is too little to see, and more than a baked
/// clip may stray by default.
inline constexpr double on_target_rad = glm::radians(0.2);

/// The line that a rule points, fixed in its source's own axes, and where it should lead. Reports
/// measure a pose by it, and the preview draws it.
struct AimGuide {
  NodeId node = none;
  std::uint32_t instance = none;  ///< If it is set, the axes are those of this instance.
  Vec3 start_local = zero;        ///< The line starts at the eye, and a normal at the pivot.
  Vec3 axis_local = z_axis;
  bool is_normal = false;
  /// The line is aimed at this point. A normal was taken at it.
  std::optional<Vec3> target_world{};
  /// If it is set, the line should run this way.
  std::optional<Vec3> direction_world{};
  std::optional<Vec3> hinge_local{};  ///< If it is set, the rule turns about this axis only.

  /// Returns the line in the world, with a direction of unit length, once the source is at `world`.
  [[nodiscard]] Ray ray(const Affine& world) const {
    const Mat3 to_world = is_normal ? normal_matrix(world.linear) : world.linear;
    return {world.point(start_local), normalize(to_world * axis_local)};
  }
  /// Returns the angle in radians by which that line misses.
  [[nodiscard]] double error(const Affine& world) const {
    const Ray line = ray(world);
    return angle_between(line.direction,
                         direction_world ? *direction_world : *target_world - line.origin);
  }
  /// Returns the part of that angle which a turn about the hinge could make good.
  [[nodiscard]] double error_about_hinge(const Affine& world) const {
    if (!hinge_local) return error(world);
    const Ray line = ray(world);
    const Vec3 hinge = normalize(world.linear * *hinge_local);
    const Vec3 wanted = direction_world ? *direction_world : *target_world - line.origin;
    return angle_between(across(line.direction, hinge), across(wanted, hinge));
  }
};

}  // namespace gltfaim
