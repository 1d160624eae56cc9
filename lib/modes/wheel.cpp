#include <fmt/format.h>

#include "bake/path.hpp"
#include "bake/sampling.hpp"
#include "bake/spin.hpp"
#include "constraint/scene_cache.hpp"
#include "math/cuts.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "rules/mode_table.hpp"
#include "scene/axes.hpp"

namespace gltfaim {
namespace {

/// Spins the source so that it rolls without sliding, as its parent carries it along.
class Wheel final : public Constraint {
 public:
  static constexpr SolveStatus no_radius = mode_status(0);
  static constexpr SolveStatus upright_axle = mode_status(1);

  /// What is read of the file for one wheel.
  struct Shape {
    const RestPose* input = nullptr;
    double radius = 0;  ///< It is in the parent's space, for each unit of the wheel's own scale.
  };

  std::optional<Vec3> hinge{};
  std::optional<double> radius_world{};

  void check(const KeyChecker& keys) const override {
    Constraint::check(keys);
    keys.refuse_if(!hinge, "hinge", "a wheel needs a hinge",
                   "give the local axis of its axle, such as 'hinge: +x'");
    keys.refuse_if(!bakes(), "bake", "a wheel needs 'bake', since it rolls only in a clip",
                   "add 'bake: all', or name the clips");
  }

  [[nodiscard]] bool writes_rest() const override { return false; }
  [[nodiscard]] bool compounds() const override { return false; }
  [[nodiscard]] bool spins() const override { return true; }

  void prepare(Job& job, SceneCache& cache) const override {
    Constraint::prepare(job, cache);
    Shape shape{&cache.input()};
    if (!radius_world) shape.radius = furthest_from_axle(job, cache.source_geometry(*job.task));
    job.mode_data = shape;
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;
  [[nodiscard]] std::unique_ptr<Motion> filter(Layer& layer, double tolerance_rad) const override;

  [[nodiscard]] std::string_view verb() const override { return "roll"; }

  void describe(const Job& job, const Pose& pose, Notes& notes) const override {
    const double radius = std::any_cast<const Shape&>(job.mode_data).radius *
                          largest_gain(pose.world(job.task->source).linear);
    notes.push_back({"hinge", "it spins about its own " + axis_text(*hinge)});
    notes.push_back(
        {"radius", radius_world ? number_text(*radius_world) + ", as the rule says"
                                : number_text(radius) + ", to its furthest vertex from the axle"});
  }

  [[nodiscard]] Explanation explain(SolveStatus status, const Task& task,
                                    Scene& scene) const override {
    if (status == no_radius) {
      return {"it has no geometry to take a radius from", "give 'radius' in scene units"};
    }
    if (status == upright_axle) {
      return {fmt::format("its hinge, {}, stands upright", axis_text(*hinge)),
              "give the local axis of its axle"};
    }
    return Constraint::explain(status, task, scene);
  }

 private:
  [[nodiscard]] double furthest_from_axle(const Job& job, const Geometry& geometry) const {
    Transform local = (*job.scene)[job.task->source].local;
    if (local.scale == zero) local = {};
    const Mat3 stretch = local.stretch() / largest_part(local.scale);
    const Vec3 axle = spin_axis(local, *hinge);
    const Vec3 hub = job.source_point(pivot, y_axis);
    double furthest = 0;
    for (const Part& part : geometry.parts()) {
      for (const Vec3& position : part.mesh->positions) {
        const Vec3 spoke = stretch * (part.placement.point(position) - hub);
        furthest = std::max(furthest, length(across(spoke, axle)));
      }
    }
    return furthest;
  }
};

/// At any one moment a wheel stays as it is. Only the way that it has come makes it turn.
class WheelSolver final : public Solver {
 public:
  WheelSolver(const Wheel& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule) {}

 private:
  SolveStatus set_up() override {
    AimGuide& guide = result().guide;
    guide.axis_local = *rule_.hinge;
    guide.start_local = job_.source_point(rule_.pivot, y_axis);
    set_pivot(guide.start_local);
    const bool has_radius =
        rule_.radius_world || std::any_cast<const Wheel::Shape&>(job_.mode_data).radius > 0;
    return has_radius ? SolveStatus::solved : Wheel::no_radius;
  }

  SolveStatus find_goal() override {
    result().rotation = input_.local.placement.rotation;
    const Vec3 axle =
        normalize(input_.parent.linear * (result().rotation * (stretch_ * *rule_.hinge)));
    result().guide.direction_world = axle;
    return std::abs(axle.y) > 0.999 ? Wheel::upright_axle : SolveStatus::solved;
  }

