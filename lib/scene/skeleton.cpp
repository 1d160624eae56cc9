#include "scene/skeleton.hpp"

#include <algorithm>

#include "scene/bone_finder.hpp"
#include "scene/bone_spelling.hpp"

namespace gltfaim {
namespace {

/// Groups the joints that belong to one rig: those of one skin, and each joint with its parent.
/// A VRM's map counts as a skin.
class RigSets {
 public:
  RigSets(Scene& scene, const Vrm* vrm) : links_(scene.size(), none) {
    for (std::uint32_t skin = 0; skin < scene.document().list("skins").size(); ++skin) {
      for (const NodeId joint : scene.joints(skin)) unite(joint, scene.joints(skin).front());
    }
    if (vrm != nullptr) {
      for (const Vrm::HumanBone& bone : vrm->bones) unite(bone.node, vrm->bones.front().node);
    }
    for (NodeId node = 0; node < scene.size(); ++node) {
      if (is_joint(node) && is_joint(scene[node].parent)) unite(node, scene[node].parent);
    }
  }

  [[nodiscard]] bool is_joint(NodeId node) const { return node != none && links_[node] != none; }

  [[nodiscard]] NodeId rig_of(NodeId joint) {
    while (links_[joint] != joint) joint = links_[joint] = links_[links_[joint]];
    return joint;
  }

 private:
  void unite(NodeId one, NodeId other) {
    for (const NodeId node : {one, other}) {
      if (links_[node] == none) links_[node] = node;
    }
    links_[rig_of(one)] = rig_of(other);
  }

  std::vector<NodeId> links_;
};

/// Splits the joints into trees. A plain node between two joints of one rig does not part them.
std::vector<Skeleton> joint_trees(const Scene& scene, RigSets& rigs) {
  std::vector<Skeleton> trees;
  std::vector<NodeId> joint_at_or_above(scene.size(), none);
  std::vector<std::uint32_t> tree_of(scene.size(), none);
  for (const NodeId node : scene.hierarchy().order()) {
    const NodeId parent = scene[node].parent;
    const NodeId above = parent == none ? none : joint_at_or_above[parent];
    joint_at_or_above.at(node) = rigs.is_joint(node) ? node : above;
    if (!rigs.is_joint(node)) continue;
    if (above == none || rigs.rig_of(above) != rigs.rig_of(node)) {
      tree_of[node] = static_cast<std::uint32_t>(trees.size());
      trees.push_back({{node}});
      continue;
    }
    for (NodeId link = node; tree_of[link] == none; link = scene[link].parent) {
      tree_of[link] = tree_of[above];
      trees[tree_of[above]].nodes.push_back(link);
    }
  }
  return trees;
}

/// Joins the trees of one rig that hang side by side, as loose limbs and handles do. Trees that
/// each have a head are separate characters in one skin, and stay apart.
std::vector<Skeleton> join_loose_trees(std::vector<Skeleton> trees, const Scene& scene,
                                       RigSets& rigs) {
  std::map<std::pair<NodeId, NodeId>, std::vector<Skeleton*>> groups;
  for (Skeleton& tree : trees)
    groups[{rigs.rig_of(tree.root()), scene[tree.root()].parent}].push_back(&tree);

  const auto has_head = [&](const Skeleton* tree) {
    return std::ranges::any_of(tree->nodes, [&](NodeId node) {
      const BoneSpelling name = read_bone_name(scene[node].name);
      return !name.is_control && (name.part == BodyPart::head || name.part == BodyPart::neck);
    });
  };
  for (const auto& [key, group] : groups) {
    if (group.size() == 1 || std::ranges::count_if(group, has_head) > 1) continue;
    std::vector<NodeId>& joined = group.front()->nodes;
    for (Skeleton* other : std::span(group).subspan(1)) {
      joined.insert(joined.end(), other->nodes.begin(), other->nodes.end());
      other->nodes.clear();
    }
    // Unity leaves hips that no vertex follows out of the skin.
    const NodeId parent = key.second;
    if (parent != none && read_bone_name(scene[parent].name).part == BodyPart::hips)
      joined.push_back(parent);
  }
  std::erase_if(trees, [](const Skeleton& tree) { return tree.nodes.empty(); });
  for (Skeleton& tree : trees) scene.hierarchy().sort(tree.nodes);
  return trees;
}

BoneMap mapped_bones(const Vrm& vrm) {
  BoneMap bones;
  for (const auto& [role, node] : vrm.bones) {
    const auto name = std::ranges::find(bone_names, role);
    if (name != bone_names.end()) bones[static_cast<Bone>(name - bone_names.begin())] = node;
  }
  return bones;
}

}  // namespace

Skeletons::Skeletons(Scene& scene)
    : scene_(scene), skins_(scene), vrm_(scene.vrm()), rest_pose_(scene) {
  if (vrm_ == nullptr && scene.document().list("skins").empty()) return;
  RigSets rigs(scene, vrm_);
  skeletons_ = join_loose_trees(joint_trees(scene, rigs), scene, rigs);
  for (std::size_t i = 0; i < skeletons_.size(); ++i) {
    for (const NodeId node : skeletons_[i].nodes) skeleton_of_node_.emplace(node, i);
  }
  const auto moves_skin = [&](NodeId node) { return skins_.skin_center(node).has_value(); };
  for (Skeleton& skeleton : skeletons_) {
    skeleton.bones =
        is_avatar(skeleton) ? mapped_bones(*vrm_) : find_bones(scene, skeleton.nodes, moves_skin);
  }
}

bool Skeletons::is_avatar(const Skeleton& skeleton) const {
  return vrm_ != nullptr && !vrm_->bones.empty() &&
         containing(vrm_->bones.front().node) == &skeleton;
}

const Skeleton* Skeletons::containing(NodeId node) const {
  const auto found = skeleton_of_node_.find(node);
  return found == skeleton_of_node_.end() ? nullptr : &skeletons_[found->second];
}

const Skeleton* Skeletons::character_of(NodeId node) const {
  if (skeletons_.empty()) return nullptr;
  for (NodeId above = node; above != none; above = scene_[above].parent) {
    if (const Skeleton* skeleton = containing(above)) return skeleton;
  }
  const Hierarchy& hierarchy = scene_.hierarchy();
  const auto rank_of = [&](const Skeleton& skeleton) { return hierarchy.rank(skeleton.root()); };
  const auto next = std::ranges::lower_bound(skeletons_, hierarchy.rank(node), {}, rank_of);
  return next != skeletons_.end() && hierarchy.contains(node, next->root()) ? &*next : nullptr;
}

std::optional<Bone> Skeletons::role_of(NodeId node) const {
  const Skeleton* skeleton = containing(node);
  if (skeleton == nullptr) return std::nullopt;
  // The search runs backward, so that a neck which also serves as the head is the head.
  const auto& nodes = skeleton->bones.nodes();
  const auto found = std::find(nodes.rbegin(), nodes.rend(), node);
  if (found == nodes.rend()) return std::nullopt;
  return static_cast<Bone>(nodes.rend() - found - 1);
}

const BindPose& Skeletons::bind_pose(const Skeleton& skeleton) {
  const std::optional<Vec3> front =
      is_avatar(skeleton) ? std::optional(vrm_->front()) : std::nullopt;
  return bind_poses_.try_emplace(&skeleton, scene_, skins_, skeleton, front).first->second;
}

const BindPose& Skeletons::bind_pose_of(NodeId node) {
  const Skeleton* skeleton = character_of(node);
  return skeleton == nullptr ? rest_pose_ : bind_pose(*skeleton);
}

}  // namespace gltfaim
