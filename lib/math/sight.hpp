#pragma once

#include "math/vectors.hpp"

namespace gltfaim {

/// The way to a target, for a rotation that is a yaw about one fixed axis, and perhaps a pitch,
/// toward it. Only near that axis can such a rotation change abruptly.
struct Sight {
  Vec3 way = zero;
  double off_axis = 0;  ///< The target is this far from the axis. It is 0 for any other rotation.

  /// Returns how far the rotation may stray from a steady turn while the target moves steadily and
  /// straight to `next`. With steps counted in distances from the axis, it accelerates by under 2.
  [[nodiscard]] double sag_rad(const Sight& next) const {
    const double step = distance(way, next.way);
    const double nearest = glm::min(off_axis, next.off_axis) - step / 2;
    return nearest > 0 ? step * step / (4 * nearest * nearest) : infinity;
  }
};

}  // namespace gltfaim
