#include "constraint/solver.hpp"

#include "math/rotation.hpp"

namespace gltfaim {

Vec3 Job::source_point(const Point& point, const Vec3& up_local) const {
  if (!point.needs_geometry()) return point.local;
  if (point.kind == Point::Kind::center) return geometry->box_point();
  return geometry->box_point(point.kind == Point::Kind::top ? up_local : -up_local);
}

void Solver::start_from(const SolveInput& input) {
  input_ = input;
  stretch_ = input.local.stretch();
  input_status_ = check_and_set_up();
}

SolveStatus Solver::check_and_set_up() {
  if (job_.task->status != SolveStatus::solved) return job_.task->status;
  const Vec3& scale = input_.local.scale;
  const std::optional<Mat3> from_world = invert(input_.parent.linear);
  if (!from_world || scale.x == 0 || scale.y == 0 || scale.z == 0) return SolveStatus::zero_scale;
  from_world_ = *from_world;
  result().guide.node = job_.task->source;
  return set_up();
}

void Solver::set_pivot(const Vec3& pivot_local) {
  const Placement& found = input_.local.placement;
  result().arm = stretch_ * pivot_local;
  result().pivot = pivot_ = found.translation + found.rotation * result().arm;
  pivot_world_ = input_.parent.point(pivot_);
}

const Solved<SolveResult>& Solver::solve() {
  SolveResult& goal = result();
  goal.is_limited = false;
  result_.status = input_status_ == SolveStatus::solved ? find_goal() : input_status_;
  if (!result_) return result_;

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
  const Settings& settings = job_.task->constraint();
  SolveResult& goal = result();
  goal.rotation = settings.weight == 1 ? whole : slerp(input_.rest, whole, settings.weight);
  if (settings.limit.form == Limit::Form::unlimited) return;
  goal.limit = RotationLimit(settings.limit, input_.rest, axes);
  const std::optional<Quat> allowed = goal.limit.clamp(goal.rotation);
  goal.is_limited = allowed.has_value();
  goal.rotation = allowed.value_or(goal.rotation);
}

}  // namespace gltfaim
