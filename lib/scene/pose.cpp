#include "scene/pose.hpp"

#include "gltf/instances.hpp"

namespace gltfaim {

RestPose::RestPose(Scene& scene) : scene_(scene), slots_(scene.size()) {
  placements_.reserve(scene.size());
}

Transform RestPose::local(NodeId node) const {
  scene_.require_sound(node);
  const std::uint32_t slot = slots_[node].placement;
  if (slot == none) return scene_[node].local;
  Transform changed = scene_[node].local.at(placements_[slot]);
  if (const auto scale = scales_.find(node); scale != scales_.end()) changed.scale = scale->second;
  return changed;
}

Transform RestPose::input_local(NodeId node) const {
  scene_.require_sound(node);
  return input_ == nullptr ? scene_[node].local : input_->local(node);
}

Affine RestPose::world(NodeId node) const {
  if (node == none) return {};
  if (slots_[node].world != none) return worlds_[slots_[node].world];
  Affine below = local(node).affine();
  for (node = scene_[node].parent; node != none; node = scene_[node].parent) {
    if (slots_[node].world != none) return worlds_[slots_[node].world] * below;
    below = local(node).affine() * below;
  }
  return below;
}

Vec3 RestPose::origin(NodeId node) const {
  return world(scene_[node].parent).point(local(node).placement.translation);
}

void RestPose::freeze(NodeId node) {
  for (; node != none && slots_[node].world == none; node = scene_[node].parent) {
    thawed_.push_back(node);
  }
  for (; !thawed_.empty(); thawed_.pop_back()) {
    worlds_.push_back(world(thawed_.back()));
    slots_[thawed_.back()].world = static_cast<std::uint32_t>(worlds_.size() - 1);
  }
}

void RestPose::place(NodeId node, const Placement& placement) {
  std::uint32_t& slot = slots_[node].placement;
  if (slot == none) {
    slot = static_cast<std::uint32_t>(placements_.size());
    placements_.emplace_back();
  }
  placements_[slot] = placement;
}

void RestPose::set_local(NodeId node, const Transform& local) {
  place(node, local.placement);
  if (local.scale != scene_[node].local.scale) scales_[node] = local.scale;
}

std::vector<Transform>& RestPose::instances(NodeId node) {
  if (const auto known = instances_.find(node); known != instances_.end()) return known->second;
  return instances_[node] = read_instances(node, scene_.accessors());
}

}  // namespace gltfaim
