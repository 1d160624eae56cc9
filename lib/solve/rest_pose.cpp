#include "solve/rest_pose.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "solve/node_replay.hpp"
#include "solve/rest_step.hpp"

namespace gltfaim {
namespace {

// These are enough to share among threads, and few enough to stay in cache.
constexpr std::size_t steps_per_batch = 2048;
constexpr std::size_t steps_per_thread = 64;

RestStacks stacks_with_several_pivots(const Plan& plan) {
  const auto has_other_pivot = [&](const Constraint& rule) {
    return rule.pivot != plan.tasks[0].constraint().pivot;
  };
  if (!plan.has(has_other_pivot)) return {};
  std::unordered_set<NodeId> with_pivot;
  for (const Task& task : plan.tasks) {
    if (!task.constraint().pivot.is_origin()) with_pivot.insert(task.source);
  }
  RestStacks stacks = rest_stacks(plan, [&](NodeId node) { return with_pivot.contains(node); });
  std::erase_if(stacks, [](const auto& entry) {
    return !NodeReplay::has_several_pivots(entry.second) ||
           std::ranges::any_of(entry.second, &Task::compounds);
  });
  return stacks;
}

class RestPass {
 public:
  RestPass(SceneCache& cache, ResultLog& results)
      : cache_(cache),
        rest_(cache.rest()),
        results_(results),
        creeping_(stacks_with_several_pivots(cache.plan())) {}

  void solve(Tasks batch) {
    jobs_.clear();
    first_steps_.assign({0});
    for (const Task* task : batch) {
      if (task->status != SolveStatus::solved) {
        results_.add_miss(*task, task->status);
      } else if (task->turns_instances) {
        solve_instances(cache_.prepare(*task));
      } else {
        prepare(*task);
      }
    }

    steps_.resize(first_steps_.back());
    const auto steps_of = [&](std::size_t i) {
      return std::span(steps_).subspan(first_steps_[i], first_steps_[i + 1] - first_steps_[i]);
    };
    parallel_for(jobs_.size(), steps_per_thread,
                 [&](std::size_t i) { solve_steps(jobs_[i], rest_, steps_of(i)); });
    for (std::size_t i = 0; i < jobs_.size(); ++i) commit(*jobs_[i].task, steps_of(i));
  }

  StartPoses starts;

 private:
  void prepare(const Task& task) {
    const Constraint& constraint = task.constraint();
    if (constraint.bakes() || constraint.own_clip() != nullptr) {
      std::vector<Placement>& found = starts[&task];
      for (const Write& write : task.writes) found.push_back(rest_.local(write.node).placement);
    }
    if (!constraint.writes_rest()) return;
    jobs_.push_back(cache_.prepare(task));
    first_steps_.push_back(first_steps_.back() + task.writes.size());
  }

  void commit(const Task& task, std::span<const RestStep> steps) {
    if (steps[0].status != SolveStatus::solved) return results_.add_miss(task, steps[0].status);
    if (task.constraint().bakes()) results_.add_solved(task);
    for (std::size_t place = 0; place < steps.size(); ++place) {
      const Write& write = task.writes[place];
      if (!write.changes()) continue;
      rest_.place(write.node, steps[place].placement);
      Outcome& outcome = results_[write.node];
      outcome.rotation = steps[place].placement.rotation;
      // Only the net change counts, and a step measures that.
      if (!outcome.has_instances) outcome.turned_rad = outcome.distance = outcome.residual_rad = 0;
      record(steps[place], outcome);
    }
    const auto stack = creeping_.find(task.source);
    if (stack != creeping_.end() && stack->second.back() == &task) keep_if_right(stack->second);
  }

  /// Leaves a node as the file has it, if that is a result of its tasks.
  void keep_if_right(Tasks stack) {
    const NodeId node = stack[0]->source;
    const Placement& in_file = cache_.scene()[node].local.placement;
    const std::optional<Vec3> origin = NodeReplay(stack, cache_).origin_for(in_file);
    if (!origin) return;
    rest_.place(node, in_file);
    Outcome& outcome = results_[node];
    outcome.rotation = in_file.rotation;
    outcome.turned_rad = outcome.distance = 0;
    if (const auto start = starts.find(stack[0]); start != starts.end()) {
      start->second[0].translation = *origin;
    }
  }

  static void record(const RestStep& step, Outcome& outcome) {
    outcome.is_limited |= step.is_limited;
    keep_worst(outcome.footing, step.footing);
    outcome.turned_rad = std::max(outcome.turned_rad, step.turned_rad);
    outcome.distance = std::max(outcome.distance, step.distance);
    outcome.residual_rad = std::max(outcome.residual_rad, step.residual_rad);
  }

  void solve_instances(const Job& job) {
    constexpr double float_rounding = 3e-7;
    const Task& task = *job.task;
    const Affine parent = rest_.world(task.source);
    const std::vector<Transform>& input = cache_.input().instances(task.source);
    std::vector<Transform>& instances = rest_.instances(task.source);
    Outcome& outcome = results_[task.source];
    outcome.has_instances = true;

    for (std::size_t first = 0; first < instances.size(); first += steps_per_batch) {
      steps_.resize(std::min(steps_per_batch, instances.size() - first));
      parallel_for(steps_.size(), steps_per_thread, [&](std::size_t i) {
        const SolveInput found(parent, instances[first + i], task.constraint());
        steps_[i] = solve_step(job, rest_, found, input[first + i].placement, float_rounding);
      });
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        if (steps_[i].status == SolveStatus::solved) {
          instances[first + i].placement = steps_[i].placement;
          record(steps_[i], outcome);
        } else {
          results_.add_miss(task, steps_[i].status, fmt::format(", instance {}", first + i));
        }
      }
    }
  }

  SceneCache& cache_;
  RestPose& rest_;
  ResultLog& results_;
  RestStacks creeping_;
  std::vector<Job> jobs_;
  std::vector<std::size_t> first_steps_;  // Each job has its steps from here to the next entry.
  std::vector<RestStep> steps_;
};

std::optional<InstanceEdit> instance_edit(NodeId node, SceneCache& cache) {
  const std::vector<Transform>& before = cache.input().instances(node);
  const std::vector<Transform>& after = cache.rest().instances(node);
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

}  // namespace

StartPoses solve_rest_pose(const Schedule& schedule, SceneCache& cache, ResultLog& results) {
  RestPass pass(cache, results);
  schedule.for_each_batch(steps_per_batch, [&](Tasks batch) { pass.solve(batch); });
  return std::move(pass.starts);
}

void collect_rest_edits(Solution& solution, SceneCache& cache) {
  solution.edits.nodes.reserve(solution.outcomes.size());
  for (Outcome& outcome : solution.outcomes) {
    const Placement& before = cache.scene()[outcome.node].local.placement;
    const Placement after = cache.rest().local(outcome.node).placement;
    outcome.is_turned_at_rest = after.rotation != before.rotation;
    outcome.is_moved_at_rest = after.translation != before.translation;
    if (outcome.is_turned_at_rest || outcome.is_moved_at_rest) {
      solution.edits.nodes.push_back(
          {outcome.node, outcome.is_turned_at_rest, outcome.is_moved_at_rest, after});
    }
    if (!outcome.has_instances) continue;
    if (std::optional<InstanceEdit> edit = instance_edit(outcome.node, cache)) {
      outcome.is_turned_at_rest |= !edit->rotations.empty();
      outcome.is_moved_at_rest |= !edit->translations.empty();
      solution.edits.instances.push_back(std::move(*edit));
    }
  }
}

}  // namespace gltfaim
