#include "solve/rest_step.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

// These are a fifth of the promised 0.001 degrees, and a hundredth of `check --distance`.
constexpr double right_rad = glm::radians(2e-4);
constexpr double right_distance = 1e-6;

// A node's numbers are written in full, so only arithmetic rounds them.
constexpr double double_rounding = 1e-13;

bool is_right_already(double turned_rad, const Affine& parent, double rounding) {
  return turned_rad <= right_rad + rounding &&
         turned_rad <= right_rad / distortion(parent.linear) + rounding;
}

/// Measures the step's move, or takes it back if it is within rounding. `arm` leads to the pivot.
void measure_move(RestStep& step, const Vec3& in_file, const Affine& parent, double arm,
                  double rounding) {
  if (step.placement.translation == in_file) return;
  const double gain = largest_gain(parent.linear);
  const double noise =
      rounding * gain * (largest_part(in_file) + arm) + 1e-14 * largest_part(parent.origin);
  const double distance = length(parent.linear * (step.placement.translation - in_file));
  if (distance > right_distance * std::min(1.0, gain) + noise) {
    step.distance = distance;
  } else {
    step.placement.translation = in_file;
  }
}

/// Returns how far the answer may turn because the stored pivot is rounded. That is far where the
/// target is close, or the line of sight nearly upright.
double turn_from_rounding(Solver& solver, SolveInput input, const SolveResult& result,
                          double rounding) {
  const Vec3 found = input.local.placement.translation;
  const double shift = rounding * (largest_part(found) + length(result.arm));
  double sum_rad = 0;
  for (const Vec3& axis : {x_axis, y_axis, z_axis}) {
    input.local.placement.translation = found + shift * axis;
    solver.start_from(input);
    const Solved<SolveResult>& shifted = solver.solve();
    if (shifted) sum_rad += angle_between(shifted->rotation, result.rotation);
  }
  return sum_rad;
}

void solve_limb(const Job& job, const Pose& pose, const SolveInput& input,
                std::span<RestStep> steps) {
  const Task& task = *job.task;
  const Scene& scene = *job.scene;
  const std::unique_ptr<Solver> solver = task.constraint().make_solver(job, pose);
  solver->start_from(input);
  const Solved<SolveResult>& result = solver->solve();
  std::ranges::fill(steps, RestStep{result.status});
  if (!result) return;

  const Quat rotation = task.constraint().rest_rotation(input, *result);
  const std::span<const Placement> placements =
      rotation == result->rotation ? std::span(result->limb) : solver->share_turn(rotation);
  std::vector<Transform> locals(input.limb.begin(), input.limb.end());
  const auto world_at = [&](std::size_t place) {
    return limb_world(scene, task.writes, *input.limb_parent, locals, place);
  };
  for (std::size_t place = 0; place < steps.size(); ++place) {
    const Node& node = scene[task.writes[place].node];
    const Placement& in_file = node.local.placement;
    const Affine parent =
        place == 0 ? *input.limb_parent : world_at(place_in(task.writes, node.parent));
    RestStep& step = steps[place];
    step.placement = placements[place];
    step.turned_rad = angle_between(in_file.rotation, step.placement.rotation);
    if (is_right_already(step.turned_rad, parent, double_rounding)) {
      step = {.placement = {step.placement.translation, in_file.rotation}};
    }
    measure_move(step, in_file.translation, parent, 0, double_rounding);
    locals[place].placement = step.placement;
  }
  const std::size_t source = place_in(task.writes, task.source);
  steps[source].is_limited = result->is_limited;
  steps[source].residual_rad = result->guide.error(world_at(source));
}

}  // namespace

SolveInput RestInput::of(const Task& task, const Scene& scene, const RestPose& pose) {
  SolveInput input(pose.world(scene[task.source].parent), pose.local(task.source),
                   task.constraint());
  if (!task.is_limb()) return input;
  limb_.clear();
  for (const Write& write : task.writes) limb_.push_back(pose.local(write.node));
  limb_parent_ = pose.world(scene[task.writes[0].node].parent);
  input.limb = limb_;
  input.limb_parent = &limb_parent_;
  return input;
}

RestStep solve_step(const Job& job, const Pose& pose, const SolveInput& input,
                    const Placement& in_file, double rounding) {
  const Constraint& constraint = job.task->constraint();
  const std::unique_ptr<Solver> solver = constraint.make_solver(job, pose);
  solver->start_from(input);
  const Solved<SolveResult>& result = solver->solve();
  if (!result) return {result.status};
  const auto residual = [&](const Quat& rotation) {
    return result->guide.error(input.parent * input.local.at(result->placement(rotation)).affine());
  };

  Quat rotation = constraint.rest_rotation(input, *result);
  RestStep step{.is_limited = result->is_limited,
                .turned_rad = angle_between(in_file.rotation, rotation),
                .residual_rad = residual(rotation)};
  double rounding_rad = rounding;
  if (job.task->turns_instances && job.task->writes[0].translation && step.turned_rad < 1e-3) {
    rounding_rad +=
        turn_from_rounding(*constraint.make_solver(job, pose), input, *result, rounding);
  }
  if (is_right_already(step.turned_rad, input.parent, rounding_rad)) {
    // An eye that is close to its target magnifies the error.
    const double left_rad = residual(in_file.rotation);
    if (step.turned_rad <= rounding_rad || left_rad <= step.residual_rad + 2 * right_rad) {
      rotation = in_file.rotation;
      step = {.is_limited = result->is_limited, .residual_rad = left_rad};
    }
  }

  step.footing = result->footing;
  step.placement = result->placement(rotation);
  if (!job.task->writes[0].translation)
    step.placement.translation = input.local.placement.translation;
  measure_move(step, in_file.translation, input.parent, length(result->arm), rounding);
  return step;
}

void solve_steps(const Job& job, const RestPose& pose, std::span<RestStep> steps) {
  const Task& task = *job.task;
  RestInput storage;
  const SolveInput input = storage.of(task, *job.scene, pose);
  if (task.is_limb()) return solve_limb(job, pose, input, steps);
  steps[0] =
      solve_step(job, pose, input, (*job.scene)[task.source].local.placement, double_rounding);
}

}  // namespace gltfaim
