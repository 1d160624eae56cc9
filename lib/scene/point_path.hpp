#pragma once

#include "scene/playback.hpp"

namespace gltfaim {

struct Ball {
  Vec3 center = zero;
  double radius = 0;
};

/// Bounds where a clip takes a ball that is fixed in a node's axes. It is read on any thread.
class PointPath {
 public:
  PointPath(NodeId node, const Ball& local, Scene& scene, RestPose& rest, ClipTracks& clip);

  /// Returns a ball in the world that holds it throughout this time. Its radius shrinks to that of
  /// the local ball along with the time, but for a cut.
  [[nodiscard]] Ball during(const TimeSpan& span) const;
  /// Widens `span` to hold all keys. Outside them, nothing moves.
  void include_keys_in(TimeSpan& span) const;
  /// Returns the number of nodes that `during` has to play.
  [[nodiscard]] std::size_t size() const { return links_.size(); }

 private:
  Ball local_;
  std::vector<NodeSampler> links_;  // They lead from the node up through all that may move.
  Affine top_;
};

}  // namespace gltfaim
