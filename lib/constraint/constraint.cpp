#include "constraint/constraint.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "constraint/layer.hpp"
#include "constraint/scene_cache.hpp"
#include "rules/key_checker.hpp"

namespace gltfaim {
namespace {

NodeId skeleton_root(Scene& scene, NodeId skinned) {
  const Nodes joints = scene.joints(scene[skinned].skin);
  if (joints.empty()) return skinned;
  return std::ranges::min(joints, {}, [&](NodeId joint) { return scene.hierarchy().rank(joint); });
}

}  // namespace

void Constraint::check(const KeyChecker& keys) const {
  keys.refuse_if(limit.form == Limit::Form::about_hinge && !has_hinge(), "limit",
                 "a limit of [min, max] needs a hinge", "or give one number: the largest turn");
  keys.refuse_if(pivot.kind == Point::Kind::face && !has_face(), "pivot",
                 "'pivot: face' is for align-normal", "give center, top, bottom or [x, y, z]");
  keys.refuse_if(limit.from_bind && !limits_from_bind(), "limit",
                 "a limit from the bind pose is for look-at and turn-toward");
  keys.refuse_if(
      pick == Pick::joined && keys.is_own("pick") && !query.point.needs_geometry(), "pick",
      "'pick: joined' takes a point of the box around the targets",
      query.surface ? "surfaces are joined without it" : "add 'at: center', top or bottom");
  keys.refuse_if(instances.value_or(false) && !writes_rest(), "instances",
                 "instances turn only at rest, since glTF cannot animate them",
                 "write 'bake: none'");
  keys.refuse_if(travels && !bakes(), "target", "travel needs 'bake', since it is read from a clip",
                 "add 'bake: all', or name the clips");
  keys.refuse_if(keys.is_own("into") && !bakes(), "into",
                 "'into' needs 'bake', which says what clips to copy", "add 'bake: all'");
  keys.idle_if(!travels, "reverse", "unless the target is {travel: ...}");
  for (const char* key : {"max-error", "ease"}) {
    keys.idle_if(!bakes() && own_clip() == nullptr, key, "when nothing is baked");
  }
}

bool Constraint::compounds() const {
  return !rest && (weight < 1 || weight_over_time || limit.form != Limit::Form::unlimited ||
                   (ease_s > 0 && bakes()));
}

bool Constraint::shines_along_guide(const Task& task, const Scene& scene) const {
  const NodeId wrapped = scene.wrapped_by(task.subject);
  return scene[wrapped == none ? task.subject : wrapped].has_light();
}

void Constraint::prepare(Job& job, SceneCache& cache) const {
  if (pivot.needs_geometry()) job.geometry = &cache.source_geometry(*job.task);
}

Vec3 Constraint::local_pivot(const Job& job, const Pose& /*pose*/,
                             const Transform& /*local*/) const {
  return job.source_point(pivot, y_axis);
}

Quat Constraint::rest_rotation(const SolveInput& /*input*/, const SolveResult& result) const {
  return result.rotation;
}

std::unique_ptr<Motion> Constraint::filter(Layer& /*layer*/, double /*tolerance_rad*/) const {
  return nullptr;
}

double Constraint::sampling_step_s(const Job& job) const {
  // A facet or a nearer target may last for a moment only, and leave no trace on either side.
  constexpr double facet_step_s = 0.002;
  // Heights do not jump from face to face, and this step meets a bump of 1/60 s well up its side.
  constexpr double height_step_s = 1.0 / 96;
  if (query.surface && query.surface->reads_heights) return height_step_s;
  if (job.targets.is_abrupt()) return facet_step_s;
  return job.targets.has_kinks() ? smooth_step_s / 2 : smooth_step_s;
}

Explanation Constraint::explain(SolveStatus status, const Task& task, Scene& scene) const {
  switch (status) {
    case SolveStatus::on_target:
      return {"it is on top of its target", "aim at another point with 'at' or 'offset'"};
    case SolveStatus::carries_target:
      return {"it carries its target, or its world-up node, with it as it turns",
              "choose a node that is not its descendant"};
    case SolveStatus::zero_scale:
      return {"it, an ancestor or its target has a scale of zero"};
    case SolveStatus::no_geometry:
      return {query.point.kind == Point::Kind::nearest
                  ? "the target has no surface to find the nearest point of"
                  : "the targets have no geometry to join",
              "name nodes with meshes, or aim at their origins"};
    case SolveStatus::no_surface:
      return {"the target has no surface to take a normal or a contact from"};
    case SolveStatus::faces_down:
      return {"the target's faces below and above it all point down",
              "flip the target's normals, or make its material double-sided"};
    case SolveStatus::no_travel:
      return {"travel is read from a clip, so the rest pose is left alone"};
    case SolveStatus::single_root:
      return {"it is the root of a GODOT_single_root file, which may have no transform",
              "turn its children"};
    case SolveStatus::no_model_root:
      return {std::string(scene.model_root().obstacle)};
    case SolveStatus::skinned:
      return {"it is a skinned mesh, whose transform viewers ignore",
              fmt::format("turn the skeleton's root, {}",
                          scene.label(skeleton_root(scene, task.source)))};
    default:
      return {"its coordinates are too large or too small to compute with"};
  }
}

}  // namespace gltfaim
