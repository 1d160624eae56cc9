#pragma once

#include "constraint/layer.hpp"

namespace gltfaim {

/// An angle that is counted through full turns, at one time.
struct CountedAngle {
  double time_s = 0;
  double angle_rad = 0;
};

/// Returns a local hinge as the unit axis that a source turns about, before its rotation. A mirror
/// in its own scale does not turn the axis round.
[[nodiscard]] Vec3 spin_axis(const Transform& local, const Vec3& hinge_local);

/// Returns what the `weight` and the `limit` of a rule leave of a counted angle.
[[nodiscard]] double restrained_angle(const Settings& rule, double angle_rad, double weight);

/// Returns a motion that turns the source about its own hinge by `angles`, on top of the layer's
/// input. The angles are joined by straight lines, and `weight`, `limit` and `ease` act on them.
[[nodiscard]] std::unique_ptr<Motion> spin(Layer& layer, const Vec3& hinge_local,
                                           std::span<const CountedAngle> angles,
                                           double tolerance_rad);

}  // namespace gltfaim
