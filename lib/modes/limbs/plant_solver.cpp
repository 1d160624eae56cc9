#include <algorithm>

#include "math/aim.hpp"
#include "math/rotation.hpp"
#include "modes/limbs/plant.hpp"

namespace gltfaim {
namespace {

// These are shares of a leg's length.
constexpr double headroom_share = 2;
constexpr double half_sole_share = 0.08;
constexpr double flat_lift_share = 0.05;  // Up to this lift, a sole tilts as the ground does.
constexpr double free_lift_share = 0.3;   // From this lift on, it does not tilt at all.

/// Returns the ground that a walker at `foot` would stand on. A foot that was animated on the flat
/// may be inside a stair or under a ramp, with the floor still below it.
std::optional<GroundHeight> walking_ground(const PosedSurface& surface, const Vec3& foot,
                                           double headroom, HeightGrid::Cursor& cursor) {
  const std::optional<GroundHeight> below = surface.height_below(foot, cursor);
  const bool is_only_level = below && below->reach > 0;
  if (!below || is_only_level) return below;
  const std::optional<GroundHeight> top =
      surface.height_below(foot + 100 * headroom * y_axis, cursor);
  if (top && top->height <= below->height) return below;
  const std::optional<SurfacePoint> step =
      surface.ground().climb({foot.x, below->height, foot.z}, headroom);
  return step ? height_of(*step) : below;
}

/// Returns the normal that a sole at `point` takes. Along x and along z it has the gentler of the
/// slopes on its two sides, so it turns smoothly from face to face, and stays level on stairs.
Vec3 sole_normal(const PosedSurface& surface, const Vec3& point, const GroundHeight& ground,
                 double half_sole, HeightGrid::Cursor& cursor) {
  const auto slope_along = [&](const Vec3& axis, double own) {
    if (ground.reach > half_sole) return own;
    const auto toward = [&](double sign) {
      const auto found =
          surface.height_below(point + half_sole * (sign * axis + 2.0 * y_axis), cursor);
      return found ? sign * (found->height - point.y) / half_sole : own;
    };
    const double ahead = toward(1);
    const double behind = toward(-1);
    return std::clamp(0.0, std::min(ahead, behind), std::max(ahead, behind));
  };
  return normalize(
      Vec3(-slope_along(x_axis, ground.slope.x), 1, -slope_along(z_axis, ground.slope.y)));
}

class PlantSolver final : public Solver {
 public:
  PlantSolver(const Plant& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule), body_(std::any_cast<Plant::Body>(&job.mode_data)) {
    const std::span<const Write> limb = job.task->writes;
    for (const Write& write : limb)
      parents_.push_back(place_in(limb, (*job.scene)[write.node].parent));
    worlds_.resize(limb.size());
  }

 private:
  /// One leg as the input has it, and the ground under its foot.
  struct Stance {
    const Plant::Leg* leg;
    HeightGrid::Cursor* cursor;
    Vec3 hip;
    Vec3 foot;
    double length;
    std::optional<GroundHeight> ground{};
    double rise = 0;  // The foot goes up by this much.
  };

  SolveStatus set_up() override {
    set_pivot(zero);
    result().limb.clear();
    for (std::size_t place = 0; place < worlds_.size(); ++place) {
      result().limb.push_back(input_.limb[place].placement);
      const Affine& parent = place == 0 ? *input_.limb_parent : worlds_[parents_[place]];
      worlds_[place] = parent * input_.limb[place].affine();
    }
    cursors_.resize(body_->legs.size());
    stances_.clear();
    for (const Plant::Leg& leg : body_->legs) {
      const Vec3& hip = worlds_[leg.bones.upper()].origin;
      const Vec3& knee = worlds_[leg.bones.lower()].origin;
      const Vec3& foot = worlds_[leg.bones.end()].origin;
      stances_.push_back({&leg, &cursors_[stances_.size()], hip, foot,
                          distance(hip, knee) + distance(knee, foot)});
      if (!std::isfinite(stances_.back().length)) return SolveStatus::out_of_range;
    }
    return SolveStatus::solved;
  }

