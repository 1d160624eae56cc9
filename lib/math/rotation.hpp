#pragma once

#include <array>

#include "math/vectors.hpp"

namespace gltfaim {

/// The turn between two unit rotations, in radians from 0 to pi.
[[nodiscard]] double angle_between(const Quat& a, const Quat& b);

/// `q` or `-q`, whichever is nearer to `neighbour`. Both are the same rotation.
[[nodiscard]] inline Quat same_hemisphere(const Quat& q, const Quat& neighbour) {
  return dot(q, neighbour) < 0 ? -q : q;
}

/// Axis times angle in radians, the shorter way. A half turn keeps the direction that `q` spells.
[[nodiscard]] Vec3 rotation_vector(const Quat& q);
[[nodiscard]] Quat from_rotation_vector(const Vec3& vector);

/// The rotation `share` of the way from `from` to `to` along the shorter arc.
[[nodiscard]] Quat slerp(const Quat& from, const Quat& to, double share);

/// The smallest turn that takes the direction `from` to the direction `to`. Opposite directions
/// have many; it is then the half turn about the axis nearest to `preferred_axis`.
[[nodiscard]] Quat swing(const Vec3& from, const Vec3& to, const Vec3& preferred_axis);

struct Twists {
  std::array<double, 2> angles_rad;
  bool exact;  ///< If false, both angles are the one that comes closest.
};

/// The turns about the unit vector `axis` after which dot(`turning`, `fixed`) equals `wanted`.
[[nodiscard]] Twists twist(const Vec3& axis, const Vec3& turning, const Vec3& fixed, double wanted);

}  // namespace gltfaim
