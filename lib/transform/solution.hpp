#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gltf/edits.hpp"
#include "rules/rule.hpp"

namespace gltfaim {

/// Where the input's playback strays furthest from what the rules want.
struct Stray {
  std::string clip;
  double time_s = 0;
  double angle_rad = 0;
  double distance = 0;  ///< The largest in that clip, in the world.
  bool is_rewritten = false;
};

/// The net effect of all rules on one node. For instances, each figure is the largest.
struct Outcome {
  NodeId node = none;
  bool is_turned = false;  ///< At rest, as is the next.
  bool is_moved = false;
  bool is_limited = false;
  bool is_skipped = false;
  bool has_instances = false;
  const Rule* rule = nullptr;  ///< The last.
  Quat rotation = identity;
  double turned_rad = 0;
  double distance = 0;
  double residual_rad = 0;
  std::unique_ptr<Stray> stray{};  ///< For a baked rule.

  [[nodiscard]] bool is_changed() const {
    return is_turned || is_moved || (stray && stray->is_rewritten);
  }
};

struct Solution {
  Edits edits;
  std::vector<Outcome> outcomes;  ///< Sorted by node.
};

}  // namespace gltfaim
