#include "modes/align_normal/align_normal.hpp"

#include <fmt/format.h>

#include "constraint/task_binder.hpp"
#include "core/limits.hpp"
#include "lint/z_up.hpp"
#include "scene/axes.hpp"

namespace gltfaim {
namespace {

/// Warns of an upright prop that came down onto the back of a face, and so was turned over.
void warn_if_hung_under_ground(const Task& task, SceneCache& cache, Log& log) {
  const auto height_of_up = [&](RestPose& pose) {
    pose.freeze(cache.scene()[task.source].parent);
    return normalize(pose.world(task.source).linear * y_axis).y;
  };
  if (height_of_up(cache.rest()) > -0.5 || height_of_up(cache.input()) < 0.7) return;
  const Vec3 pivot = task.constraint().local_pivot(cache.prepare(task), cache.rest(),
                                                   cache.rest().local(task.source));
  const auto height_in = [&](const Pose& pose) { return pose.world(task.source).point(pivot).y; };
  if (height_in(cache.rest()) >= height_in(cache.input()) - 1e-6) return;
  log.warning("props that hang upside down", [&] {
    return task.rule->at.describe(
        fmt::format("{} hangs upside down, since the target's faces under it point down",
                    cache.scene().label(task.source)),
        "to stand it on top, flip the target's normals or make its material double-sided");
  });
}

}  // namespace

void AlignNormal::bind(Task& task, TaskBinder& binder) const {
  const NodeId node = twist && twist->node ? binder.find_one(*twist->node, "twist") : none;
  if (node != none) {
    binder.read({node, twist->toward ? Reads::frame : Reads::origin, twist_node_role});
  }
  if (!feet || !feet->nodes) return;

  const Nodes all = binder.find(*feet->nodes, {.namesakes = true});
  Nodes own = binder.scene().hierarchy().within(task.source, all);
  if (!own.empty() && own[0] == task.source) own = own.subspan(1);
  if (own.empty()) task.status = no_foot_nodes;
  if (own.size() <= limits::feet) return binder.set_landmarks(own);
  const auto describe = [&] {
    return fmt::format("{} would have {} feet, and a source may have at most {}",
                       binder.scene().label(task.source), own.size(), limits::feet);
  };
  binder.refuse(feet->nodes->at, describe, "narrow the selector down, or write 'feet: auto'");
}

/// A light's +z is its back, which faces the sun.
bool AlignNormal::shines_along_guide(const Task& task, const Scene& scene) const {
  const bool is_back = normal.kind == Normal::Kind::axis && normal.axis.z > 0;
  return !is_back && Constraint::shines_along_guide(task, scene);
}

void AlignNormal::prepare(Job& job, SceneCache& cache) const {
  const NodeId source = job.task->source;
  if (pivot.needs_geometry() || normal.kind == Normal::Kind::automatic ||
      normal.kind == Normal::Kind::plane || (feet && feet->is_automatic())) {
    job.geometry = &cache.source_geometry(*job.task);
  }
  if (normal.kind != Normal::Kind::face && job.task->landmarks.empty()) return;
  SourceParts parts{.foot_nodes = find_foot_nodes(*job.task, cache)};
  if (normal.kind == Normal::Kind::face && cache.scene()[source].mesh != none) {
    parts.own_mesh = cache.shapes().own_part(source, cache.input()).mesh;
  }
  job.mode_data = std::move(parts);
}

Solved<AlignNormal::SourceAxes> AlignNormal::source_axes(const Job& job,
                                                         const Transform& local) const {
  using enum Normal::Kind;
  // With feet, `top` and `bottom` are as the source will stand.
  const double up = feet && opposite ? -1 : 1;
  if (normal.kind == automatic && job.task->rule->target.is_sun &&
      (*job.scene)[job.task->source].has_light()) {
    return SourceAxes{-z_axis, job.source_point(pivot, y_axis)};
  }
  if (normal.kind == axis || (normal.kind == automatic && !job.geometry->is_flat())) {
    if (pivot.kind == Point::Kind::face) return no_pivot_face;
    return SourceAxes{normal.axis, job.source_point(pivot, up * normal.axis)};
  }
  std::optional<Plane> found;
  if (normal.kind != face) {
    found = job.geometry->largest_plane(local.stretch(), normal.facing);
  } else if (const Mesh* mesh = std::any_cast<const SourceParts&>(job.mode_data).own_mesh) {
    found = plane_of_face(*mesh, normal.face);
  }
  if (!found) return no_source_face;
  const Vec3 unit = normalize(found->area_normal);
  return SourceAxes{
      unit, pivot.kind == Point::Kind::face ? found->centroid : job.source_point(pivot, up * unit)};
}

Vec3 AlignNormal::local_pivot(const Job& job, const Pose& /*pose*/, const Transform& local) const {
  return source_axes(job, local)->pivot;
}

void AlignNormal::describe(const Job& job, const Pose& /*pose*/, Notes& notes) const {
  const Solved<SourceAxes> axes = source_axes(job, (*job.scene)[job.task->source].local);
  if (!axes) return;
  const char* reason = normal.kind != Normal::Kind::automatic ? "as the rule says"
                       : job.task->own_vector != nullptr && job.task->rule->target.is_sun
                           ? "the way that a light shines"
                       : job.geometry->is_flat() ? "its plane's, as it is flat"
                                                 : "by default, as it is not flat";
  notes.push_back({"normal", axis_text(axes->normal) + ", " + reason});
  if (max_tilt_rad) notes.push_back({"max-tilt", angle_text(*max_tilt_rad)});
  if (!twist) return;
  const std::string node = twist->node ? job.scene->label(job.task->node_in(twist_node_role)) : "";
  const std::string goal = !twist->node    ? "world " + axis_text(*twist->toward)
                           : twist->toward ? "the " + axis_text(*twist->toward) + " of " + node
                                           : node;
  notes.push_back({"twist", axis_text(twist->axis) + " toward " + goal});
}

Explanation AlignNormal::explain(SolveStatus status, const Task& task, Scene& scene) const {
  const auto no_plane = [](const char* owner, const Vec3& facing) -> Explanation {
    return {
        fmt::format("{} has no plane that faces within 45° of its {}", owner, axis_text(facing)),
        "'gltfaim list' shows which local axes face front and up"};
  };
  if (status == no_source_face && normal.facing) return no_plane("it", *normal.facing);
  if (status == no_source_face) {
    return {"it has no face to take its normal from", "give 'normal' as an axis"};
  }
  if (status == no_pivot_face) {
    return {"it is not flat, so 'pivot: face' has no face to take", "add 'normal: {plane: AXIS}'"};
  }
  if (status == no_sole) {
    return {"it has no geometry to find its feet in", "give 'feet' as a list of points"};
  }
  if (status == no_foot_nodes) {
    return {"none of its descendants matches the feet, " + to_string(*feet->nodes)};
  }
  if (status == twist_along_normal) {
    return {"the twist's axis lies along its normal", "give 'normal', or another axis to twist"};
  }
  if (status != SolveStatus::no_surface) return Constraint::explain(status, task, scene);

  const Normal& wanted = surface().normal;
  if (feet) return {"the target has no surface below or above any of its feet"};
  if (wanted.facing) return no_plane("the target", *wanted.facing);
  if (wanted.kind == Normal::Kind::below) {
    return {"the target has no surface below or above it",
            pivot.is_origin() ? "if its origin lies far from its mesh, add 'pivot: bottom'"
                              : "try 'target-normal: nearest'"};
  }
  if (wanted.kind == Normal::Kind::face) {
    return {"the target has no surface at that face: the face is missing or has no area"};
  }
  if (surface().at_centroid && wanted.kind == Normal::Kind::automatic) {
    return {"the target is not flat, so 'contact: center' has no face to take",
            "add 'target-normal: {plane: AXIS}'"};
  }
  return Constraint::explain(status, task, scene);
}

void AlignNormal::advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const {
  const bool stands_on_y = normal.kind == Normal::Kind::automatic ||
                           (normal.kind == Normal::Kind::axis && normal.axis == y_axis);
  if (is_changed && contact == Contact::surface && !feet && !opposite && stands_on_y) {
    warn_if_hung_under_ground(task, cache, log);
  }
  if (!is_changed || normal.kind != Normal::Kind::automatic || !is_z_up_model(task, cache) ||
      cache.source_geometry(task).is_flat()) {
    return;
  }
  warn_of_z_up(
      task, cache, [](const StandingAxes& axes) { return "normal: " + axes.up; }, "normal: +y",
      log);
}

}  // namespace gltfaim
