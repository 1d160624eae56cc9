#include "constraint/solver.hpp"

#include <fmt/format.h>

#include "core/limits.hpp"
#include "math/rotation.hpp"
#include "modes/stand/footprint.hpp"
#include "modes/stand/measures.hpp"
#include "modes/stand/stand.hpp"
#include "scene/axes.hpp"

namespace gltfaim::stand {
namespace {

/// A turn this small comes from the rounding of 32-bit files.
constexpr double noise_rad = 2e-6;

/// Its vectors have the source's own scale applied and no rotation, unless their names say more.
class StandSolver final : public Solver {
 public:
  StandSolver(const Stand& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule), subject_(*std::any_cast<Subject*>(job.mode_data)) {}

 private:
  SolveStatus set_up() override {
    for (const auto step : {&StandSolver::choose_up, &StandSolver::level, &StandSolver::erect,
                            &StandSolver::face_forward, &StandSolver::square}) {
      if (const SolveStatus status = (this->*step)(); status != SolveStatus::solved) return status;
    }
    AimGuide& guide = result().guide;
    guide.is_normal = is_up_a_normal_;
    guide.axis_local = normalize((is_up_a_normal_ ? transpose(stretch_) : inverse(stretch_)) * up_);
    guide.direction_world = y_axis;
    guide.start_local = job_.source_point(rule_.pivot_of(*job_.task), guide.axis_local);
    set_pivot(guide.start_local);
    return SolveStatus::solved;
  }

  SolveStatus find_goal() override {
    restrain(rotation_, {});
    if (subject_.measures != nullptr) {
      refuse_if_too_many(*subject_.vertices_read += body().vertex_count(), *job_.task);
    }
    return rule_.floor || rule_.center ? place() : SolveStatus::solved;
  }

  void describe(Notes& notes) const override {
    std::string up = rule_.up ? axis_text(*rule_.up) + ", as the rule says" : "whatever is up now";
    if (guess_ && guess_->rival) up += ", as no side is clearly ahead";
    if (guess_ && !guess_->rival) up = axis_text(guess_->up) + ", because " + guess_->reason;
    notes.push_back({"up", up});
    if (rule_.level) {
      notes.push_back({"level", levelled_rad_ ? "its base is " + angle_text(*levelled_rad_) + " off"
                                              : "no base clearly wins"});
    }
    if (rule_.forward) notes.push_back({"forward", axis_text(*rule_.forward)});
    if (rule_.square) {
      notes.push_back({"square", squared_rad_ ? angle_text(*squared_rad_) + " about +y"
                                              : "no turn, as its footprint is no rectangle"});
    }
    if (rule_.floor) notes.push_back({"floor", number_text(*rule_.floor)});
  }

  [[nodiscard]] Body body() const { return subject_.measures->body().transformed(stretch_); }

  /// Returns the normal, in the parent's space, of the planes that lie across a world axis.
  [[nodiscard]] Vec3 normal_in_parent(const Vec3& axis_world) const {
    return normalize(transpose(input_.parent.linear) * axis_world);
  }
  /// Returns what `up_` has to become in the parent's space.
  [[nodiscard]] Vec3 vertical_in_parent() const {
    return is_up_a_normal_ ? normal_in_parent(y_axis) : normalize(from_world_ * y_axis);
  }
  /// Returns the two turns about the vertical that lay `direction` across a world axis.
  [[nodiscard]] Twists turns_across(const Vec3& direction, const Vec3& axis_world) const {
    return twist(vertical_in_parent(), normalize(rotation_ * direction),
                 normal_in_parent(axis_world), 0);
  }
  [[nodiscard]] Quat turned(double angle_rad) const {
    return glm::angleAxis(angle_rad, vertical_in_parent()) * rotation_;
  }

  SolveStatus choose_up() {
    std::optional<Vec3> axis_local = rule_.up;
    if (rule_.guesses_up) {
      const Solved<Sides>& sides = subject_.measures->sides();
      if (!sides) return sides.status;
      guess_ = guess_up(*sides, subject_.hints);
      if (!guess_->rival) axis_local = guess_->up;
    }
    is_up_a_normal_ = !axis_local;
    up_ = axis_local ? normalize(stretch_ * *axis_local)
                     : conjugate(input_.rest) * normal_in_parent(y_axis);
    return SolveStatus::solved;
  }

