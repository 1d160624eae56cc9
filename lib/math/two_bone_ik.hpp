#pragma once

#include <optional>

#include "math/solve_status.hpp"
#include "math/transform.hpp"

namespace gltfaim {

/// An arm or a leg, in the space of its upper bone's parent. Points and planes survive any
/// invertible matrix, so what is solved here is exact in the world.
struct Limb {
  Transform upper;
  Affine between{};  ///< Takes the axes of the lower bone's parent into those of the upper bone.
  Transform lower;
  Vec3 end = zero;  ///< The wrist or ankle lies here, in the lower bone's axes.
  /// The middle joint of a straight limb moves this way as it bends, in the upper bone's axes.
  Vec3 natural_bend = z_axis;
};

struct LimbRotations {
  Quat upper = identity;
  Quat lower = identity;
  bool is_limited = false;  ///< The target is too far or too near, and the limb points at it.
};

/// Turns the two bones so that the limb's end meets `target`. The middle joint bends toward the
/// direction `pole`. With no pole it bends as it did, and a limb that is on target does not move.
/// A bone of no length has no solution.
[[nodiscard]] Solved<LimbRotations> solve_two_bone_ik(const Limb& limb, const Vec3& target,
                                                      const std::optional<Vec3>& pole = {});

}  // namespace gltfaim