  const Wheel& rule_;
};

/// Where a wheel touches the ground at one time.
struct Tread {
  double time_s = 0;
  Vec3 bottom = zero;
  Vec3 ahead = zero;  ///< A positive spin rolls this way. It is zero for a wheel that is not seen.
  double radius = 1;

  /// Returns the spin that it takes to roll on to `next`.
  [[nodiscard]] double spin_to(const Tread& next) const {
    if (ahead == zero || next.ahead == zero) return 0;
    // The mean of two headings is shorter than the mean over the arc between them.
    const Vec3 bend = next.ahead - ahead;
    return dot(next.bottom - bottom, ahead + next.ahead) * (1 + dot(bend, bend) / 12) /
           (radius + next.radius);
  }
};

/// Returns the way to the ground in the space of the wheel's parent. It is the axis of the vehicle
/// that points most nearly down at rest, so it holds on a slope, and under a fork that leans.
Vec3 way_down(const Layer& layer, const RestPose& input) {
  const NodeId parent = (*layer.job().scene)[layer.task().source].parent;
  const NodeId vehicle = layer.pose().vehicle();
  const Mat3 axes = input.world(vehicle == none ? parent : vehicle).linear;
  const std::optional<Mat3> from_world = invert(input.world(parent).linear);
  if (!from_world) return -y_axis;
  const Vec3 heights(normalize(axes[0]).y, normalize(axes[1]).y, normalize(axes[2]).y);
  const int upright = dominant_axis(heights);
  return normalize(*from_world * axes[upright] * -heights[upright]);
}

std::unique_ptr<Motion> Wheel::filter(Layer& layer, double tolerance_rad) const {
  const auto& shape = std::any_cast<const Shape&>(layer.job().mode_data);
  const Vec3 down = way_down(layer, *shape.input);
  const auto tread_at = [&](double time_s) {
    const Vec3 hub = pivot_at(layer, time_s);
    const Transform& local = layer.local();
    const Mat3 to_world = layer.parent_world().linear;
    const Vec3 axle = rest.value_or(local.placement.rotation) * spin_axis(local, *hinge);
    const Vec3 spoke = renormalize(across(down, axle));
    const Vec3 spoke_world = to_world * spoke;
    const Vec3 way = to_world * cross(spoke, axle);
    const double size = shape.radius * largest_part(local.scale);
    const Tread tread{
        time_s, hub + (radius_world ? *radius_world / length(spoke_world) : size) * spoke_world,
        renormalize(way), radius_world.value_or(size * length(way))};
    return is_finite(tread.bottom + tread.ahead / tread.radius) ? tread : Tread{time_s};
  };
  const auto is_straight = [&](const Tread& start, const Tread& middle, const Tread& end) {
    constexpr double widest_bend = 0.1;
    return std::abs(start.spin_to(middle) - middle.spin_to(end)) <= tolerance_rad / 2 &&
           distance(start.ahead, end.ahead) <= widest_bend;
  };

  const std::vector<TimeSpan> cuts = path_cuts(layer);
  std::vector<CountedAngle> angles;
  Tread last;
  trace_curve(tracing_times(layer, cuts), tread_at, is_straight, [&](const Tread& tread) {
    const double step_s = (last.time_s + tread.time_s) / 2;
    const double spin_rad = has_cut(cuts, {step_s, step_s}) ? 0 : last.spin_to(tread);
    angles.push_back({tread.time_s, angles.empty() ? 0 : angles.back().angle_rad + spin_rad});
    if (angles.size() > layer.most_samples()) layer.fail_on_length();
    last = tread;
  });
  return spin(layer, *hinge, angles, tolerance_rad);
}

std::unique_ptr<Solver> Wheel::make_solver(const Job& job, const Pose& pose) const {
  return std::make_unique<WheelSolver>(*this, job, pose);
}

// clang-format off
constexpr std::array wheel_keys = std::to_array<Key>({
    {"hinge", "AXIS", "", "The local axis of the axle; required.", "axis",
     [](Value v, Wheel& s) { s.hinge = read_axis(v); }},
    {"radius", "DISTANCE", "its furthest vertex from the axle", "The radius, in scene units.",
     "positive", [](Value v, Wheel& s) { s.radius_world = read_positive(v); }},
});
// clang-format on

}  // namespace

Mode wheel_mode() {
  return {.name = "wheel",
          .make_settings = make_settings<Wheel>,
          .keys = {wheel_keys},
          .refused_keys = {"target", "pick", "limit", "reverse"},
          .purpose = "Spins a wheel in a clip so that it rolls without sliding."};
}

}  // namespace gltfaim
