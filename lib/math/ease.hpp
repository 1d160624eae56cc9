#pragma once

#include <span>

#include "math/track.hpp"

namespace gltfaim {

struct Easing {
  double width_s = 0;
  std::span<const TimeSpan> cuts{};  ///< The window stops at these. They are in order.
  /// The window goes on around the seam, where the track is joined to its own start.
  bool loops = false;
  double tolerance_rad = 0;  ///< The result may stray by this much after a sudden half turn.

  /// Returns the time between the keys of the result.
  [[nodiscard]] double step_s() const;
};

/// Averages a linear track over a centred raised-cosine window, and returns a spline. Where the
/// window is cut short, what is left of it counts as the whole. Rotations are averaged by their
/// angles from the mean, so a turn about one axis is eased just as a number would be. Their keys
/// should be a small turn apart, except across a jump.
[[nodiscard]] Track ease(const Track& track, const Easing& easing);

}  // namespace gltfaim
