#include <numeric>

#include <fmt/format.h>

#include "core/text.hpp"
#include "modes/look_at/look_at.hpp"
#include "scene/axes.hpp"

namespace gltfaim {
namespace {

std::string world_up_text(const LookAt::WorldUp& up, const Job& job) {
  if (!up.node) return "world " + axis_text(*up.axis);
  const std::string node = job.scene->label(job.task->node_in(LookAt::up_node_role));
  return up.axis ? fmt::format("the {} of {}", axis_text(*up.axis), node) : node;
}

std::string chain_text(std::span<const double> all_shares, const Task& task, const Scene& scene) {
  const std::span<const double> shares = all_shares.last(task.writes.size());
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  const auto share_of = [&](std::size_t i) {
    const double share = total > 0 ? shares[i] / total : i + 1 == shares.size() ? 1 : 0;
    return fmt::format("{} {:.0f}%", scene.label(task.writes[i].node), 100 * share);
  };
  const NodeId above = scene[task.writes[0].node].parent;
  const bool stops_short = shares.size() < all_shares.size() && above != none;
  return listed(shares.size(), share_of) +
         (stops_short ? fmt::format("; {} carries the legs", scene.label(above)) : "");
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
  const bool is_model = uses_model_axes(task, scene);
  const char* reason = forward    ? "as the rule says"
                       : is_model ? "the way that its model faces in the bind pose"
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
    notes.push_back({"up", fmt::format("{}, {}, kept toward {}", axis_text(axes.up),
                                       up         ? "as the rule says"
                                       : is_model ? "the way that its model stands"
                                                  : "by default",
                                       world_up_text(world_up, job))});
  } else {
    notes.push_back({"up", "free, so it makes the smallest turn"});
  }
  if (has_chain()) notes.push_back({"chain", chain_text(chain, task, scene)});
  if (roll_rad != 0) notes.push_back({"roll", angle_text(roll_rad)});
  if (reads_acceleration()) notes.push_back({"bank", "up to " + angle_text(bank_rad)});
  if (offset_world != zero) notes.push_back({"offset", vector_text(offset_world)});
}

}  // namespace gltfaim
