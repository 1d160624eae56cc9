#include <algorithm>

#include "math/aim.hpp"
#include "math/bind_limit.hpp"
#include "math/bone_chain.hpp"
#include "math/rotation.hpp"
#include "math/travel.hpp"
#include "modes/look_at/look_at.hpp"

namespace gltfaim {
namespace {

/// Turns the source alone.
class LookAtSolver : public Solver {
 public:
  LookAtSolver(const LookAt& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule), target_(job.task->rule->target) {}

 protected:
  SolveStatus set_up() override {
    // Only a subject of its own can change the axes without a change in the source's stretch.
    if (job_.task->subject != job_.task->source || shaped_for_ != stretch_) find_axes();
    set_pivot(pivot_local_);
    aim_.to_world = input_.parent.linear;
    aim_.from_world = from_world_;
    aim_.rest = input_.rest;
    if (rule_.hinge.local) aim_.hinge = renormalize(input_.rest * unrotated_hinge_);
    if (is_flat_) return SolveStatus::zero_scale;
    return rule_.limit.from_bind ? set_bind_limit() : SolveStatus::solved;
  }

  SolveStatus find_goal() override {
    aim_.up_world = world_up();
    if (rule_.reads_acceleration() && aim_.up_world) {
      const double lean_rad = bank_angle(moment_.direction, *aim_.up_world, moment_.acceleration);
      aim_.roll_rad = rule_.roll_rad + std::clamp(lean_rad, -rule_.bank_rad, rule_.bank_rad);
    }
    if (const SolveStatus status = set_target(); status != SolveStatus::solved) return status;
    if (const SolveStatus status = set_upright_hinge(); status != SolveStatus::solved)
      return status;
    result().sight = sight();
    return turn();
  }

  /// Sets the result's rotation for `aim_`, with the rule's weight and limit.
  SolveStatus turn() {
    if (bind_limit_) {
      const Solved<BindLimit::Result> aimed = bind_limit_->aim(aim_, moment_.weight);
      result().rotation = aimed->rotation;
      result().is_limited = aimed->is_limited;
      return aimed.status;
    }
    const Solved<Quat> aimed = aim(aim_);
    if (!aimed) return aimed.status;
    if (is_unrestrained()) {
      result().rotation = *aimed;
      return SolveStatus::solved;
    }
    const RotationLimit::Axes axes{aim_.forward, aim_.up, aim_.hinge, handedness(aim_.to_world)};
    const bool stays_upright = rule_.weight_over_time && aim_.up_world && !aim_.hinge;
    if (stays_upright && moment_.weight < 1) {
      keep_within_limit(blend_upright(aim_, *aimed, moment_.weight), axes);
    } else {
      restrain(*aimed, axes);
    }
    if (result().is_limited && rule_.limit.form == Limit::Form::yaw_pitch && !aim_.hinge &&
        (moment_.weight == 1 || stays_upright)) {
      // The twist was settled for a line of sight that the limit has now changed.
      Aim limited = aim_;
      limited.rest = result().rotation;
      limited.eye = zero;
      limited.target = result().rotation * aim_.forward;
      const Quat twisted = *aim(limited);
      result().rotation = result().limit.clamp(twisted).value_or(twisted);
    }
    return SolveStatus::solved;
  }

  [[nodiscard]] bool is_unrestrained() const {
    return moment_.weight == 1 && rule_.limit.form == Limit::Form::unlimited;
  }

  const LookAt& rule_;
  const Target& target_;
  Aim aim_;

