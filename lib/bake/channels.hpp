#pragma once

#include "bake/constraint_stack.hpp"

namespace gltfaim {

struct FittedChannels {
  std::vector<ChannelEdit> edits{};  ///< Only properties whose playback is out of bounds have one.
  /// Each node of the limb has one, without the clip's name. There are none if every task missed.
  std::vector<PlaybackError> errors{};
  double residual_rad = 0;
  double missed_s = 0;  ///< There is no solution for this long.
  /// These tasks never had a solution, and are left out.
  std::vector<std::pair<const Task*, SolveStatus>> misses{};
};

/// Fits keys to the stack's motion. `untouched` plays each node as it would if none were written.
[[nodiscard]] FittedChannels fit_channels(ConstraintStack& stack,
                                          std::vector<NodeSampler> untouched);

/// Returns `tracks` with those of `edits` that belong to `node`, exactly as a viewer will read
/// them.
[[nodiscard]] NodeTracks with_edits(NodeId node, NodeTracks tracks,
                                    std::span<const ChannelEdit> edits);

}  // namespace gltfaim
