#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/function_ref.hpp"
#include "math/rotation_limit.hpp"
#include "math/sample.hpp"

namespace gltfaim {

struct Steering {
  double speed_rad_per_s = 0;
  double dead_zone_rad = 0;
  bool settle = true;
};

/// Where a source wants to be at one moment, and the ways that it may take.
struct Heading {
  Quat goal = identity;
  RotationLimit limit{};
};

struct Course {
  Quat start = identity;
  /// Ascending times from the start, at which the heading may change abruptly. After the last,
  /// it no longer changes.
  std::span<const double> breakpoints_s;
  std::optional<double> end_s{};  ///< Empty: until the source is still.
};

inline constexpr double steering_step_s = 0.002;

/// The rotations of a source that pursues its heading, never faster than the speed and never past
/// the goal. It waits wherever there is no heading. Between samples it turns evenly.
[[nodiscard]] std::vector<Sample> steer(const Steering& steering, const Course& course,
                                        FunctionRef<std::optional<Heading>(double time_s)> heading);

}  // namespace gltfaim
