#pragma once

#include <map>
#include <vector>

#include "scene/scene.hpp"

namespace gltfaim {

/// Where the nodes of a scene are, at rest or at one moment of a clip.
class Pose {
 public:
  virtual ~Pose() = default;

  /// It is the identity for `none`, which is a root's parent.
  [[nodiscard]] virtual Affine world(NodeId node) const = 0;
  /// It does not depend on the node's own rotation, so it may be asked before that is final.
  [[nodiscard]] virtual Vec3 origin(NodeId node) const = 0;
  [[nodiscard]] virtual Transform local(NodeId node) const = 0;
  /// Returns the local transform as the file has it, before any rule.
  [[nodiscard]] virtual Transform input_local(NodeId node) const = 0;
};

/// The rest pose, with the changes made so far. Its `const` members are thread-safe.
class RestPose final : public Pose {
 public:
  explicit RestPose(Scene& scene);

  [[nodiscard]] Affine world(NodeId node) const override;
  [[nodiscard]] Vec3 origin(NodeId node) const override;
  [[nodiscard]] Transform input_local(NodeId node) const override;
  [[nodiscard]] Transform local(NodeId node) const override;

  /// Makes `world` quick for a node and its children. Call it once the node and its ancestors
  /// will no longer be placed: nothing is ever recomputed.
  void freeze(NodeId node);
  void place(NodeId node, const Placement& placement);
  /// Sets the scale too, so that the pose can stand for one moment of a clip.
  void set_local(NodeId node, const Transform& local);
  /// Makes `input_local` answer from the same moment of the unchanged clip.
  void set_input(const RestPose& input) { input_ = &input; }

  /// Returns those of an instanced node, which may be changed in place.
  [[nodiscard]] std::vector<Transform>& instances(NodeId node);

 private:
  struct Slots {
    std::uint32_t placement = none;
    std::uint32_t world = none;
  };

  Scene& scene_;
  std::vector<Slots> slots_;
  std::vector<Placement> placements_;
  std::map<NodeId, Vec3> scales_;
  const RestPose* input_ = nullptr;
  std::vector<Affine> worlds_;
  std::vector<NodeId> thawed_;
  std::map<NodeId, std::vector<Transform>> instances_;
};

}  // namespace gltfaim