 private:
  void find_axes() {
    shaped_for_ = stretch_;
    axes_ = rule_.aim_axes(job_, pose_);
    pivot_local_ = job_.source_point(rule_.pivot, axes_.up);
    AimGuide& guide = result().guide;
    guide.axis_local = axes_.forward;
    guide.start_local = job_.task->subject != job_.task->source ? axes_.origin : pivot_local_;
    if (rule_.eye) guide.start_local = job_.source_point(*rule_.eye, axes_.up);

    aim_.forward = renormalize(stretch_ * axes_.forward);
    aim_.up = renormalize(across(stretch_ * axes_.up, aim_.forward));
    aim_.roll_rad = rule_.roll_rad;
    if (rule_.hinge.about_world_up) unstretch_ = inverse(stretch_);
    if (const std::optional<Vec3>& hinge = rule_.hinge.local) {
      guide.hinge_local = *hinge / length(stretch_ * *hinge);
      unrotated_hinge_ = stretch_ * *guide.hinge_local;
    }
    const Vec3 arm = stretch_ * pivot_local_;
    if (target_.kind != Target::Kind::direction) aim_.eye = stretch_ * guide.start_local - arm;
    is_flat_ = !is_finite(aim_.forward + aim_.up) || input_.local.stretch() * axes_.forward == zero;
    is_plain_ = target_.kind != Target::Kind::direction && aim_.eye == zero && arm == zero &&
                aim_.roll_rad == 0 && !rule_.world_up.node && is_unrestrained() &&
                !rule_.weight_over_time && !job_.task->is_limb();
  }

  SolveStatus set_bind_limit() {
    const Mat3& bind = std::any_cast<const LookAt::Rig&>(job_.mode_data).bind;
    const Mat3 to_parent =
        input_.limb.empty() ? bind : from_world_ * input_.limb_parent->linear * bind;
    const Solved<Quat> rotation = aim({.forward = aim_.forward,
                                       .up = aim_.up,
                                       .target = to_parent * axes_.forward,
                                       .up_world = to_parent * axes_.up});
    if (!rotation || !std::isfinite(rotation->w)) return SolveStatus::zero_scale;
    bind_limit_.emplace(rule_.limit, *rotation, aim_);
    if (!rule_.hinge) result().limit = bind_limit_->ranges();
    return SolveStatus::solved;
  }

  SolveStatus set_target() {
    AimGuide& guide = result().guide;
    if (target_.kind == Target::Kind::direction) {
      guide.direction_world = moment_.direction;
      aim_.target = from_world_ * moment_.direction;
      return SolveStatus::solved;
    }
    const Solved<Vec3> found = target_.kind == Target::Kind::point
                                   ? job_.task->target_vector()
                                   : job_.targets.point(pose_, pivot_world_);
    if (!found) return found.status;
    const Vec3 point = *found + rule_.offset_world;
    if (!is_finite(point + pivot_world_)) return SolveStatus::out_of_range;
    if (is_at_pivot(point)) return SolveStatus::on_target;
    guide.target_world = point;
    aim_.target = from_world_ * (point - pivot_world_);
    return SolveStatus::solved;
  }

  SolveStatus set_upright_hinge() {
    if (!rule_.hinge.about_world_up) return SolveStatus::solved;
    if (!aim_.up_world) return SolveStatus::hinge_along_sight;
    aim_.hinge = renormalize(from_world_ * *aim_.up_world);
    result().guide.hinge_local = unstretch_ * (conjugate(input_.rest) * *aim_.hinge);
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

  [[nodiscard]] Sight sight() const {
    if (!is_plain_ || (!aim_.hinge && !aim_.up_world)) return {};
    const Vec3 axis = aim_.hinge ? *aim_.hinge : from_world_ * *aim_.up_world;
    const Vec3 side = cross(axis, aim_.target);
    return {aim_.target, std::sqrt(dot(side, side) / dot(axis, axis))};
  }

  std::optional<Mat3> shaped_for_;  // The members down to `is_plain_` follow from this stretch.
  LookAt::AimAxes axes_{};
  Vec3 pivot_local_ = zero;
  Vec3 unrotated_hinge_ = zero;
  Mat3 unstretch_{1};
  bool is_flat_ = false;
  bool is_plain_ = false;  // Nothing but the way to the target decides the rotation.
  std::optional<BindLimit> bind_limit_;
};

/// Finds the turn that the source would make alone, and shares it with its ancestors.
class ChainSolver final : public LookAtSolver {
 public:
  ChainSolver(const LookAt& rule, const Job& job, const Pose& pose)
      : LookAtSolver(rule, job, pose),
        chain_(std::span(rule.chain).last(job.task->writes.size())) {}

