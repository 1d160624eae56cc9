#include "scene/moving_box.hpp"

#include <algorithm>

#include "gltf/skin.hpp"

namespace gltfaim {

MovingBox::MovingBox(Nodes mesh_nodes, NodeId frame, Scene& scene, Shapes& shapes, RestPose& rest,
                     ClipTracks& clip)
    : frame_(frame) {
  rest.freeze(frame);
  const std::optional<Affine> into_frame = invert(rest.world(frame));
  const auto is_carried = [&](NodeId node) {
    return into_frame && clip.carrier_of(node) == clip.carrier_of(frame);
  };
  std::vector<Part> carried;
  std::map<std::uint32_t, std::pair<std::vector<SkinJoint>, Piece>> by_skin;

  const auto add_rigid = [&](NodeId node, const Affine& offset) {
    if (!is_carried(node)) {
      pieces_.push_back({{{node, offset}}, {&shapes.vertex_tree(node, rest)}});
      return;
    }
    rest.freeze(node);
    carried.push_back({shapes.own_part(node, rest).mesh, *into_frame * rest.world(node) * offset});
  };
  const auto add_skinned = [&](NodeId node) {
    auto& [skin, piece] = by_skin[scene[node].skin];
    if (skin.empty()) skin = read_skin(scene[node].skin, scene.accessors());
    const VertexTree& tree = shapes.vertex_tree(node, rest);
    bool are_all_carried = into_frame.has_value();
    for (const std::uint32_t used : tree.used_joints())
      are_all_carried &= is_carried(skin[used].node);
    if (are_all_carried) return carried.push_back({shapes.own_part(node, rest).mesh, *into_frame});
    piece.joints.resize(skin.size(), {none, {}});
    for (const std::uint32_t used : tree.used_joints()) {
      piece.joints[used] = {skin[used].node, skin[used].inverse_bind.value_or(Affine{})};
    }
    piece.meshes.push_back(&tree);
  };
  for (const NodeId node : mesh_nodes) {
    if (scene[node].skin != none) {
      add_skinned(node);
    } else if (scene[node].is_instanced) {
      for (const Transform& instance : rest.instances(node)) add_rigid(node, instance.affine());
    } else {
      add_rigid(node, {});
    }
  }
  for (auto& [skin, entry] : by_skin) {
    if (!entry.second.meshes.empty()) pieces_.push_back(std::move(entry.second));
  }
  if (!pieces_.empty() || frame == none) carried_ = shapes.geometry(std::move(carried)).box();
}

void MovingBox::watch(AnimatedPose& pose) const {
  pose.watch_frame(frame_);
  for (const Piece& piece : pieces_) {
    for (const Joint& joint : piece.joints) pose.watch_frame(joint.node);
  }
}

std::pair<Box, Affine> MovingBox::in(const Pose& pose) const {
  Affine to_world = pose.world(frame_);
  std::optional<Affine> into_frame = invert(to_world);
  Box box = carried_;
  if (!into_frame) {  // A frame that is flat has no axes to offer, so the world's serve.
    box = std::exchange(to_world, {}).around(carried_);
    into_frame.emplace();
  }
  std::vector<Affine> joints;
  for (const Piece& piece : pieces_) {
    joints.resize(piece.joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const auto& [node, offset] = piece.joints[i];
      if (node != none) joints[i] = *into_frame * pose.world(node) * offset;
    }
    for (const VertexTree* mesh : piece.meshes) mesh->include_in(box, joints);
  }
  return {box, to_world};
}

}  // namespace gltfaim