  SolveStatus level() {
    if (!rule_.level) return SolveStatus::solved;
    const Solved<HullNormals>& own_hull = subject_.measures->hull();
    if (!own_hull) return own_hull.status;
    HullNormals hull = *own_hull;
    const Mat3 stretch_normal = normal_matrix(stretch_ / largest_gain(stretch_));
    for (Vec3& normal : hull) normal = stretch_normal * normal;

    if (const std::optional<Vec3> up = level_up(body(), hull, up_)) {
      is_up_a_normal_ = true;
      levelled_rad_ = angle_between(*up, up_);
      if (*levelled_rad_ > noise_rad) up_ = *up;
    } else {
      subject_.lacks_base = true;
    }
    return SolveStatus::solved;
  }

  SolveStatus erect() {
    // A model is most often upside down from two quarter turns about x, so that is the way back.
    const Quat tip = swing(input_.rest * up_, vertical_in_parent(), from_world_ * x_axis);
    if (angle_between(tip, identity) > noise_rad) subject_.is_tipped = true;
    rotation_ = tip * input_.rest;
    sideways_ = conjugate(rotation_) * (from_world_ * x_axis);
    return SolveStatus::solved;
  }

  SolveStatus face_forward() {
    if (!rule_.forward) return SolveStatus::solved;
    const Vec3 forward = stretch_ * *rule_.forward;
    const auto [angles_rad, is_exact] = turns_across(forward, x_axis);
    if (!is_exact || are_parallel(forward, up_)) {
      // If the guess of up has failed, the user is told so, and that is the cause.
      return guess_ && guess_->rival ? SolveStatus::solved : vertical_forward;
    }
    rotation_ = std::ranges::max(
        {turned(angles_rad[0]), turned(angles_rad[1])}, {},
        [&](const Quat& rotation) { return dot(rotation * forward, normal_in_parent(z_axis)); });
    return SolveStatus::solved;
  }

  SolveStatus square() {
    if (!rule_.square) return SolveStatus::solved;
    const Solved<std::optional<Vec3>> side = footprint_side(body(), up_, sideways_);
    if (!side || !*side) return side.status;

    // Of two equal turns the positive one wins, whatever the rounding.
    const auto cost = [](double angle_rad) {
      return std::abs(std::remainder(angle_rad, 2 * pi) - noise_rad);
    };
    double best_rad = pi;
    for (const Vec3& edge : {**side, cross(up_, **side)}) {
      const auto [one_rad, other_rad] = turns_across(edge, z_axis).angles_rad;
      best_rad = std::ranges::min({best_rad, one_rad, other_rad}, {}, cost);
    }
    rotation_ = turned(best_rad);
    squared_rad_ = std::remainder(best_rad, 2 * pi);
    return SolveStatus::solved;
  }

  SolveStatus place() {
    SolveResult& goal = result();
    const Solved<Box> box =
        body().transformed(input_.parent.linear * mat3_cast(goal.rotation)).box();
    if (!box) return box.status;
    const Vec3 origin_world = input_.parent.point(pivot_ - goal.rotation * goal.arm);
    Vec3 shift_world = rule_.center ? -origin_world - box->center() : zero;
    shift_world.y = rule_.floor ? *rule_.floor - origin_world.y - box->min.y : 0;
    goal.pivot = pivot_ + from_world_ * shift_world;
    return SolveStatus::solved;
  }

  const Stand& rule_;
  Subject& subject_;
  std::optional<UpGuess> guess_;
  std::optional<double> levelled_rad_;  // It is empty without a base.
  std::optional<double> squared_rad_;   // It is empty unless the footprint is a rectangle.
  Vec3 up_ = y_axis;
  // Under a stretch, a line that is vertical is not the normal of a plane that is level.
  bool is_up_a_normal_ = false;
  Vec3 sideways_ = x_axis;  // It lies along world x once the source is upright, before any heading.
  Quat rotation_ = identity;
};

}  // namespace

void refuse_if_too_many(std::uint64_t vertices, const Task& task) {
  if (vertices <= limits::stood_vertices) return;
  task.rule->at.fail(
      fmt::format("standing these sources reads more than {} vertices", limits::stood_vertices),
      "each source, instance and baked moment counts; stand their mesh once, in a file of its own");
}

std::unique_ptr<Solver> Stand::make_solver(const Job& job, const Pose& pose) const {
  return std::make_unique<StandSolver>(*this, job, pose);
}

}  // namespace gltfaim::stand
