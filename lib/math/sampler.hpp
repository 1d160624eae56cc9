#pragma once

#include <span>

#include "core/function_ref.hpp"
#include "math/sample.hpp"
#include "math/sight.hpp"

namespace gltfaim {

/// Fills in the placement and the bound of each node at one time, and says whether it is solved.
using SampleAt = FunctionRef<bool(double time_s, std::span<Sample> nodes)>;

/// What the inputs of a motion do between two breakpoints.
struct InputSpan {
  double turn_rad = 0;           ///< Their linear keys turn by this much in all.
  double corners_rad_per_s = 0;  ///< Their speed has small steps, which add up to this.
};

struct Sampling {
  /// They ascend from the start to the end, and hold each time at which an input has a kink.
  std::span<const double> breakpoints_s;
  double longest_step_s = infinity;  ///< No feature of the motion is narrower than this.
  /// The steps grow where two breakpoints are so far apart that it would take more than this many.
  double most_steps_per_span = infinity;
  /// It is empty if the motion may have narrow features of its own.
  std::span<const InputSpan> inputs{};
  bool is_linear = false;  ///< The motion is straight and steady between breakpoints.
  /// If it is set, each solved sample leaves its sight here, and that moves steadily and straight
  /// between breakpoints.
  const Sight* sight = nullptr;
  Vec3 spin_axis = zero;  ///< A spin about this local axis is steady between breakpoints.
  std::size_t node_count = 1;
  Margin margin{};
  std::size_t most_samples = 0;
};

/// Samples so densely that straight lines between the samples follow `motion` to a small part of
/// the bound. Times are exact 32-bit floats. A sample with no solution has the placement of the
/// last that has one, or else of the first.
/// The result is empty if it would take more than `most_samples`.
[[nodiscard]] LimbSamples sample_motion(SampleAt motion, const Sampling& sampling);

}  // namespace gltfaim
