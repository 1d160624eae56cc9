#pragma once

#include <optional>

#include "gltf/node.hpp"

namespace gltfaim {

/// The line that a rule points, fixed in its source's own axes, and where it should lead.
struct Sight {
  NodeId node = none;
  std::uint32_t instance = none;  ///< For one instance of the node; the axes are then its own.
  Vec3 start_local = zero;        ///< The eye; for a normal, the pivot.
  Vec3 axis_local = z_axis;
  bool is_normal = false;
  /// The point aimed at; for a normal, the point of the target where it was taken, if any.
  std::optional<Vec3> target_world{};
  /// The wanted direction, for a normal or a `{direction:}` target.
  std::optional<Vec3> direction_world{};
  std::optional<Vec3> hinge_local{};  ///< The only axis that the rule turns it about, if any.

  /// The line in the world, with a direction of unit length, once the source is at `world`.
  [[nodiscard]] Ray ray(const Affine& world) const {
    const Mat3 to_world = is_normal ? normal_matrix(world.linear) : world.linear;
    return {world.point(start_local), normalize(to_world * axis_local)};
  }
  /// The angle in radians by which that line misses.
  [[nodiscard]] double error(const Affine& world) const {
    const Ray line = ray(world);
    return angle_between(line.direction,
                         direction_world ? *direction_world : *target_world - line.origin);
  }
};

}  // namespace gltfaim
