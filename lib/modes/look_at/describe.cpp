#include <fmt/format.h>

#include "modes/look_at/look_at.hpp"
#include "scene/axes.hpp"

namespace gltfaim {
namespace {

std::string world_up_text(const LookAt::WorldUp& up, const Job& job) {
  if (!up.node) return "world " + axis_text(*up.axis);
  const std::string node = job.scene->label(job.task->node_in(LookAt::up_node_role));
  return up.axis ? fmt::format("the {} of {}", axis_text(*up.axis), node) : node;
}

}  // namespace

void LookAt::describe(const Job& job, const Pose& pose, Notes& notes) const {
  const Task& task = *job.task;
  const Scene& scene = *job.scene;
  const AimAxes axes = aim_axes(job, pose);
  const bool has_inner_eye = task.subject != task.source;
  if (has_inner_eye) {
    notes.push_back({"eye", fmt::format("{}, {}", scene.label(task.subject),
                                        eye_node ? "as the rule says" : "which it wraps")});
  }
  const char* reason = forward ? "as the rule says"
                       : scene[task.subject].has_camera_or_light()
                           ? "the way that a camera or a light faces"
                           : "the default for its kind of node";
  notes.push_back(
      {"forward", fmt::format("{}{}, {}", axis_text(axes.forward),
                              has_inner_eye ? " in the source's own axes" : "", reason)});
  if (hinge) {
    const bool is_local = hinge.local || !world_up;
    notes.push_back(
        {"hinge", fmt::format("it turns only about {}",
                              is_local ? "its own " + axis_text(hinge.local.value_or(y_axis))
                                       : world_up_text(world_up, job))});
  } else if (world_up) {
    notes.push_back(
        {"up", fmt::format("{}, {}, kept toward {}", axis_text(axes.up),
                           up ? "as the rule says" : "by default", world_up_text(world_up, job))});
  } else {
    notes.push_back({"up", "free, so it makes the smallest turn"});
  }
  if (roll_rad != 0) notes.push_back({"roll", angle_text(roll_rad)});
  if (offset_world != zero) notes.push_back({"offset", vector_text(offset_world)});
}

}  // namespace gltfaim
