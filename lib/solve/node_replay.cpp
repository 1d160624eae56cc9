#include "solve/node_replay.hpp"

#include <algorithm>
#include <unordered_set>

#include "math/rotation.hpp"

namespace gltfaim {

RestStacks rest_stacks(const Plan& plan, FunctionRef<bool(NodeId)> wanted) {
  RestStacks stacks;
  std::unordered_set<NodeId> left_out;
  for (const Task& task : plan.tasks) {
    if (task.status != SolveStatus::solved || !task.constraint().writes_rest()) continue;
    for (const Write& write : task.writes) {
      if (!write.changes() || !wanted(write.node)) continue;
      stacks[write.node].push_back(&task);
      if (task.is_limb() || task.turns_instances) left_out.insert(write.node);
    }
  }
  for (const NodeId node : left_out) stacks.erase(node);
  return stacks;
}

NodeReplay::NodeReplay(Tasks tasks, SceneCache& cache)
    : pose_(cache.rest()), local_(pose_.local(tasks[0]->source)) {
  for (const Task* task : tasks) jobs_.push_back(cache.prepare(*task));
  parent_ = pose_.world(cache.scene()[tasks[0]->source].parent);
}

Placement NodeReplay::result_of(const Placement& start) const {
  Placement placement = start;
  for (const Job& job : jobs_) {
    const Constraint& constraint = job.task->constraint();
    const SolveInput input(parent_, local_.at(placement), constraint);
    const std::unique_ptr<Solver> solver = constraint.make_solver(job, pose_);
    solver->start_from(input);
    const Solved<SolveResult>& result = solver->solve();
    if (result) placement = result->placement(constraint.rest_rotation(input, *result));
  }
  return placement;
}

bool NodeReplay::are_alike(const Placement& a, const Placement& b) const {
  constexpr double alike_rad = glm::radians(1e-3);
  constexpr double alike_distance = 1e-5;
  return angle_between(a.rotation, b.rotation) <= alike_rad &&
         length(parent_.linear * (a.translation - b.translation)) <=
             alike_distance + 1e-12 * largest_part(parent_.point(a.translation));
}

std::optional<Vec3> NodeReplay::origin_for(const Placement& result) const {
  constexpr int most_steps = 40;
  Vec3 origin = result.translation;
  for (int step = 0; step < most_steps; ++step) {
    const Placement found = result_of({origin, result.rotation});
    const Vec3 excess = found.translation - result.translation;
    if (largest_part(excess) <= 1e-9 * (1 + largest_part(origin))) {
      return are_alike(found, result) ? std::optional(origin) : std::nullopt;
    }
    origin -= excess;
  }
  return std::nullopt;
}

bool NodeReplay::has_several_pivots(Tasks tasks) {
  return std::ranges::any_of(tasks, [&](const Task* task) {
    return task->constraint().pivot != tasks[0]->constraint().pivot;
  });
}

}  // namespace gltfaim
