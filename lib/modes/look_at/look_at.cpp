#include "modes/look_at/look_at.hpp"

#include <fmt/format.h>

#include "constraint/task_binder.hpp"
#include "lint/z_up.hpp"

namespace gltfaim {

void LookAt::bind(Task& task, TaskBinder& binder) const {
  if (eye_node) bind_eye(task, binder);
  const NodeId wrapped = binder.scene().wrapped_by(task.subject);
  if (wrapped != none && !forward && !forward_is_model && !eye) task.subject = wrapped;
  bind_rig(task, binder);

  const NodeId up_node = world_up.node ? binder.find_one(*world_up.node, "world-up") : none;
  if (up_node != none)
    binder.read({up_node, world_up.axis ? Reads::frame : Reads::origin, up_node_role});
}

void LookAt::bind_eye(Task& task, TaskBinder& binder) const {
  const Scene& scene = binder.scene();
  const Nodes all = binder.find(*eye_node, {.namesakes = true, .wrapped_nodes = true});
  Nodes own = scene.hierarchy().within(task.source, all);
  if (!own.empty() && own[0] == task.source) own = own.subspan(1);
  if (own.size() == 2 && scene.wrapped_by(own[0]) == own[1]) own = own.first(1);
  if (own.size() == 1) task.subject = own[0];
  if (own.size() == 1 || all.empty()) return;
  const auto describe = [&] {
    return fmt::format("the eye must be one descendant of {}, and {} matches {} of them",
                       scene.label(task.source), to_string(*eye_node), own.size());
  };
  binder.refuse(eye_node->at, describe, {});
}

void LookAt::prepare(Job& job, SceneCache& cache) const {
  if (pivot.needs_geometry() || (eye && eye->needs_geometry())) {
    job.geometry = &cache.source_geometry(*job.task);
  }
  if (const std::optional<Rig> rig = read_rig(*job.task, cache.scene())) job.mode_data = *rig;
}

ModelAxes LookAt::given_axes(const Vec3& default_forward) const {
  const Vec3 ahead = forward.value_or(default_forward);
  return {ahead, up.value_or(are_parallel(ahead, y_axis) ? z_axis : y_axis)};
}

LookAt::AimAxes LookAt::aim_axes(const Job& job, const Pose& pose) const {
  const Task& task = *job.task;
  const Scene& scene = *job.scene;
  const Rig* rig = std::any_cast<Rig>(&job.mode_data);
  const ModelAxes own = rig != nullptr
                            ? rig->axes
                            : given_axes(scene[task.subject].faces_minus_z() ? -z_axis : z_axis);
  AimAxes axes{own.forward, own.up};
  for (NodeId node = task.subject; node != task.source; node = scene[node].parent) {
    const Affine local = pose.input_local(node).affine();
    axes = {local.linear * axes.forward, local.linear * axes.up, local.point(axes.origin)};
  }
  return axes;
}

Vec3 LookAt::local_pivot(const Job& job, const Pose& pose, const Transform& /*local*/) const {
  return job.source_point(pivot, aim_axes(job, pose).up);
}

bool LookAt::magnifies_errors(const Task& task) const {
  return moves() || hinge || (!world_up && (eye || task.subject != task.source));
}

Explanation LookAt::explain(SolveStatus status, const Task& task, Scene& scene) const {
  if (status == SolveStatus::out_of_reach) {
    return {"the target is too near the pivot for the eye's line of sight to reach it"};
  }
  if (status == SolveStatus::carries_target && task.is_limb()) {
    return {fmt::format("its chain reaches up to {}, which carries the target or the world-up node",
                        scene.label(task.writes[0].node)),
            "shorten 'chain', or choose a node outside it"};
  }
  if (status != SolveStatus::hinge_along_sight) return Constraint::explain(status, task, scene);

  const char* cause = "its hinge lies along the line of sight";
  const StandingAxes axes = standing_axes(RestPose(scene).world(task.source).linear);
  if (!forward && task.subject == task.source && axes.up.ends_with('z')) {
    return {cause, fmt::format("it stands on its local z, so give 'forward: {}, up: {}'",
                               axes.forward, axes.up)};
  }
  return {cause,
          hinge.local
              ? "'hinge' is an axis of the node itself; for the world's vertical, write 'hinge: up'"
              : "check 'forward' and the target"};
}

bool LookAt::takes_y_as_up() const {
  if (!forward) return !up;
  return !hinge && world_up && !up && !are_parallel(*forward, y_axis) &&
         !are_parallel(*forward, z_axis);
}

void LookAt::advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const {
  if (advise_on_rig(task, cache, log)) return;
  if (!is_changed || !takes_y_as_up() || !is_z_up_model(task, cache)) return;
  const auto upright = [](const StandingAxes& axes) {
    return fmt::format("forward: {}, up: {}", axes.forward, axes.up);
  };
  warn_of_z_up(task, cache, upright, "forward: +z", log);
}

}  // namespace gltfaim
