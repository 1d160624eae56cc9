#pragma once

#include <optional>
#include <vector>

#include "math/track.hpp"

namespace gltfaim {

/// Scene units are metres, so this is in metres per second squared.
inline constexpr double gravity = 9.81;

/// A corner of a path in the world. The way between two of them is straight.
struct Waypoint {
  double time_s = 0;
  Vec3 position = zero;
  /// If a vehicle carries the point rigidly, this is where its origin is.
  Vec3 vehicle = zero;
  bool is_cut = false;    ///< The step to this waypoint is no travel.
  bool is_spare = false;  ///< The path is straight enough without it.
};

/// A moment at which a heading or a lean abruptly changes its speed.
struct Corner {
  double time_s = 0;
  double rad_per_s = 0;
};

/// The way that something travels through a clip.
struct Travel {
  Track direction;  ///< It is not of unit length. While the path stands still, it holds.
  std::optional<Track> acceleration{};
  Track corners{};  ///< It has only times, and may have none: see `mark_corners`.
  std::vector<Corner> slight_corners{};  ///< They ascend in time.
};

struct TravelWindow {
  double width_s = 0;
  bool reverses = false;  ///< Where the path doubles back, it is backing up.
  bool has_acceleration = false;
};

/// Measures from half a window before each time to half a window after it, within the path or
/// around its loop. The result is empty if the path goes nowhere.
[[nodiscard]] std::optional<Travel> find_travel(std::vector<Waypoint> path,
                                                const TravelWindow& window);

/// Notes the corners of the heading and the lean, as slight ones unless they are sharper than this.
/// They lie half a window from the corners of the path, so no key of the clip shows them.
void mark_corners(Travel& travel, double least_rad_per_s);

/// Returns the roll, right-handed about `heading`, that leans `up` into a curve.
[[nodiscard]] double bank_angle(const Vec3& heading, const Vec3& up, const Vec3& acceleration);

}  // namespace gltfaim