  std::span<const Placement> share_turn(const Quat& rotation) override {
    if (!is_set_up()) return {};
    turn_ = zero;
    finish(bend(rotation), rotation, std::nullopt);
    return result().limb;
  }

 private:
  SolveStatus set_up() override {
    result().limb.resize(input_.limb.size());
    if (!chain_.start_from(*input_.limb_parent, input_.limb)) return SolveStatus::zero_scale;
    return LookAtSolver::set_up();
  }

  // Bending the chain moves the source, which changes the turn that it needs. So the target is
  // shifted the other way until the two agree. The steps are damped for a target that is close.
  SolveStatus find_goal() override {
    constexpr int most_steps = 16;
    constexpr double agreement_rad = 1e-6;
    SolveStatus status = LookAtSolver::find_goal();
    if (status != SolveStatus::solved) return status;
    turn_ = zero;
    Affine parent = bend(result().rotation);
    if (!result().guide.target_world) return finish(parent, result().rotation, std::nullopt);

    const Vec3 way = *result().guide.target_world - pivot_world_;
    const double range = length(way);
    const double damping = 1 / (1 + std::pow(chain_.lever() / range, 2));
    Vec3 shift = zero;
    for (int step = 0; step < most_steps; ++step) {
      const Vec3 excess = parent.point(pivot_) - pivot_world_ - shift;
      if (length(excess) <= agreement_rad * range) break;
      shift += damping * excess;
      aim_.target = from_world_ * (way - shift);
      if (status = turn(); status != SolveStatus::solved) return status;
      parent = bend(result().rotation);
    }

    // This point of the line of sight is the target, unless a weight or a limit holds it back.
    const Quat& whole = result().rotation;
    const Vec3 eye = whole * aim_.eye;
    const Vec3 seen = eye + whole * aim_.forward * distance(aim_.target, eye);
    return finish(parent, whole, input_.parent.point(pivot_ + seen) + shift);
  }

  /// Gives the ancestors their shares of the turn to `whole`, and returns the source's new parent.
  Affine bend(const Quat& whole) {
    Vec3 turn = rotation_vector(whole * conjugate(input_.rest));
    // Near a half turn, each step goes the same way round as the one before.
    if (distance(turn, turn_) > 1.5 * pi) turn *= 1 - 2 * pi / length(turn);
    turn_ = turn;
    const double angle_rad = length(turn);
    const Vec3 axis = angle_rad > 1e-12 ? turn / angle_rad : y_axis;
    return chain_.bend(aim_.to_world * axis * handedness(aim_.to_world), angle_rad, result().limb);
  }

  /// Gives the source, under its new parent, the axes in the world that `whole` would have given
  /// it. Its line of sight meets `focus` exactly, whatever the steps or a stretch have left over.
  SolveStatus finish(const Affine& parent, const Quat& whole, const std::optional<Vec3>& focus) {
    const std::optional<Mat3> from_world = invert(parent.linear);
    if (!from_world) return SolveStatus::zero_scale;
    const Mat3 carry = *from_world * aim_.to_world;
    Aim last{.rest = whole,
             .forward = aim_.forward,
             .up = aim_.up,
             .target = carry * (whole * aim_.forward),
             .up_world = carry * (whole * aim_.up)};
    if (focus) {
      last.eye = aim_.eye;
      last.target = *from_world * (*focus - parent.point(pivot_));
      if (aim_.up_world && !aim_.hinge && aim_.roll_rad == 0 && is_unrestrained())
        last.up_world = *from_world * *aim_.up_world;
    }
    const Solved<Quat> rotation = aim(last);
    result().limb.back() = {input_.local.placement.translation, *rotation};
    return rotation.status;
  }

  BoneChain chain_;
  Vec3 turn_ = zero;  // It is the last that was shared, as a rotation vector.
};

}  // namespace

std::unique_ptr<Solver> LookAt::make_solver(const Job& job, const Pose& pose) const {
  if (job.task->is_limb()) return std::make_unique<ChainSolver>(*this, job, pose);
  return std::make_unique<LookAtSolver>(*this, job, pose);
}

}  // namespace gltfaim
