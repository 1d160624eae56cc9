#include <fmt/format.h>

#include "math/align.hpp"
#include "math/rotation.hpp"
#include "modes/align_normal/align_normal.hpp"

namespace gltfaim {
namespace {

/// Holds what the two ways of aligning share: the source's normal and pivot, and its twist.
class NormalSolver : public Solver {
 public:
  NormalSolver(const AlignNormal& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule) {}

 protected:
  SolveStatus set_up() override {
    const Solved<AlignNormal::SourceAxes> axes = rule_.source_axes(job_, input_.local);
    if (!axes) return axes.status;
    AimGuide& guide = result().guide;
    guide.is_normal = true;
    guide.axis_local = axes->normal;
    guide.start_local = axes->pivot;
    set_pivot(axes->pivot);
    normal_ = renormalize(normal_matrix(stretch_) * axes->normal);
    const bool cannot_spin = rule_.twist && are_parallel(rule_.twist->axis, axes->normal);
    return cannot_spin ? AlignNormal::twist_along_normal : SolveStatus::solved;
  }

  /// Returns the rotation that `twist` asks for once the pivot is at `from`, if it asks for any.
  [[nodiscard]] std::optional<Quat> twisted(const Vec3& normal_world, const Vec3& from) const {
    if (!rule_.twist) return std::nullopt;
    const auto& [axis, toward, has_node] = *rule_.twist;
    Vec3 toward_world = toward.value_or(zero);
    if (has_node) {
      const NodeId node = job_.task->node_in(AlignNormal::twist_node_role);
      toward_world = toward ? pose_.world(node).linear * *toward : pose_.origin(node) - from;
      if (!toward && largest_part(toward_world) <= 1e-9 * largest_part(from)) return std::nullopt;
    }
    return spin_toward(input_.parent.linear, normal_, stretch_ * axis, normal_world, toward_world);
  }

  [[nodiscard]] double facing() const { return rule_.opposite ? -1 : 1; }

  const AlignNormal& rule_;
  Vec3 normal_ = y_axis;  // It has the source's own scale applied, and no rotation.
};

/// Aligns the source with one normal of the target.
class SurfaceSolver final : public NormalSolver {
 public:
  using NormalSolver::NormalSolver;

 private:
  SolveStatus find_goal() override {
    const SurfaceQuery& surface = rule_.surface();
    const Target& target = job_.task->rule->target;
    SolveResult& goal = result();
    SurfacePoint touch{pivot_world_, moment_.direction};
    if (target.kind == Target::Kind::nodes) {
      const Vec3 now_world = transpose(from_world_) * (input_.local.placement.rotation * normal_);
      const Solved<SurfacePoint> found =
          job_.targets.surface_point(pose_, pivot_world_, facing() * now_world);
      if (!found) return found.status;
      touch = *found;
      goal.guide.target_world = touch.point;
    }
    Vec3 move_world = zero;
    if (surface.contact) {
      const Vec3 out = surface.normal.kind == Normal::Kind::below ? y_axis : touch.normal;
      move_world = touch.point - pivot_world_ + surface.gap * out;
      goal.pivot = pivot_ + from_world_ * move_world;
    }

    const Vec3 wanted = facing() * normalize(touch.normal);
    const Vec3 allowed = rule_.max_tilt_rad ? limit_tilt(wanted, *rule_.max_tilt_rad) : wanted;
    goal.guide.direction_world = wanted;
    const std::optional<Quat> spun = twisted(allowed, pivot_world_ + move_world);
    restrain(spun ? *spun : align(input_.parent.linear, input_.rest, normal_, allowed), {});
    goal.is_limited = goal.is_limited || distance(allowed, wanted) > 1e-9;
    return SolveStatus::solved;
  }
};

/// Stands the source on the ground under its feet.
class FeetSolver final : public NormalSolver {
 public:
  using NormalSolver::NormalSolver;

 private:
  /// A foot looks down from this height.
  struct Probe {
    double height = 0;
    Vec3 out = zero;  // It leads from the middle of the feet to this one, in the world.
    HeightGrid::Cursor cursor;
  };

  SolveStatus set_up() override {
    if (const SolveStatus status = NormalSolver::set_up(); status != SolveStatus::solved) {
      return status;
    }
    // The width of an outline is judged as it is seen, so an ancestor's stretch counts too.
    Mat3 shape = stretch_;
    if (rule_.feet->is_automatic() && distortion(input_.parent.linear) > 1.01) {
      const Quat upright = align(input_.parent.linear, input_.rest, facing() * normal_, y_axis);
      shape = input_.parent.linear * glm::mat3_cast(upright) * stretch_;
    }
    if (shape_ != std::pair(stretch_, shape)) find_feet(shape);
    shape_ = {stretch_, shape};
    return feet_.empty() ? AlignNormal::no_sole : SolveStatus::solved;
  }

  void find_feet(const Mat3& shape) {
    const Vec3 up = facing() * result().guide.axis_local;
    const auto take = [&](std::span<const Vec3> points) {
      feet_.reserve(points.size());
      for (const Vec3& point : points) feet_.push_back({stretch_ * point - result().arm});
    };
    feet_.clear();
    if (rule_.feet->nodes) {
      const auto& parts = std::any_cast<const AlignNormal::SourceParts&>(job_.mode_data);
      for (const FootNode& node : parts.foot_nodes) take(std::array{node.lowest_point(up)});
    } else if (rule_.feet->is_automatic()) {
      const std::span<const Vec3> outline = job_.geometry->sole(up).outline;
      const std::optional<std::array<Vec3, 2>> line = middle_line(outline, up, shape);
      take(line ? *line : outline);
    } else {
      take(rule_.feet->points);
    }
    probes_.resize(feet_.size());
  }

