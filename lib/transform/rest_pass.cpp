#include "transform/rest_pass.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "math/rotation.hpp"

namespace gltfaim {
namespace {

// Enough to share among threads, and few enough to stay in cache.
constexpr std::size_t steps_per_batch = 2048;
constexpr std::size_t steps_per_thread = 64;

/// What one task does to a node or an instance. Changes are measured from the file's values.
struct Step {
  SolveStatus status = SolveStatus::solved;
  bool is_limited = false;
  Placement placement{};
  double turned_rad = 0;
  double distance = 0;
  double residual_rad = 0;
};

Quat rotation_reached(const Settings& settings, const Stance& stance, const Goal& goal) {
  if (settings.mode != Mode::turn_toward) return goal.rotation;
  const std::array start_s{0.0};
  const auto heading = [&](double) { return std::optional(Heading{goal.rotation, goal.limit}); };
  const Course course{stance.rest, start_s, settings.turning.duration_s};
  return steer(settings.turning.steering, course, heading).back().placement.rotation;
}

/// `rounding` is the relative error with which the result will be stored.
Step take_step(const Job& job, const Pose& pose, const Stance& stance, const Placement& input,
               double rounding) {
  // A fifth of the promised 0.001 degrees, and a hundredth of the default for `check --distance`.
  constexpr double right_rad = glm::radians(2e-4);
  constexpr double right_distance = 1e-6;

  Solver solver(job, pose, stance);
  const Solved<Goal>& goal = solver.solve();
  if (!goal) return {goal.status};
  const auto residual = [&](const Quat& rotation) {
    return goal->sight.error(stance.parent * stance.local.at(goal->placement(rotation)).affine());
  };
  const Settings& settings = job.task->settings();
  const Mat3& to_world = stance.parent.linear;

  Quat rotation = rotation_reached(settings, stance, *goal);
  Step step{.is_limited = goal->is_limited,
            .turned_rad = angle_between(input.rotation, rotation),
            .residual_rad = residual(rotation)};
  if (step.turned_rad <= right_rad + rounding &&
      step.turned_rad <= right_rad / distortion(to_world) + rounding) {
    // An eye that is close to its target magnifies the error.
    const double left_rad = residual(input.rotation);
    if (step.turned_rad <= rounding || left_rad <= step.residual_rad + 2 * right_rad) {
      rotation = input.rotation;
      step = {.is_limited = goal->is_limited, .residual_rad = left_rad};
    }
  }

  step.placement = {
      settings.moves() ? goal->placement(rotation).translation : stance.local.placement.translation,
      rotation};
  if (step.placement.translation == input.translation) return step;
  const double gain = largest_gain(to_world);
  const double noise = rounding * gain * (largest_part(input.translation) + length(goal->arm)) +
                       1e-14 * largest_part(stance.parent.origin);
  const double distance = length(to_world * (step.placement.translation - input.translation));
  if (distance > right_distance * std::min(1.0, gain) + noise) {
    step.distance = distance;
  } else {
    step.placement.translation = input.translation;
  }
  return step;
}

class RestPass {
 public:
  RestPass(Workshop& workshop, Ledger& ledger)
      : workshop_(workshop), scene_(workshop.scene()), rest_(workshop.rest()), ledger_(ledger) {}

  void solve(Tasks batch) {
    jobs_.clear();
    for (const Task* task : batch) {
      const Settings& settings = task->settings();
      if (task->status != SolveStatus::solved) {
        ledger_.add_miss(*task, task->status);
      } else if (task->turns_instances) {
        solve_instances(workshop_.prepare(*task));
      } else {
        if (settings.bakes() || settings.has_own_clip())
          starts.emplace(task, rest_.local(task->source).placement);
        if (settings.writes_rest()) jobs_.push_back(workshop_.prepare(*task));
      }
    }

    steps_.resize(jobs_.size());
    parallel_for(jobs_.size(), steps_per_thread, [&](std::size_t i) {
      const Task& task = *jobs_[i].task;
      const Node& node = scene_[task.source];
      const Stance stance(rest_.world(node.parent), rest_.local(task.source), task.settings());
      steps_[i] = take_step(jobs_[i], rest_, stance, node.local.placement, 1e-13);
    });
    for (std::size_t i = 0; i < jobs_.size(); ++i) commit(*jobs_[i].task, steps_[i]);
  }

  Starts starts;

 private:
  void commit(const Task& task, const Step& step) {
    if (step.status != SolveStatus::solved) return ledger_.add_miss(task, step.status);
    rest_.place(task.source, step.placement);
    Outcome& outcome = ledger_[task.source];
    outcome.rotation = step.placement.rotation;
    // Only the net change counts, and a step measures that.
    if (!outcome.has_instances) outcome.turned_rad = outcome.distance = outcome.residual_rad = 0;
    record(step, outcome);
  }

  static void record(const Step& step, Outcome& outcome) {
    outcome.is_limited |= step.is_limited;
    outcome.turned_rad = std::max(outcome.turned_rad, step.turned_rad);
    outcome.distance = std::max(outcome.distance, step.distance);
    outcome.residual_rad = std::max(outcome.residual_rad, step.residual_rad);
  }

  void solve_instances(const Job& job) {
    constexpr double float_rounding = 3e-7;
    const Task& task = *job.task;
    const Affine parent = rest_.world(task.source);
    const std::vector<Transform>& input = workshop_.input().instances(task.source);
    std::vector<Transform>& instances = rest_.instances(task.source);
    Outcome& outcome = ledger_[task.source];
    outcome.has_instances = true;

    for (std::size_t first = 0; first < instances.size(); first += steps_per_batch) {
      steps_.resize(std::min(steps_per_batch, instances.size() - first));
      parallel_for(steps_.size(), steps_per_thread, [&](std::size_t i) {
        const Stance stance(parent, instances[first + i], task.settings());
        steps_[i] = take_step(job, rest_, stance, input[first + i].placement, float_rounding);
      });
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        if (steps_[i].status == SolveStatus::solved) {
          instances[first + i].placement = steps_[i].placement;
          record(steps_[i], outcome);
        } else {
          ledger_.add_miss(task, steps_[i].status, fmt::format(", instance {}", first + i));
        }
      }
    }
  }

  Workshop& workshop_;
  const Scene& scene_;
  RestPose& rest_;
  Ledger& ledger_;
  std::vector<Job> jobs_;
  std::vector<Step> steps_;
};

}  // namespace

Starts solve_rest_pose(const Order& order, Workshop& workshop, Ledger& ledger) {
  RestPass pass(workshop, ledger);
  order.for_each_batch(steps_per_batch, [&](Tasks batch) { pass.solve(batch); });
  return std::move(pass.starts);
}

}  // namespace gltfaim
