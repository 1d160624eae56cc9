#pragma once

#include <unordered_map>

#include "scene/playback.hpp"

namespace gltfaim {

/// A node's carrier is the nearest node at or above it that has a track in a clip. Nodes with the
/// same carrier move as one rigid thing, and those with `none` stand still.
class Carriers {
 public:
  Carriers(const Scene& scene, ClipTracks& clip) : scene_(scene), clip_(clip) {}

  [[nodiscard]] NodeId of(NodeId node) {
    std::vector<NodeId> carried;
    while (clip_.may_move(node) && !known_.contains(node)) {
      if (clip_.tracks(node).empty()) {
        carried.push_back(std::exchange(node, scene_[node].parent));
      } else {
        known_[node] = node;
      }
    }
    const NodeId carrier = clip_.may_move(node) ? known_[node] : none;
    for (const NodeId below : carried) known_[below] = carrier;
    return carrier;
  }

 private:
  const Scene& scene_;
  ClipTracks& clip_;
  std::unordered_map<NodeId, NodeId> known_;
};

}  // namespace gltfaim
