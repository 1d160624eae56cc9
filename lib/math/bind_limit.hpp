#pragma once

#include "math/aim.hpp"
#include "math/rotation_limit.hpp"

namespace gltfaim {

/// Ranges of yaw, pitch and roll around a bone's bind pose. They widen to hold the rotation that
/// the bone starts from, so they never pull back what a clip has. All is in the parent's space.
class BindLimit {
 public:
  struct Result {
    Quat rotation = identity;
    bool is_limited = false;
  };

  /// `bind` is the bone's rotation in the bind pose. `start` gives its axes and its `rest`.
  BindLimit(const Limit& limit, const Quat& bind, const Aim& start);

  /// Makes `weight` of the turn to the target, as far as the ranges allow. The line of sight is
  /// limited before the twist about it is settled, so a target out of view adds no roll.
  [[nodiscard]] Solved<Result> aim(const Aim& problem, double weight) const;

  /// Returns the widened ranges, for steering within them.
  [[nodiscard]] RotationLimit ranges() const { return {limit_, bind_, axes_}; }

 private:
  [[nodiscard]] Vec3 clamp(const Vec3& angles) const;
  [[nodiscard]] double bearing_trust(double pitch_rad) const;

  Limit limit_;
  Quat bind_;
  RotationLimit::Axes axes_;
  RotationLimit angles_;  // It has no ranges, so its yaw wraps straight behind.
  Vec3 start_;
};

}  // namespace gltfaim
