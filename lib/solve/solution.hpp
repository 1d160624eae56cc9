#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gltf/edits.hpp"
#include "math/feet.hpp"
#include "rules/rule.hpp"

namespace gltfaim {

/// Says where the input's playback strays furthest from what the rules want.
struct PlaybackError {
  std::string clip;
  double time_s = 0;
  double angle_rad = 0;
  double distance = 0;  ///< It is the largest in that clip, in the world.
  bool is_rewritten = false;
};

/// The net effect of all rules on one node. For instances, each figure is the largest.
struct Outcome {
  NodeId node = none;
  bool is_turned_at_rest = false;
  bool is_moved_at_rest = false;
  bool is_limited = false;
  bool is_skipped = false;
  bool has_instances = false;
  const Rule* rule = nullptr;  ///< It is the last rule that writes the node.
  Quat rotation = identity;
  double turned_rad = 0;
  double distance = 0;
  double residual_rad = 0;
  std::optional<Footing> footing{};                 ///< It is the worst, at rest or in a clip.
  std::unique_ptr<PlaybackError> playback_error{};  ///< Only a baked node has one.

  [[nodiscard]] bool is_rewritten() const { return playback_error && playback_error->is_rewritten; }
  [[nodiscard]] bool is_changed() const {
    return is_turned_at_rest || is_moved_at_rest || is_rewritten();
  }
};

struct Solution {
  Edits edits;
  std::vector<Outcome> outcomes;  ///< They are sorted by node.
};

}  // namespace gltfaim
