#include <fmt/format.h>

#include "bake/sampling.hpp"
#include "bake/spin.hpp"
#include "constraint/scene_cache.hpp"
#include "constraint/task_binder.hpp"
#include "math/aim.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "rules/mode_table.hpp"
#include "scene/axes.hpp"

namespace gltfaim {
namespace {

/// Gives the source the target's axes in the world. With a hinge it is a drive, as between gears.
class CopyRotation final : public Constraint {
 public:
  static constexpr std::uint8_t driver_role = 1;

  std::optional<Vec3> hinge{};
  std::optional<Vec3> target_hinge{};
  double ratio = 1;

  CopyRotation() { query.reads_axes = true; }

  void check(const KeyChecker& keys) const override {
    Constraint::check(keys);
    keys.refuse_if(keys.rule().target.kind != Target::Kind::nodes, "target",
                   "copy-rotation needs a node as its target", "to face a direction, use look-at");
    keys.refuse_if(pick == Pick::average, "pick", "rotations cannot be averaged",
                   "use 'pick: nearest', or two rules with a 'weight' on the second");
    keys.refuse_if(hinge && limit.form == Limit::Form::yaw_pitch, "limit",
                   "a drive has no yaw and pitch to limit", "give [min, max] about the hinge");
    for (const char* key : {"ratio", "target-hinge"}) keys.idle_if(!hinge, key, "without 'hinge'");
  }

  [[nodiscard]] bool has_hinge() const override { return hinge.has_value(); }
  [[nodiscard]] bool spins() const override { return has_hinge(); }
  [[nodiscard]] bool compounds() const override { return !hinge && Constraint::compounds(); }

  /// A drive reads only the target's own turn, so the target may be anywhere, even below the
  /// source.
  void bind(Task& task, TaskBinder& binder) const override {
    if (!hinge) return;
    const NodeId driver = binder.find_one(task.rule->target.nodes, "the target of a drive");
    task.targets = none;
    task.status = SolveStatus::solved;
    if (driver != none) binder.read({driver, Reads::local, driver_role});
  }

  /// A clip counts its turns on from the one that the rules have given the target at rest.
  void prepare(Job& job, SceneCache& cache) const override {
    Constraint::prepare(job, cache);
    if (hinge) job.mode_data = driver_angle(job, cache.rest());
  }

  /// Returns the target's turn from its rest about its hinge, from -pi to pi.
  [[nodiscard]] double driver_angle(const Job& job, const Pose& pose) const {
    const NodeId driver = job.task->node_in(driver_role);
    const Transform& in_file = (*job.scene)[driver].local;
    const Quat turn = conjugate(in_file.placement.rotation) * pose.local(driver).placement.rotation;
    const Vec3 axis = spin_axis(in_file, target_hinge.value_or(*hinge));
    return std::remainder(2 * std::atan2(dot(Vec3(turn.x, turn.y, turn.z), axis), turn.w), 2 * pi);
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;

  [[nodiscard]] std::unique_ptr<Motion> filter(Layer& layer, double tolerance_rad) const override {
    if (!hinge) return nullptr;
    const auto driver_at = [&](double time_s) {
      layer.pose().seek(time_s);
      return CountedAngle{time_s, driver_angle(layer.job(), layer.pose().scene_pose())};
    };
    const auto step = [](double from_rad, double to_rad) {
      return std::remainder(to_rad - from_rad, 2 * pi);
    };
    const auto is_straight = [&](const CountedAngle& start, const CountedAngle& middle,
                                 const CountedAngle& end) {
      const double early = step(start.angle_rad, middle.angle_rad);
      const double late = step(middle.angle_rad, end.angle_rad);
      return std::abs((late - early) * ratio) <= tolerance_rad / 2 && std::abs(early) < pi / 4;
    };

    std::vector<CountedAngle> angles;
    auto counted_rad = std::any_cast<double>(layer.job().mode_data);
    trace_curve(tracing_times(layer, {}), driver_at, is_straight, [&](const CountedAngle& at) {
      counted_rad += step(counted_rad, at.angle_rad);
      angles.push_back({at.time_s, ratio * counted_rad});
      if (angles.size() > layer.most_samples()) layer.fail_on_length();
    });
    return spin(layer, *hinge, angles, tolerance_rad);
  }

  void describe(const Job& job, const Pose& /*pose*/, Notes& notes) const override {
    if (!hinge) return;
    notes.push_back({"drive", fmt::format("about its own {}, {} times the turn of {} about {}",
                                          axis_text(*hinge), number_text(ratio),
                                          job.scene->label(job.task->node_in(driver_role)),
                                          axis_text(target_hinge.value_or(*hinge)))});
  }
};

class CopyRotationSolver final : public Solver {
 public:
  CopyRotationSolver(const CopyRotation& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule) {}

