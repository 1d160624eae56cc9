#include "transform/advice.hpp"

#include <fmt/format.h>

#include "scene/axes.hpp"

namespace gltfaim {
namespace {

bool takes_y_as_up(const Task& task, Workshop& workshop) {
  const Settings& settings = task.settings();
  if (task.eye != none || task.turns_instances ||
      workshop.scene()[task.source].has_camera_or_light())
    return false;
  if (!settings.aims()) return settings.alignment.normal.kind == Normal::Kind::automatic;
  const Aiming& aiming = settings.aiming;
  if (!aiming.forward) return !aiming.up;
  const bool keeps_upright = !aiming.hinge && (aiming.world_up.axis || aiming.world_up.node);
  return keeps_upright && !aiming.up && !are_parallel(*aiming.forward, y_axis) &&
         !are_parallel(*aiming.forward, z_axis);
}

void warn_if_z_up(const Task& task, Workshop& workshop, Log& log) {
  constexpr double sine_of_one_degree = 0.0175;
  const Node& node = workshop.scene()[task.source];
  workshop.input().freeze(node.parent);
  const Vec3 z_world = workshop.input().world(node.parent).linear *
                       (node.local.placement.rotation * (node.local.stretch() * z_axis));
  const Vec3 level = across(z_world, y_axis);
  if (dot(level, level) >= sine_of_one_degree * sine_of_one_degree * dot(z_world, z_world)) return;
  if (!task.settings().aims() && workshop.prepare(task).geometry->is_flat()) return;

  log.warning("Z-up models that will tip over", [&] {
    const auto [forward, up] = standing_axes(workshop.input().world(task.source).linear);
    const std::string axes =
        task.settings().aims() ? fmt::format("forward: {}, up: {}", forward, up) : "normal: " + up;
    return task.rule->at.describe(
        fmt::format("{} stands on its local z (Z-up), so the default axes will tip it over",
                    workshop.scene().label(task.source)),
        fmt::format("to keep it upright, give '{}'; to tip it, give '{}'", axes,
                    task.settings().aims() ? "forward: +z" : "normal: +y"));
  });
}

void warn_if_distorted(const Task& task, NodeId camera, Workshop& workshop, Log& log) {
  const NodeId parent = workshop.scene()[camera].parent;
  workshop.rest().freeze(parent);
  const Mat3 to_world = workshop.rest().world(parent).linear;
  const bool is_mirrored = handedness(to_world) < 0;
  if (!is_mirrored && distortion(to_world) < 1 + 1e-4) return;
  log.warning("cameras under a stretch or a mirror", [&] {
    const char* state = is_mirrored ? "mirrored" : "stretched";
    return task.rule->at.describe(
        fmt::format("the camera {} has a {} ancestor, and viewers differ on {} cameras",
                    workshop.scene().label(camera), state, state),
        "its axes are aimed exactly; give its ancestors a uniform, positive scale to be safe");
  });
}

}  // namespace

void warn_of_surprises(const Plan& plan, Workshop& workshop, Ledger& ledger, Log& log) {
  for (const Task& task : plan.tasks) {
    const Outcome& outcome = ledger[task.source];
    if (ledger.has_missed(task)) continue;
    if (workshop.scene()[task.subject()].camera != none && outcome.rule == task.rule)
      warn_if_distorted(task, task.subject(), workshop, log);
    if (outcome.is_changed() && takes_y_as_up(task, workshop)) warn_if_z_up(task, workshop, log);
  }
}

}  // namespace gltfaim