  SolveStatus find_goal() override {
    const PosedSurface surface = job_.targets.surface(pose_);
    floor_ = floor_height();
    double lowest = infinity;
    for (Stance& stance : stances_) {
      stance.ground =
          walking_ground(surface, stance.foot, headroom_share * stance.length, *stance.cursor);
      if (stance.ground) lowest = std::min(lowest, stance.ground->height);
    }
    if (lowest == infinity) return surface.why_none_below(stances_.front().foot);
    for (Stance& stance : stances_) {
      // A foot that hangs over an edge stays level with the lowest of the others.
      stance.rise = moment_.weight * ((stance.ground ? stance.ground->height : lowest) - floor_);
      result().is_limited |= !stance.ground;
    }

    const Vec3 shift = body_rise() * y_axis;
    result().limb.front().translation =
        input_.limb.front().placement.translation + inverse(input_.limb_parent->linear) * shift;
    for (const Stance& stance : stances_) {
      const SolveStatus status = place_foot(stance, shift, surface);
      if (status != SolveStatus::solved) return status;
    }
    return SolveStatus::solved;
  }

  [[nodiscard]] double floor_height() const {
    if (body_->floor_node == none) return rule_.floor.value_or(0);
    const std::size_t place = place_in(job_.task->writes, body_->floor_node);
    return place < worlds_.size() ? worlds_[place].origin.y : pose_.origin(body_->floor_node).y;
  }

  /// The body goes with the lowest ground, which only folds the other legs. It goes further for a
  /// foot that is kicked above its hip and would be out of reach, as far as the others allow.
  [[nodiscard]] double body_rise() const {
    double lowest = infinity;
    double needed = -infinity;
    double allowed = infinity;
    for (const Stance& stance : stances_) {
      const Vec3 leg = stance.foot - stance.hip;
      const double upright =
          std::sqrt(std::max(stance.length * stance.length - leg.x * leg.x - leg.z * leg.z, 0.0));
      lowest = std::min(lowest, stance.rise);
      needed = std::max(needed, stance.rise + leg.y - upright);
      allowed = std::min(allowed, stance.rise + leg.y + upright);
    }
    return std::max(lowest, std::min(needed, allowed));
  }

  SolveStatus place_foot(const Stance& stance, const Vec3& shift, const PosedSurface& surface) {
    const TwoBones& bones = stance.leg->bones;
    Affine parent = worlds_[parents_[bones.upper()]];
    parent.origin += shift;
    const Vec3 goal = stance.foot + stance.rise * y_axis;
    const Solved<TwoBones::Bent> bent = bones.bend(parent, input_.limb, {goal}, result().limb);
    if (!bent) return bent.status;
    result().is_limited |= bent->is_limited;

    const Quat tilt = sole_tilt(stance, surface);
    const Mat3& axes = worlds_[bones.end()].linear;
    const Solved<Quat> rotation = match_axes(
        bent->end_parent.linear, input_.limb[bones.end()].stretch(), glm::mat3_cast(tilt) * axes);
    if (!rotation) return rotation.status;
    result().limb[bones.end()].rotation = *rotation;

    if (job_.task->writes[bones.end()].node == job_.task->source) {
      result().rotation = *rotation;
      AimGuide& guide = result().guide;
      guide.axis_local = normalize(inverse(axes) * y_axis);
      guide.direction_world = tilt * y_axis;
      guide.target_world = Vec3(goal.x, floor_ + stance.rise, goal.z);
    }
    return SolveStatus::solved;
  }

  [[nodiscard]] Quat sole_tilt(const Stance& stance, const PosedSurface& surface) const {
    const double lift = (stance.foot.y - floor_) / stance.length - stance.leg->ankle_height;
    const double share = 1 - glm::smoothstep(flat_lift_share, free_lift_share, lift);
    if (!stance.ground || share == 0) return identity;
    const Vec3 normal =
        sole_normal(surface, {stance.foot.x, stance.ground->height, stance.foot.z}, *stance.ground,
                    half_sole_share * stance.length, *stance.cursor);
    return slerp(identity, swing(y_axis, normal, x_axis), share * moment_.weight);
  }

  const Plant& rule_;
  const Plant::Body* body_;           // It is null for a task that cannot be solved.
  std::vector<std::size_t> parents_;  // These two follow `Task::writes`.
  std::vector<Affine> worlds_;
  std::vector<Stance> stances_;
  std::vector<HeightGrid::Cursor> cursors_;  // Each leg keeps its own from moment to moment.
  double floor_ = 0;
};

}  // namespace

std::unique_ptr<Solver> Plant::make_solver(const Job& job, const Pose& pose) const {
  return std::make_unique<PlantSolver>(*this, job, pose);
}

}  // namespace gltfaim
