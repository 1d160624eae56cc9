#pragma once

#include <optional>

#include "math/solve_status.hpp"
#include "math/vectors.hpp"

namespace gltfaim {

/// An aiming problem in the parent's space, with the pivot at the origin. Lines and planes survive
/// any invertible matrix, so what is solved here is exact in the world.
struct Aim {
  Mat3 to_world{1};
  Mat3 from_world{1};
  Quat rest = identity;

  // The source before it is rotated, its own scale applied.
  Vec3 forward = z_axis;  ///< Unit length.
  Vec3 up = y_axis;       ///< Unit length, and at right angles to `forward`.
  Vec3 eye = zero;

  Vec3 target = z_axis;  ///< Not zero. For a direction, leave `eye` at zero.
  std::optional<Vec3> up_world{};
  double roll_rad = 0;          ///< Right-handed in the world; needs `up_world`.
  std::optional<Vec3> hinge{};  ///< Unit length.
};

/// The rotation whose line of sight meets the target, or comes nearest to it about a hinge.
/// Where no `up_world` settles the twist, it is the smallest turn from `rest`.
[[nodiscard]] Solved<Quat> aim(const Aim& problem);

/// Returns the rotation `share` of the way from `rest` to `aimed`. The line of sight moves along
/// its shortest arc, and the source stays as upright as it is at both ends. It needs `up_world`.
[[nodiscard]] Quat blend_upright(const Aim& problem, const Quat& aimed, double share);

/// Returns the rotation that gives a node the axes `wanted_world`, under `parent_world` and with
/// its own `stretch`. Where those allow no match, +z agrees exactly and +y as nearly as it can.
[[nodiscard]] Solved<Quat> match_axes(const Mat3& parent_world, const Mat3& stretch,
                                      const Mat3& wanted_world);

}  // namespace gltfaim
