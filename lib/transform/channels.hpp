#pragma once

#include "transform/chain.hpp"
#include "transform/solution.hpp"

namespace gltfaim {

struct FittedChannels {
  std::vector<ChannelEdit> edits{};  ///< Only for properties whose playback is out of bounds.
  std::optional<Stray> stray{};      ///< Without the clip's name; empty if every task missed.
  double residual_rad = 0;
  double missed_s = 0;  ///< For how long there is no solution.
  std::vector<std::pair<const Task*, SolveStatus>>
      misses{};  ///< Tasks that never had one, and are left out.
};

/// Fits keys to the chain's motion. `untouched` plays the node as it would if none were written.
/// It knows nothing of modes.
[[nodiscard]] FittedChannels fit_channels(Chain& chain, NodeSampler untouched);

/// The keys exactly as a viewer will read them.
[[nodiscard]] Track track_of(const ChannelEdit& edit);
[[nodiscard]] NodeTracks with_edits(NodeTracks tracks, std::span<const ChannelEdit> edits);

}  // namespace gltfaim
