#include "math/aim.hpp"
#include "modes/look_at/look_at.hpp"

namespace gltfaim {
namespace {

class LookAtSolver final : public Solver {
 public:
  LookAtSolver(const LookAt& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule), target_(job.task->rule->target) {}

 private:
  SolveStatus set_up() override {
    const LookAt::AimAxes axes = rule_.aim_axes(job_, pose_);
    AimGuide& guide = result().guide;
    guide.axis_local = axes.forward;
    guide.start_local = job_.source_point(rule_.pivot, axes.up);
    set_pivot(guide.start_local);
    if (job_.task->subject != job_.task->source) guide.start_local = axes.origin;
    if (rule_.eye) guide.start_local = job_.source_point(*rule_.eye, axes.up);

    aim_.to_world = input_.parent.linear;
    aim_.from_world = from_world_;
    aim_.rest = input_.rest;
    aim_.forward = normalize(stretch_ * axes.forward);
    aim_.up = normalize(across(stretch_ * axes.up, aim_.forward));
    aim_.roll_rad = rule_.roll_rad;
    if (target_.kind != Target::Kind::direction)
      aim_.eye = stretch_ * guide.start_local - result().arm;
    return is_finite(aim_.forward + aim_.up) ? SolveStatus::solved : SolveStatus::zero_scale;
  }

  SolveStatus find_goal() override {
    aim_.up_world = world_up();
    if (const SolveStatus status = set_target(); status != SolveStatus::solved) return status;
    if (const SolveStatus status = set_hinge(); status != SolveStatus::solved) return status;

    const Solved<Quat> aimed = aim(aim_);
    if (!aimed) return aimed.status;
    restrain(*aimed, {aim_.forward, aim_.up, aim_.hinge, handedness(aim_.to_world)});
    if (result().is_limited && rule_.limit.form == Limit::Form::yaw_pitch && !aim_.hinge &&
        rule_.weight == 1) {
      // The twist was settled for a line of sight that the limit has now changed.
      Aim limited = aim_;
      limited.rest = result().rotation;
      limited.eye = zero;
      limited.target = result().rotation * aim_.forward;
      result().rotation = *aim(limited);
    }
    return SolveStatus::solved;
  }

  SolveStatus set_target() {
    AimGuide& guide = result().guide;
    if (target_.kind == Target::Kind::direction) {
      guide.direction_world = target_.vector;
      aim_.target = from_world_ * target_.vector;
      return SolveStatus::solved;
    }
    const Vec3 point = rule_.offset_world + (target_.kind == Target::Kind::point
                                                 ? target_.vector
                                                 : job_.targets.point(pose_, pivot_world_));
    if (!is_finite(point + pivot_world_)) return SolveStatus::out_of_range;
    if (is_at_pivot(point)) return SolveStatus::on_target;
    guide.target_world = point;
    aim_.target = from_world_ * (point - pivot_world_);
    return SolveStatus::solved;
  }

  SolveStatus set_hinge() {
    const LookAt::Hinge& hinge = rule_.hinge;
    if (!hinge) return SolveStatus::solved;
    if (hinge.about_world_up && !aim_.up_world) return SolveStatus::hinge_along_sight;
    aim_.hinge = normalize(hinge.about_world_up ? from_world_ * *aim_.up_world
                                                : input_.rest * (stretch_ * *hinge.local));
    result().guide.hinge_local = inverse(stretch_) * (conjugate(input_.rest) * *aim_.hinge);
    return SolveStatus::solved;
  }

  [[nodiscard]] std::optional<Vec3> world_up() const {
    const std::optional<Vec3>& axis = rule_.world_up.axis;
    if (!rule_.world_up.node) return axis;
    const NodeId node = job_.task->node_in(LookAt::up_node_role);
    if (!axis && is_at_pivot(pose_.origin(node))) return std::nullopt;
    const Vec3 up =
        normalize(axis ? pose_.world(node).linear * *axis : pose_.origin(node) - pivot_world_);
    return is_finite(up) ? std::optional(up) : std::nullopt;
  }

  const LookAt& rule_;
  const Target& target_;
  Aim aim_;
};

}  // namespace

std::unique_ptr<Solver> LookAt::make_solver(const Job& job, const Pose& pose) const {
  return std::make_unique<LookAtSolver>(*this, job, pose);
}

}  // namespace gltfaim