  /// Chooses the height from which each foot looks down, which matters where the ground has several
  /// levels. A foot looks from a little above itself, so that it finds a face that it has sunk
  /// into, and on a slope from above the level that lies under the middle of the feet.
  Vec3 place_probes(const PosedSurface& ground) {
    constexpr double headroom_share = 0.25;
    const Mat3 to_world = input_.parent.linear * glm::mat3_cast(input_.local.placement.rotation);
    Vec3 middle_arm = zero;
    for (const FeetFit::Foot& foot : feet_) middle_arm += foot.arm;
    middle_arm /= static_cast<double>(feet_.size());
    double reach_squared = 0;
    for (std::size_t i = 0; i < feet_.size(); ++i) {
      const Vec3& out = probes_[i].out = to_world * (feet_[i].arm - middle_arm);
      reach_squared = std::max(reach_squared, dot(out, out));
    }
    const double reach = std::sqrt(reach_squared);
    const double headroom = headroom_share * reach + std::max(-rule_.surface().gap, 0.0) + 1e-4;

    const Vec3 middle = pivot_world_ + to_world * middle_arm;
    const std::optional<GroundHeight> level =
        ground.height_below(middle + headroom * y_axis, middle_cursor_);
    for (Probe& probe : probes_) {
      const Vec3& out = probe.out;
      const double expected =
          level ? level->height + std::min(dot(level->slope, Vec2(out.x, out.z)), reach)
                : -infinity;
      probe.height = std::max(middle.y + out.y, expected) + headroom;
    }
    return {middle.x, level ? level->height : middle.y, middle.z};
  }

  /// Returns the local axes that may serve as the front, the one that does first.
  [[nodiscard]] std::pair<Vec3, std::optional<Vec3>> fronts(const Quat& start) {
    if (dominant_axis(result().guide.axis_local) != 2) return {z_axis, std::nullopt};
    const auto rise = [&](const Vec3& axis) {
      return std::abs(normalize(input_.parent.linear * (start * (stretch_ * axis))).y);
    };
    const bool is_x = rise(x_axis) < rise(y_axis) - 1e-6;
    return {is_x ? x_axis : y_axis, is_x ? y_axis : x_axis};
  }

  [[nodiscard]] std::optional<FeetFit::Tilt> find_tilt(FeetFit::Body& body, FeetFit& fit) {
    const double max_tilt_rad = rule_.max_tilt_rad.value_or(pi);
    const auto [front, other_front] = fronts(body.start);
    body.front = stretch_ * front;
    const std::optional<FeetFit::Tilt> tilt = fit.tilt(max_tilt_rad);
    if (!tilt || !other_front) return tilt;

    // A fit can leave the other axis nearer to level, and a second run must not refit by that one.
    constexpr double same_rad = 2e-6;
    const double turn_rad = angle_between(tilt->rotation, body.start);
    if (turn_rad < same_rad || turn_rad > glm::radians(5.0)) return tilt;
    body.front = stretch_ * *other_front;
    const std::optional<FeetFit::Tilt> other = fit.tilt(max_tilt_rad);
    return other && angle_between(other->rotation, body.start) < same_rad ? other : tilt;
  }

  SolveStatus find_goal() override {
    const PosedSurface ground = job_.targets.surface(pose_);
    const Vec3 middle = place_probes(ground);
    const auto ground_at = [&](std::size_t foot, const Vec2& place) {
      return ground.height_below({place.x, probes_[foot].height, place.y}, probes_[foot].cursor);
    };
    FeetFit::Body body{.to_world = input_.parent.linear,
                       .pivot_world = pivot_world_,
                       .start = twisted(facing() * y_axis, pivot_world_).value_or(input_.rest),
                       .normal = facing() * normal_};
    FeetFit fit(body, feet_, ground_at, rule_.bakes() ? rule_.max_error_rad / 40 : 0);
    const std::optional<FeetFit::Tilt> tilt = find_tilt(body, fit);
    SolveResult& goal = result();
    if (tilt) restrain(tilt->rotation, {});
    const auto seat = tilt ? fit.seat(goal.rotation, rule_.surface().gap) : std::nullopt;
    if (!seat) return ground.why_none_below(middle);

    goal.pivot = pivot_ + seat->lift * from_world_[1];
    goal.is_limited = goal.is_limited || tilt->is_limited;
    goal.footing = seat->footing;
    goal.guide.direction_world = facing() * tilt->wanted_normal_world;
    goal.guide.target_world = middle;
    return SolveStatus::solved;
  }

  void describe(Notes& notes) const override {
    const auto lost = std::ranges::count(feet_, false, &FeetFit::Foot::is_grounded);
    const char* kind = rule_.feet->nodes             ? "the lowest points of its descendants"
                       : !rule_.feet->is_automatic() ? "as the rule says"
                       : feet_.size() == 2           ? "the ends of its narrow base"
                                                     : "the corners of its base";
    notes.push_back(
        {"feet", fmt::format("{}, {}{}", feet_.size(), kind,
                             lost > 0 ? fmt::format("; {} with no ground", lost) : "")});
  }

  std::optional<std::pair<Mat3, Mat3>> shape_;  // The feet were found for these two stretches.
  std::vector<FeetFit::Foot> feet_;
  std::vector<Probe> probes_;
  HeightGrid::Cursor middle_cursor_;
};

}  // namespace

std::unique_ptr<Solver> AlignNormal::make_solver(const Job& job, const Pose& pose) const {
  if (feet) return std::make_unique<FeetSolver>(*this, job, pose);
  return std::make_unique<SurfaceSolver>(*this, job, pose);
}

}  // namespace gltfaim
