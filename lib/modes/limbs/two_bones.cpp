#include "modes/limbs/two_bones.hpp"

#include <algorithm>

#include "math/rotation.hpp"
#include "math/two_bone_ik.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim {
namespace {

/// Returns the way that the middle joint of the straight limb moves, in the upper bone's axes. A
/// person's knee goes forward and an elbow back. Any other limb bends as in the bind pose.
Vec3 natural_bend_of(const LimbJoints& limb, Scene& scene) {
  constexpr double clear_bend_rad = pi / 18;
  const Skeleton* skeleton = scene.skeletons().containing(limb.upper);
  const auto is_part_of = [&](Bone left_bone) {
    return skeleton != nullptr && std::ranges::any_of(both_sides, [&](Side side) {
             const NodeId top = skeleton->bones[on_side(left_bone, side)];
             return top != none && scene.hierarchy().contains(top, limb.lower);
           });
  };
  const BindPose& bind_pose = scene.skeletons().bind_pose_of(limb.upper);
  const bool is_arm = is_part_of(Bone::left_upper_arm);
  if (bind_pose.is_quadruped() || !(is_arm || is_part_of(Bone::left_upper_leg))) {
    const Affine into_upper = invert(bind_pose.frame(limb.upper)).value_or(Affine{});
    const Vec3 middle = into_upper.point(bind_pose.frame(limb.lower).origin);
    const Vec3 end = into_upper.point(bind_pose.frame(limb.end).origin);
    if (end != zero && angle_between(middle, end - middle) > clear_bend_rad)
      return across(middle, normalize(end));
  }
  const Vec3 forward = bind_pose.axes_in(limb.upper).forward;
  return is_arm ? -forward : forward;
}

}  // namespace

TwoBones::TwoBones(const LimbJoints& joints, const Task& task, Scene& scene)
    : natural_bend_(natural_bend_of(joints, scene)) {
  for (std::size_t place = place_in(task.writes, joints.upper); place < task.writes.size();
       ++place) {
    const NodeId node = task.writes[place].node;
    if (node == joints.lower) lower_ = places_.size();
    if (scene.hierarchy().contains(node, joints.end)) places_.push_back(place);
  }
}

Solved<TwoBones::Bent> TwoBones::bend(const Affine& parent, std::span<const Transform> locals,
                                      const Goal& goal, std::span<Placement> placements) const {
  const auto carried_between = [&](std::size_t above, std::size_t below) {
    Affine product;
    while (++above < below) product = product * locals[places_[above]].affine();
    return product;
  };
  const Affine below_lower = carried_between(lower_, places_.size() - 1);
  const Limb limb{locals[upper()], carried_between(0, lower_), locals[lower()],
                  below_lower.point(locals[end()].placement.translation), natural_bend_};

  constexpr double least_share = 1e-6;
  const double upper_length = length(limb.between.point(limb.lower.placement.translation));
  const double lower_length = length(limb.between.linear * (limb.lower.stretch() * limb.end));
  const std::optional<Affine> from_world = invert(parent);
  if (!from_world || !invert(limb.lower.stretch())) return SolveStatus::zero_scale;
  if (std::min(upper_length, lower_length) <= least_share * (upper_length + lower_length))
    return no_length;

  const std::optional<Vec3> pole =
      goal.pole ? std::optional(from_world->linear * *goal.pole) : std::nullopt;
  const Solved<LimbRotations> solved = solve_two_bone_ik(limb, from_world->point(goal.point), pole);
  if (!solved) return solved.status;

  const auto turn = [&](std::size_t place, const Quat& whole) {
    placements[place].rotation = slerp(locals[place].placement.rotation, whole, goal.weight);
    return locals[place].at(placements[place]).affine();
  };
  const Affine upper_local = turn(upper(), solved->upper);
  const Affine lower_local = turn(lower(), solved->lower);
  return Bent{parent * upper_local * limb.between * lower_local * below_lower, solved->is_limited};
}

}  // namespace gltfaim
