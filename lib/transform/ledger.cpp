#include "transform/ledger.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/axes.hpp"
#include "scene/pose.hpp"

namespace gltfaim {
namespace {

struct Explanation {
  std::string cause;
  std::string remedy{};
};

NodeId skeleton_root(Scene& scene, NodeId skinned) {
  const Nodes joints = scene.joints(scene[skinned].skin);
  if (joints.empty()) return skinned;
  return std::ranges::min(joints, {}, [&](NodeId joint) { return scene.hierarchy().rank(joint); });
}

std::string axes_advice(const Task& task, Scene& scene) {
  const StandingAxes axes = standing_axes(RestPose(scene).world(task.source).linear);
  if (!task.settings().aiming.forward && task.eye == none && axes.up.ends_with('z')) {
    return fmt::format("it stands on its local z, so give 'forward: {}, up: {}'", axes.forward,
                       axes.up);
  }
  return task.settings().aiming.hinge.local
             ? "'hinge' is an axis of the node itself; for the world's vertical, write 'hinge: up'"
             : "check 'forward' and the target";
}

Explanation explain(SolveStatus miss, const Task& task, Scene& scene) {
  switch (miss) {
    case SolveStatus::on_target:
      return {"it is on top of its target", "aim at another point with 'at' or 'offset'"};
    case SolveStatus::carries_target:
      return {"it carries its target, or its world-up node, with it as it turns",
              "choose a node that is not its descendant"};
    case SolveStatus::zero_scale:
      return {"it, an ancestor or its target has a scale of zero"};
    case SolveStatus::out_of_reach:
      return {"the target is too near the pivot for the eye's line of sight to reach it"};
    case SolveStatus::hinge_along_sight:
      return {"its hinge lies along the line of sight", axes_advice(task, scene)};
    case SolveStatus::no_surface:
      switch (task.settings().alignment.target_normal.kind) {
        case Normal::Kind::below:
          return {"the target has no surface below or above it",
                  task.settings().pivot.is_origin()
                      ? "if its origin lies far from its mesh, add 'pivot: bottom'"
                      : "try 'target-normal: nearest'"};
        case Normal::Kind::face:
          return {"the target has no surface at that face: the face is missing or has no area"};
        default:
          return {"the target has no surface to take a normal or a contact from"};
      }
    case SolveStatus::no_source_face:
      return {"it has no face to take its normal from", "give 'normal' as an axis"};
    case SolveStatus::single_root:
      return {"it is the root of a GODOT_single_root file, which may have no transform",
              "turn its children"};
    case SolveStatus::skinned:
      return {"it is a skinned mesh, whose transform viewers ignore",
              fmt::format("turn the skeleton's root, {}",
                          scene.label(skeleton_root(scene, task.source)))};
    default:
      return {"its coordinates are too large or too small to compute with"};
  }
}

}  // namespace

Ledger::Ledger(const Plan& plan, Scene& scene, std::vector<Outcome>& outcomes, Log& log)
    : scene_(scene), log_(log), slots_(scene.size(), none), outcomes_(outcomes) {
  for (std::uint32_t i = 0; i < plan.tasks.size(); ++i) slots_[plan.tasks[i].source] = i;
  outcomes_.reserve(std::min(plan.tasks.size(), scene.size()));
  for (NodeId node = 0; node < slots_.size(); ++node) {
    if (slots_[node] == none) continue;
    const Task& last =
        plan.tasks[std::exchange(slots_[node], static_cast<std::uint32_t>(outcomes_.size()))];
    outcomes_.push_back(
        {.node = node, .rule = last.rule, .rotation = scene[node].local.placement.rotation});
  }
}

void Ledger::add_miss(const Task& task, SolveStatus miss, const std::string& circumstance) {
  (*this)[task.source].is_skipped = true;
  missed_.insert(&task);
  const bool skips = task.settings().skips_misses;
  const auto describe = [&] {
    auto [cause, remedy] = explain(miss, task, scene_);
    if (!skips)
      remedy += remedy.empty() ? "'on-miss: skip' leaves it as it is" : "; or add 'on-miss: skip'";
    const char* verb = task.settings().aims() ? "cannot aim" : "cannot align";
    return task.rule->at.describe(fmt::format("{} {}{}: {}", skips ? "skipped" : verb,
                                              scene_.label(task.source), circumstance, cause),
                                  remedy);
  };
  skips ? log_.warning("skipped sources", describe)
        : log_.error("sources with no solution", describe);
}

void Ledger::add_gap(const Task& task, const std::string& clip, double duration_s) {
  log_.warning("sources that stand still for want of a solution", [&] {
    return task.rule->at.describe(
        fmt::format("{} has no solution for {:.3g} s of the clip '{}', and stands still meanwhile",
                    scene_.label(task.source), duration_s, clip),
        task.settings().aims() ? "" : "check that the surface reaches as far as it travels");
  });
}

}  // namespace gltfaim
