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
  keys.refuse_if(instances.value_or(false) && !writes_rest(), "instances",
                 "instances turn only at rest, since glTF cannot animate them",
                 "write 'bake: none'");
  keys.idle_if(!bakes() && own_clip() == nullptr, "max-error", "when nothing is baked");
}

bool Constraint::compounds() const {
  return !rest && (weight < 1 || limit.form != Limit::Form::unlimited);
}

bool names_clip(std::string_view typed, std::string_view clip, std::optional<std::size_t> index) {
  return typed == clip ||
         (index && typed.starts_with('#') && typed.substr(1) == std::to_string(*index));
}

bool Constraint::is_solved_in(std::string_view clip, std::optional<std::size_t> index) const {
  if (const std::string* own = own_clip()) return *own == clip;
  return bake.kind == Bake::Kind::all ||
         std::ranges::any_of(bake.clips, [&](const Bake::Name& name) {
           return names_clip(name.text, clip, index);
         });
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

Explanation Constraint::explain(SolveStatus status, const Task& task, Scene& scene) const {
  switch (status) {
    case SolveStatus::on_target:
      return {"it is on top of its target", "aim at another point with 'at' or 'offset'"};
    case SolveStatus::carries_target:
      return {"it carries its target, or its world-up node, with it as it turns",
              "choose a node that is not its descendant"};
    case SolveStatus::zero_scale:
      return {"it, an ancestor or its target has a scale of zero"};
    case SolveStatus::no_surface:
      return {"the target has no surface to take a normal or a contact from"};
    case SolveStatus::faces_down:
      return {"the target's faces below and above it all point down",
              "flip the target's normals, or make its material double-sided"};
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
