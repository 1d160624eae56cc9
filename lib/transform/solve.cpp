#include "transform/solve.hpp"

#include "transform/advice.hpp"
#include "transform/bake.hpp"

namespace gltfaim {
namespace {

std::optional<InstanceEdit> instance_edit(NodeId node, Workshop& workshop) {
  const std::vector<Transform>& before = workshop.input().instances(node);
  const std::vector<Transform>& after = workshop.rest().instances(node);
  InstanceEdit edit{node};
  bool is_turned = false;
  bool is_moved = false;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const auto& [translation, rotation] = after[i].placement;
    is_turned |= rotation != before[i].placement.rotation;
    is_moved |= translation != before[i].placement.translation;
    for (int k = 0; k < 4; ++k) edit.rotations.push_back(static_cast<float>(xyzw(rotation)[k]));
    for (int k = 0; k < 3; ++k) edit.translations.push_back(static_cast<float>(translation[k]));
  }
  if (!is_turned) edit.rotations.clear();
  if (!is_moved) edit.translations.clear();
  return is_turned || is_moved ? std::optional(std::move(edit)) : std::nullopt;
}

void collect_rest_edits(Solution& solution, Workshop& workshop) {
  solution.edits.nodes.reserve(solution.outcomes.size());
  for (Outcome& outcome : solution.outcomes) {
    const Placement& before = workshop.scene()[outcome.node].local.placement;
    const Placement after = workshop.rest().local(outcome.node).placement;
    outcome.is_turned = after.rotation != before.rotation;
    outcome.is_moved = after.translation != before.translation;
    if (outcome.is_turned || outcome.is_moved) {
      solution.edits.nodes.push_back({outcome.node, outcome.is_turned, outcome.is_moved, after});
    }
    if (!outcome.has_instances) continue;
    if (std::optional<InstanceEdit> edit = instance_edit(outcome.node, workshop)) {
      outcome.is_turned |= !edit->rotations.empty();
      outcome.is_moved |= !edit->translations.empty();
      solution.edits.instances.push_back(std::move(*edit));
    }
  }
}

}  // namespace

Solution solve_plan(const Plan& plan, Scene& scene, Log& log) {
  const Order order(plan, scene);
  RestPose rest(scene);
  Workshop workshop(plan, scene, rest);
  Solution solution;
  Ledger ledger(plan, scene, solution.outcomes, log);

  const Starts starts = solve_rest_pose(order, workshop, ledger);
  collect_rest_edits(solution, workshop);
  if (log.error_count() == 0) solution.edits.clips = bake_clips(order, starts, workshop, ledger);
  warn_of_surprises(plan, workshop, ledger, log);
  return solution;
}

}  // namespace gltfaim