 private:
  SolveStatus set_up() override {
    AimGuide& guide = result().guide;
    guide.start_local = job_.source_point(rule_.pivot, y_axis);
    set_pivot(guide.start_local);
    return SolveStatus::solved;
  }

  SolveStatus find_goal() override { return rule_.hinge ? drive() : copy_axes(); }

  SolveStatus copy_axes() {
    const Mat3 wanted = pose_.world(job_.targets.chosen(pose_, pivot_world_, pivot_world_)).linear;
    const Solved<Quat> whole = match_axes(input_.parent.linear, stretch_, wanted);
    if (!whole) return whole.status;
    result().guide.direction_world = normalize(wanted[2]);
    const Vec3 forward = normalize(stretch_[2]);
    restrain(*whole, {forward, normalize(across(stretch_[1], forward)), std::nullopt,
                      handedness(input_.parent.linear)});
    return SolveStatus::solved;
  }

  /// The guide is the axle.
  SolveStatus drive() {
    const double whole_rad = rule_.ratio * rule_.driver_angle(job_, pose_);
    const double angle_rad = restrained_angle(rule_, whole_rad, moment_.weight);
    SolveResult& goal = result();
    goal.rotation = input_.rest * glm::angleAxis(angle_rad, spin_axis(input_.local, *rule_.hinge));
    goal.is_limited = angle_rad != whole_rad * moment_.weight;
    goal.guide.axis_local = *rule_.hinge;
    goal.guide.direction_world =
        normalize(input_.parent.linear * (goal.rotation * (stretch_ * *rule_.hinge)));
    return SolveStatus::solved;
  }

  const CopyRotation& rule_;
};

std::unique_ptr<Solver> CopyRotation::make_solver(const Job& job, const Pose& pose) const {
  return std::make_unique<CopyRotationSolver>(*this, job, pose);
}

// clang-format off
constexpr std::array copy_rotation_keys = std::to_array<Key>({
    {"hinge", "AXIS|none", "none",
     "Turn only about this local axis, by the target's turn about its own, as gears do.",
     R"({"anyOf": [{"const": "none"}, "@axis"]})",
     [](Value v, CopyRotation& s) {
       if (!is_word(v, "none")) s.hinge = read_axis(v, words("none"));
     }},
    {"target-hinge", "AXIS", "the same as hinge",
     "With hinge, the local axis that the target turns about.", "axis",
     [](Value v, CopyRotation& s) { s.target_hinge = read_axis(v); }},
    {"ratio", "NUMBER", "1",
     "With hinge, the source's turns for each turn of the target; below 0 they go the other way.",
     R"({"type": "number"})", [](Value v, CopyRotation& s) { s.ratio = read_number(v); }},
});
// clang-format on

}  // namespace

Mode copy_rotation_mode() {
  return {.name = "copy-rotation",
          .make_settings = make_settings<CopyRotation>,
          .keys = {copy_rotation_keys},
          .refused_keys = {"reverse"},
          .purpose = "Turns a node as its target is turned, or drives it as a gear."};
}

}  // namespace gltfaim
