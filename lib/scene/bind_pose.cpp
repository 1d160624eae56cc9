#include "scene/bind_pose.hpp"

#include <algorithm>

#include "scene/skeleton.hpp"

namespace gltfaim {
namespace {

Affine world_in_file(const Scene& scene, NodeId node) {
  Affine world;
  for (; node != none; node = scene[node].parent) world = scene[node].local.affine() * world;
  return world;
}

/// Returns the one of the six axes that is nearest to a direction.
Vec3 nearest_unit_axis(const Vec3& direction) {
  Vec3 axis = zero;
  const int index = dominant_axis(direction);
  axis[index] = direction[index] < 0 ? -1 : 1;
  return axis;
}

/// Some exporters write the identity for a joint that no vertex follows, wherever it is.
bool is_placeholder(const Affine& inverse_bind, const Node& joint) {
  return inverse_bind.linear == Mat3(1) && inverse_bind.origin == zero &&
         (joint.local.placement.translation != zero);
}

}  // namespace

BindPose::BindPose(Scene& scene, Skins& skins, const Skeleton& skeleton,
                   const std::optional<Vec3>& declared_front)
    : scene_(scene) {
  place_bound_joints(skins, skeleton);
  if (joints_.empty())
    from_world_ = invert(world_in_file(scene, scene[skeleton.root()].parent)).value_or(Affine{});
  for (const NodeId node : skeleton.nodes) joints_.emplace(node, Joint{frame(node), false});
  find_axes(skins, skeleton, declared_front);
}

void BindPose::place_bound_joints(Skins& skins, const Skeleton& skeleton) {
  using Frames = std::vector<std::pair<NodeId, Affine>>;
  std::map<std::uint32_t, Frames> by_skin;
  for (const NodeId joint : skeleton.nodes) {
    for (const Skins::Use& use : skins.uses_of(joint)) {
      const std::optional<Affine> inverse = skins.inverse_bind(use);
      if (!inverse || is_placeholder(*inverse, scene_[joint])) continue;
      if (const auto placed = invert(*inverse)) by_skin[use.skin].emplace_back(joint, *placed);
    }
  }
  std::vector<Frames> largest_first;
  largest_first.reserve(by_skin.size());
  for (auto& [skin, frames] : by_skin) largest_first.push_back(std::move(frames));
  std::ranges::stable_sort(largest_first, std::greater{}, &Frames::size);

  // Each skin has a space of its own. A joint that it shares, or else the rest pose, relates it.
  for (const Frames& frames : largest_first) {
    auto shared = std::ranges::find_if(frames, [&](auto& one) { return is_bound(one.first); });
    if (shared == frames.end()) shared = frames.begin();
    Affine into_pose;
    if (!joints_.empty())
      into_pose = frame(shared->first) * invert(shared->second).value_or(Affine{});
    for (const auto& [joint, placed] : frames)
      joints_.emplace(joint, Joint{into_pose * placed, true});
    if (&frames == &largest_first.front()) {
      from_world_ = frames.front().second *
                    invert(world_in_file(scene_, frames.front().first)).value_or(Affine{});
    }
  }
}

bool BindPose::is_bound(NodeId node) const {
  const auto joint = joints_.find(node);
  return joint != joints_.end() && joint->second.is_bound;
}

Affine BindPose::frame(NodeId node) const {
  Affine below;
  for (; node != none; node = scene_[node].parent) {
    if (const auto joint = joints_.find(node); joint != joints_.end())
      return joint->second.frame * below;
    below = scene_[node].local.affine() * below;
  }
  return from_world_ * below;
}

ModelAxes BindPose::axes_in(NodeId node) const {
  const std::optional<Mat3> into_node = invert(frame(node).linear);
  if (!into_node) return {};
  return {normalize(*into_node * axes_.forward), normalize(*into_node * axes_.up)};
}

void BindPose::find_axes(Skins& skins, const Skeleton& skeleton,
                         const std::optional<Vec3>& declared_front) {
  const BoneMap& bones = skeleton.bones;
  // Returns the step from one bone to another, or zero if either is missing.
  const auto step = [&](Bone from, Bone to) {
    if (bones[from] == none || bones[to] == none) return zero;
    return frame(bones[to]).origin - frame(bones[from]).origin;
  };
  const auto first_of = [](std::initializer_list<Vec3> choices) {
    const auto found = std::ranges::find_if(choices, [](auto& v) { return length(v) > 1e-12; });
    return found == choices.end() ? zero : *found;
  };
  using enum Bone;

  const Vec3 standing = first_of({(step(left_foot, hips) + step(right_foot, hips)) / 2.0,
                                  step(hips, head), step(spine, head)});
  const Vec3 up = nearest_unit_axis(first_of({standing, from_world_.linear * y_axis, y_axis}));
  const double height = dot(standing, up);
  const auto level = [&](const Vec3& v) { return across(v, up); };
  const Vec3 leftward =
      first_of({level(step(right_upper_leg, left_upper_leg)), level(step(right_foot, left_foot)),
                level(step(right_upper_arm, left_upper_arm)), level(step(right_eye, left_eye))});
  const Vec3 world_front = level(from_world_.linear * declared_front.value_or(z_axis));
  if (leftward == zero) {
    // With nothing to go by, the model faces the world's front as it stands.
    axes_ = {nearest_unit_axis(first_of({world_front, any_perpendicular(up)})), up};
    return;
  }
  const Vec3 ahead = normalize(cross(leftward, up));

  const auto toward_foot_skin = [&](Bone foot) {
    if (bones[foot] == none) return zero;
    return frame(bones[foot]).linear * skins.skin_center(bones[foot]).value_or(zero);
  };
  // Each sign of the front counts only if it is clear beside the character's height.
  double lead = 0;
  const auto consider = [&](const Vec3& offset, double least_share) {
    if (std::abs(dot(offset, ahead)) > least_share * height) lead = dot(offset, ahead);
  };
  if (declared_front) consider(world_front * height, 0);
  if (lead == 0) consider(step(hips, head), 0.75);
  if (lead == 0) consider(step(left_foot, left_toes) + step(right_foot, right_toes), 0.02);
  if (lead == 0) consider(toward_foot_skin(left_foot) + toward_foot_skin(right_foot), 0.02);
  axes_ = {lead < 0 ? -ahead : ahead, up};

  const Vec3 to_hand = step(left_foot, left_hand);
  is_quadruped_ = dot(to_hand, axes_.forward) > std::max(0.5 * height, 2 * dot(to_hand, up));
}

}  // namespace gltfaim
