#pragma once

#include <optional>

#include "math/vectors.hpp"

namespace gltfaim {

/// Angles in radians, at most a full turn apart.
struct Range {
  double min = -pi;
  double max = pi;

  /// The way of writing `angle` that lies in the range, or nearest to it.
  [[nodiscard]] double unwrap(double angle) const;
};

/// How far a source may turn from rest. Ranges are right-handed as seen in the world.
struct Limit {
  enum class Form { unlimited, cone, about_hinge, yaw_pitch };

  Form form = Form::unlimited;
  Range turn{};  ///< For `cone`, from -max to max.
  Range yaw{};
  Range pitch{};
  Range roll{};
  bool from_bind = false;     ///< The three ranges are measured from the bind pose.
  bool fades_behind = false;  ///< The turn fades to none as the target passes behind.
};

/// The rotations that a `Limit` allows, and the paths that stay among them.
/// All is in the parent's space.
class RotationLimit {
 public:
  struct Axes {
    Vec3 forward = z_axis;  ///< Before rotation; unit length.
    Vec3 up = y_axis;       ///< Likewise, and at right angles to `forward`.
    std::optional<Vec3> hinge{};
    double handedness = 1;  ///< -1 under a mirror.
  };

  RotationLimit() = default;
  RotationLimit(const Limit& limit, const Quat& rest, const Axes& axes);

  /// The nearest allowed rotation; empty if `rotation` is allowed itself.
  [[nodiscard]] std::optional<Quat> clamp(const Quat& rotation) const;

  /// The length in radians of the way from `from` to `to` that crosses no limit.
  [[nodiscard]] double gap(const Quat& from, const Quat& to) const;

  /// Follows that way, turning by at most `step_rad`.
  [[nodiscard]] Quat advance(const Quat& from, const Quat& to, double step_rad) const;

  /// In these coordinates the allowed rotations are convex, so a straight line is a safe path:
  /// yaw, pitch and roll for `yaw_pitch`, else the rotation vector from rest.
  [[nodiscard]] Vec3 coordinates(const Quat& rotation) const;
  [[nodiscard]] Quat rotation_at(const Vec3& coordinates) const;

 private:
  Limit limit_;
  Quat rest_ = identity;
  Vec3 forward_ = z_axis;
  Vec3 turn_axis_ = y_axis;  // The hinge, or the axis of yaw.
  Vec3 pitch_axis_ = x_axis;
  Vec3 roll_axis_ = z_axis;
};

}  // namespace gltfaim
