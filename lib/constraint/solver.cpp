#include "constraint/solver.hpp"

#include "math/rotation.hpp"

namespace gltfaim {

Vec3 Job::source_point(const Point& point, const Vec3& up_local) const {
  if (!point.needs_geometry()) return point.local;
  if (point.kind == Point::Kind::center) return geometry->box_point();
  return geometry->box_point(point.kind == Point::Kind::top ? up_local : -up_local);
}

Solver::Solver(const Job& job, const Pose& pose)
    : job_(job),
      pose_(pose),
      moment_{job.task->constraint().weight, job.task->target_vector()},
      constraint_(job.task->constraint()) {}

void Solver::start_from(const SolveInput& input) {
  if (input.parent.linear != input_.parent.linear) {
    const std::optional<Mat3> from_world = invert(input.parent.linear);
    is_parent_flat_ = !from_world;
    if (from_world) from_world_ = *from_world;
  }
  input_ = input;
  stretch_ = input.local.stretch();
  // So a card that is scaled flat still has three axes.
  for (int axis = 0; axis < 3; ++axis) {
    if (stretch_[axis][axis] == 0) stretch_[axis][axis] = 1e-30 * largest_part(input.local.scale);
  }
  input_status_ = check_and_set_up();
}

SolveStatus Solver::check_and_set_up() {
  if (job_.task->status != SolveStatus::solved) return job_.task->status;
  if (is_parent_flat_ || input_.local.scale == zero) return SolveStatus::zero_scale;
  result().guide.node = job_.task->source;
  return set_up();
}

void Solver::set_pivot(const Vec3& pivot_local) {
  const Placement& found = input_.local.placement;
  result().arm = zero;
  pivot_ = found.translation;
  if (pivot_local != zero) {
    result().arm = stretch_ * pivot_local;
    pivot_ += found.rotation * result().arm;
  }
  result().pivot = pivot_;
  pivot_world_ = input_.parent.point(pivot_);
}

const Solved<SolveResult>& Solver::solve() {
  SolveResult& goal = result();
  goal.is_limited = false;
  result_.status =
      constraint_.travels && moment_.direction == zero ? SolveStatus::no_travel : input_status_;
  if (result_) result_.status = find_goal();
  if (!result_) return result_;
  // A weight over time also fades a move, so that 0 gives just what the rule started from.
  if (constraint_.weight_over_time) goal.pivot = mix(pivot_, goal.pivot, moment_.weight);

  const auto settle = [&](Quat& rotation, const Vec3& position, const Transform& found) {
    rotation = same_hemisphere(renormalize(rotation), found.placement.rotation);
    if (!is_finite(position + Vec3(rotation.x, rotation.y, rotation.z)))
      result_.status = SolveStatus::out_of_range;
  };
  settle(goal.rotation, goal.pivot, input_.local);
  for (std::size_t i = 0; i < goal.limb.size(); ++i) {
    settle(goal.limb[i].rotation, goal.limb[i].translation, input_.limb[i]);
  }
  return result_;
}

bool Solver::is_at_pivot(const Vec3& point) const {
  const double size = largest_part(pivot_world_) + largest_part(input_.parent.origin);
  return largest_part(point - pivot_world_) <= 1e-13 * size + 1e-100;
}

void Solver::restrain(const Quat& whole, const RotationLimit::Axes& axes) {
  keep_within_limit(slerp(input_.rest, whole, moment_.weight), axes);
}

void Solver::keep_within_limit(const Quat& rotation, const RotationLimit::Axes& axes) {
  SolveResult& goal = result();
  goal.rotation = rotation;
  if (constraint_.limit.form == Limit::Form::unlimited) return;
  goal.limit = RotationLimit(constraint_.limit, input_.rest, axes);
  const std::optional<Quat> allowed = goal.limit.clamp(goal.rotation);
  goal.is_limited = allowed.has_value();
  goal.rotation = allowed.value_or(goal.rotation);
}

}  // namespace gltfaim
