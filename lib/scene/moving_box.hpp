#pragma once

#include "scene/playback.hpp"
#include "scene/shapes.hpp"

namespace gltfaim {

/// The box around some meshes as a clip poses them, skins included. It is made on one thread, and
/// then read on any.
class MovingBox {
 public:
  /// The box lies along the axes of `frame`, or of the world if that is `none`.
  MovingBox(Nodes mesh_nodes, NodeId frame, Scene& scene, Shapes& shapes, RestPose& rest,
            ClipTracks& clip);

  /// Says whether the clip moves any vertex against the frame.
  [[nodiscard]] bool changes_shape() const { return !pieces_.empty(); }
  void watch(AnimatedPose& pose) const;

  /// Returns the box, and the way from its axes into the world.
  [[nodiscard]] std::pair<Box, Affine> in(const Pose& pose) const;

 private:
  struct Joint {
    NodeId node;  // It is `none` if no vertex follows the joint.
    Affine offset;
  };
  /// Meshes that follow the same joints.
  struct Piece {
    std::vector<Joint> joints;
    std::vector<const VertexTree*> meshes;
  };

  NodeId frame_;
  Box carried_;  // It holds the meshes that keep their place in the frame.
  std::vector<Piece> pieces_;
};

}  // namespace gltfaim
