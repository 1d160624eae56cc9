#pragma once

#include "bake/constraint_stack.hpp"
#include "bake/jumps.hpp"

namespace gltfaim {

struct FittedChannels {
  std::vector<ChannelEdit> edits{};  ///< Only properties whose playback is out of bounds have one.
  /// Each node of the limb has one, without the clip's name. There are none if every task missed.
  std::vector<PlaybackError> errors{};
  double residual_rad = 0;
  bool is_limited = false;
  std::optional<Footing> footing{};
  /// These tasks never had a solution, and are left out.
  std::vector<std::pair<const Task*, SolveStatus>> misses{};

  // The rest is about the edits, and is left as it is if there are none.

  double missed_s = 0;  ///< The source can be seen, and has no solution, for this long.
  std::optional<Jump> jump{};
  /// From this time on, a parent's stretch magnifies the rounding of the keys beyond the bound.
  std::optional<double> too_stretched_s{};
  bool is_unsettled = false;  ///< A second run would write the channels again.
};

/// Fits keys to the stack's motion. `untouched` plays each node as it would if none were written.
[[nodiscard]] FittedChannels fit_channels(ConstraintStack& stack,
                                          std::vector<NodeSampler> untouched);

}  // namespace gltfaim
