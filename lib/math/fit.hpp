#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/function_ref.hpp"
#include "math/transform.hpp"

namespace gltfaim {

struct Sample {
  double time_s = 0;
  Placement placement{};
  bool solved = true;  ///< If false, the placement is held over from a neighbour.
  bool jump = false;   ///< The motion jumps between the previous sample and this one.
};

struct Tolerance {
  double angle_rad = 0;
  double distance = infinity;
};

/// A placement for each time; empty where there is no solution.
using PlacementAt = FunctionRef<std::optional<Placement>(double time_s)>;

struct Sampling {
  std::span<const double> breakpoints_s;  ///< Ascending: start, every time of a possible kink, end.
  double longest_step_s;                  ///< No feature of the motion is narrower than this.
  Tolerance tolerance;
  std::size_t most_samples;
  bool is_smooth = false;  ///< It follows smoothly from keys that are played linearly.
};

/// Samples so densely that straight lines between samples follow `motion` to a small part of the
/// tolerance. Times are exact 32-bit floats. Empty if that takes more than `most_samples`.
[[nodiscard]] std::vector<Sample> sample_motion(PlacementAt motion, const Sampling& sampling);

/// Gives each sample that is not solved the placement of the last that is, or else of the first.
void hold_through_misses(std::vector<Sample>& samples);

/// A few of `samples`, the ends included, whose linear playback passes all within `tolerance`.
[[nodiscard]] std::vector<Sample> reduce_keys(std::span<const Sample> samples,
                                              const Tolerance& tolerance);

/// The keys for samples from `sample_motion`: playback stays within `tolerance` at all times.
[[nodiscard]] std::vector<Sample> fit_keys(std::span<const Sample> samples,
                                           const Tolerance& tolerance);

}  // namespace gltfaim
