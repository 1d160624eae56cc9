#include <algorithm>

#include <fmt/format.h>

#include "constraint/scene_cache.hpp"
#include "constraint/task_binder.hpp"
#include "core/error.hpp"
#include "modes/look_at/look_at.hpp"
#include "scene/axes.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim {
namespace {

/// Says whether turning the node would lift the character's feet off the ground.
bool carries_legs(NodeId node, const Skeleton& skeleton, Scene& scene) {
  const auto carries = [&](Bone role) {
    const NodeId bone = skeleton.bones[role];
    return bone != none && scene.hierarchy().contains(node, bone) &&
           (bone != node || role == Bone::hips);
  };
  using enum Bone;
  if (carries(hips) || carries(left_upper_leg) || carries(right_upper_leg)) return true;
  return (carries(left_upper_arm) || carries(right_upper_arm)) &&
         scene.skeletons().bind_pose(skeleton).is_quadruped();
}

/// VRM 0.x is the one kind of glTF file whose models face -z.
bool is_in_vrm0_avatar(NodeId node, Scene& scene) {
  if (scene.vrm() == nullptr || scene.vrm()->format != Vrm::Format::avatar_0) return false;
  const Skeleton* skeleton = scene.skeletons().character_of(node);
  return skeleton != nullptr && scene.skeletons().is_avatar(*skeleton);
}

/// Says whether the subject's model axes are the same after the task has turned the rest pose.
bool keeps_model_axes(const Task& task, Scene& scene) {
  const Skeleton* skeleton = scene.skeletons().character_of(task.subject);
  if (skeleton == nullptr) return false;
  if (task.source != skeleton->root() && scene.hierarchy().contains(task.source, skeleton->root()))
    return true;
  const BindPose& bind_pose = scene.skeletons().bind_pose(*skeleton);
  NodeId node = task.subject;
  while (node != task.source && !bind_pose.is_bound(node)) node = scene[node].parent;
  return bind_pose.is_bound(node);
}

std::string spell_axes(const ModelAxes& axes) {
  return fmt::format("forward: {}, up: {}", axis_text(axes.forward), axis_text(axes.up));
}

/// Says whether two directions differ by over `most_rad` as seen along `axis`. One that lies near
/// the axis shows no direction.
bool differ_around(const Vec3& axis, const Vec3& one, const Vec3& other, double most_rad) {
  const Vec3 a = across(one, axis);
  const Vec3 b = across(other, axis);
  return std::min(length(a), length(b)) > 0.5 && angle_between(a, b) > most_rad;
}

}  // namespace

void LookAt::bind_rig(const Task& task, TaskBinder& binder) const {
  Scene& scene = binder.scene();
  if (up && !forward && uses_model_axes(task, scene) &&
      are_parallel(*up, subject_axes(task, scene).forward)) {
    const auto describe = [&] {
      return fmt::format("up lies along the model's front in {}", scene.label(task.subject));
    };
    binder.refuse(task.rule->at, describe, "write 'up: model'");
  }
  if (!has_chain()) return;
  const Skeleton* skeleton = scene.skeletons().character_of(task.source);
  NodeId node = scene[task.source].parent;
  for (std::size_t count = 1; count < chain.size() && node != none; ++count) {
    if (skeleton != nullptr && carries_legs(node, *skeleton, scene)) break;
    binder.write({node, true});
    node = scene[node].parent;
  }
}

bool LookAt::uses_model_axes(const Task& task, const Scene& scene) const {
  if (forward_is_model || up_is_model) return true;
  if ((forward && up) || scene[task.subject].faces_minus_z()) return false;
  return selects_bones(task.rule->source) || (eye_node && selects_bones(*eye_node));
}

ModelAxes LookAt::subject_axes(const Task& task, Scene& scene) const {
  const bool is_camera = scene[task.subject].faces_minus_z();
  if (!uses_model_axes(task, scene)) {
    return given_axes(is_camera || is_in_vrm0_avatar(task.subject, scene) ? -z_axis : z_axis);
  }
  const ModelAxes model = scene.skeletons().bind_pose_of(task.subject).axes_in(task.subject);
  const Vec3 ahead = forward.value_or(is_camera && !forward_is_model ? -z_axis : model.forward);
  // This mirrors how +z stands in for an up of +y that lies along forward.
  const bool is_along_up = length(across(model.up, ahead)) < 0.25;
  return {ahead, up.value_or(is_along_up ? model.forward : model.up)};
}

std::optional<LookAt::Rig> LookAt::read_rig(const Task& task, Scene& scene) const {
  if (!limit.from_bind && scene.vrm() == nullptr && !uses_model_axes(task, scene))
    return std::nullopt;
  Rig rig{subject_axes(task, scene)};
  if (limit.from_bind) {
    const BindPose& bind_pose = scene.skeletons().bind_pose_of(task.source);
    const Mat3 parent = bind_pose.frame(scene[task.writes[0].node].parent).linear;
    rig.bind = invert(parent).value_or(Mat3(1)) * bind_pose.frame(task.source).linear;
  }
  return rig;
}

bool LookAt::advise_on_rig(const Task& task, SceneCache& cache, Log& log) const {
  Scene& scene = cache.scene();
  if (uses_model_axes(task, scene)) {
    const bool is_turned_at_rest = cache.rest().local(task.source).placement.rotation !=
                                   scene[task.source].local.placement.rotation;
    if (!is_turned_at_rest || keeps_model_axes(task, scene)) return true;
    log.warning("model axes that are read at rest", [&] {
      return task.rule->at.describe(
          fmt::format("no skin gives {} a bind pose, so its model axes are read at rest, and a "
                      "second run would turn it further",
                      scene.label(task.subject)),
          fmt::format("give '{}'", spell_axes(subject_axes(task, scene))));
    });
    return true;
  }
  if ((forward && up) || scene[task.subject].faces_minus_z()) return false;
  try {
    if (!scene.is(task.subject, Kind::joint)) return false;
    warn_of_tilted_bone(task, scene, log);
    return true;
  } catch (const Error&) {
    return false;  // The rule itself reads no skin, so a damaged one must not fail it.
  }
}

void LookAt::warn_of_tilted_bone(const Task& task, Scene& scene, Log& log) const {
  constexpr double most_tilt_rad = pi / 6;
  constexpr double most_roll_rad = pi / 3;
  const ModelAxes used = subject_axes(task, scene);
  const ModelAxes model = scene.skeletons().bind_pose_of(task.subject).axes_in(task.subject);

  // A hinge keeps the bone's tilt, so only its heading about that axis counts.
  const Vec3 axis = hinge ? hinge.local.value_or(model.up) : zero;
  const bool faces_away =
      !forward && differ_around(axis, used.forward, model.forward, most_tilt_rad);
  const bool rolls =
      !up && !hinge && world_up && differ_around(used.forward, used.up, model.up, most_roll_rad);
  if (!faces_away && !rolls) return;
  log.warning("bones whose default axes are not their model's", [&] {
    const char* key = faces_away ? "forward" : "up";
    const Vec3& given = faces_away ? used.forward : used.up;
    return task.rule->at.describe(
        fmt::format("the default {}, {}, of the joint {} is {:.0f}° from its model's, so the bone "
                    "will look twisted",
                    key, axis_text(given), scene.label(task.subject),
                    glm::degrees(angle_between(given, faces_away ? model.forward : model.up))),
        fmt::format("give 'forward: model, up: model', which here are '{}'; to keep the default "
                    "axes, give '{}'",
                    spell_axes(model), spell_axes(used)));
  });
}

}  // namespace gltfaim
