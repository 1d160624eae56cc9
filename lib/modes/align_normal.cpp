#include <fmt/core.h>

#include "lint/z_up.hpp"
#include "math/align.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "rules/mode_table.hpp"

namespace gltfaim {
namespace {

constexpr SolveStatus no_source_face = mode_status(0);

/// Warns of an upright prop that came down onto the back of a face, and so was turned over.
void warn_if_hung_under_ground(const Task& task, SceneCache& cache, Log& log) {
  const auto height_of_up = [&](RestPose& pose) {
    pose.freeze(cache.scene()[task.source].parent);
    return normalize(pose.world(task.source).linear * y_axis).y;
  };
  if (height_of_up(cache.input()) < 0.7 || height_of_up(cache.rest()) > -0.5) return;
  const Vec3 pivot = task.constraint().local_pivot(cache.prepare(task), cache.rest(),
                                                   cache.rest().local(task.source));
  if (cache.rest().world(task.source).point(pivot).y >=
      cache.input().world(task.source).point(pivot).y - 1e-6)
    return;
  log.warning("props that hang upside down", [&] {
    return task.rule->at.describe(
        fmt::format("{} hangs upside down, since the target's faces under it point down",
                    cache.scene().label(task.source)),
        "to stand it on top, flip the target's normals or make its material double-sided");
  });
}

/// Makes a normal of the source agree with the target's, and can seat the source on it.
class AlignNormal final : public Constraint {
 public:
  Normal normal{};
  bool opposite = false;
  std::optional<double> max_tilt_rad{};

  AlignNormal() { query.surface.emplace(); }

  [[nodiscard]] SurfaceQuery& surface() { return *query.surface; }
  [[nodiscard]] const SurfaceQuery& surface() const { return *query.surface; }

  void check(const KeyChecker& keys) const override {
    Constraint::check(keys);
    const Target::Kind target = keys.rule().target.kind;
    const bool is_direction = target == Target::Kind::direction;
    keys.refuse_if(target == Target::Kind::point, "target", "a point has no normal to align to",
                   "give a node, or {direction: [x, y, z]}");
    keys.refuse_if(is_direction && surface().contact, "contact",
                   "contact needs a surface, and the target is a direction");
    keys.refuse_if(limit.form == Limit::Form::yaw_pitch, "limit",
                   "a limit on yaw and pitch is for aiming", "give one number: the largest turn");
    keys.idle_if(!surface().contact, "gap", "without 'contact: true'");
    keys.idle_if(is_direction, "target-normal", "on a direction");
    const Normal::Kind kind = surface().normal.kind;
    const bool is_fixed = is_direction || kind == Normal::Kind::axis ||
                          kind == Normal::Kind::plane || kind == Normal::Kind::face;
    for (const char* key : {"smooth", "radius"}) {
      keys.idle_if(is_fixed, key, "unless the normal is taken from a surface");
    }
  }

  [[nodiscard]] bool moves() const override { return Constraint::moves() || surface().contact; }

  void prepare(Job& job, SceneCache& cache) const override {
    const NodeId source = job.task->source;
    if (pivot.needs_geometry() || normal.kind == Normal::Kind::automatic ||
        normal.kind == Normal::Kind::plane) {
      job.geometry = &cache.source_geometry(*job.task);
    }
    if (normal.kind == Normal::Kind::face && cache.scene()[source].mesh != none) {
      job.mode_data = cache.shapes().own_part(source, cache.input()).mesh;
    }
  }

  /// Returns the normal in the source's own axes, if it has one.
  [[nodiscard]] std::optional<Vec3> source_normal(const Job& job, const Transform& local) const {
    using enum Normal::Kind;
    if (normal.kind == axis) return normal.axis;
    if (normal.kind == automatic && !job.geometry->is_flat()) return y_axis;
    std::optional<Plane> found;
    if (normal.kind != face) found = job.geometry->largest_plane(local.stretch());
    if (job.mode_data.has_value()) {
      found = plane_of_face(*std::any_cast<const Mesh*>(job.mode_data), normal.face);
    }
    return found ? std::optional(normalize(found->area_normal)) : std::nullopt;
  }

  [[nodiscard]] std::unique_ptr<Solver> make_solver(const Job& job,
                                                    const Pose& pose) const override;

  [[nodiscard]] Vec3 local_pivot(const Job& job, const Pose& /*pose*/,
                                 const Transform& local) const override {
    return job.source_point(pivot, source_normal(job, local).value_or(y_axis));
  }

  [[nodiscard]] std::string_view verb() const override { return "align"; }

  [[nodiscard]] Explanation explain(SolveStatus status, const Task& task,
                                    Scene& scene) const override {
    if (status == no_source_face) {
      return {"it has no face to take its normal from", "give 'normal' as an axis"};
    }
    if (status == SolveStatus::no_surface && surface().normal.kind == Normal::Kind::below) {
      return {"the target has no surface below or above it",
              pivot.is_origin() ? "if its origin lies far from its mesh, add 'pivot: bottom'"
                                : "try 'target-normal: nearest'"};
    }
    if (status == SolveStatus::no_surface && surface().normal.kind == Normal::Kind::face) {
      return {"the target has no surface at that face: the face is missing or has no area"};
    }
    return Constraint::explain(status, task, scene);
  }

  void advise(const Task& task, bool is_changed, SceneCache& cache, Log& log) const override {
    const bool stands_on_y = normal.kind == Normal::Kind::automatic ||
                             (normal.kind == Normal::Kind::axis && normal.axis == y_axis);
    if (is_changed && surface().contact && !opposite && stands_on_y)
      warn_if_hung_under_ground(task, cache, log);
    if (!is_changed || normal.kind != Normal::Kind::automatic || !is_z_up_model(task, cache) ||
        cache.source_geometry(task).is_flat()) {
      return;
    }
    warn_of_z_up(
        task, cache, [](const StandingAxes& axes) { return "normal: " + axes.up; }, "normal: +y",
        log);
  }
};

class AlignNormalSolver final : public Solver {
 public:
  AlignNormalSolver(const AlignNormal& rule, const Job& job, const Pose& pose)
      : Solver(job, pose), rule_(rule), target_(job.task->rule->target) {}

 private:
  SolveStatus set_up() override {
    const std::optional<Vec3> normal_local = rule_.source_normal(job_, input_.local);
    if (!normal_local) return no_source_face;
    AimGuide& guide = result().guide;
    guide.is_normal = true;
    guide.axis_local = *normal_local;
    guide.start_local = job_.source_point(rule_.pivot, *normal_local);
    set_pivot(guide.start_local);
    normal_ = normalize(normal_matrix(stretch_) * *normal_local);
    return SolveStatus::solved;
  }

  SolveStatus find_goal() override {
    const SurfaceQuery& surface = rule_.surface();
    SolveResult& goal = result();
    const double facing = rule_.opposite ? -1 : 1;
    SurfacePoint touch{pivot_world_, target_.vector};
    if (target_.kind == Target::Kind::nodes) {
      const Vec3 now_world = transpose(from_world_) * (input_.local.placement.rotation * normal_);
      const Solved<SurfacePoint> found =
          job_.targets.surface_point(pose_, pivot_world_, facing * now_world);
      if (!found) return found.status;
      touch = *found;
      goal.guide.target_world = touch.point;
    }
    if (surface.contact) {
      const Vec3 out = surface.normal.kind == Normal::Kind::below ? y_axis : touch.normal;
      goal.pivot = pivot_ + from_world_ * (touch.point - pivot_world_ + surface.gap * out);
    }

    const Vec3 wanted = facing * normalize(touch.normal);
    const Vec3 allowed = rule_.max_tilt_rad ? limit_tilt(wanted, *rule_.max_tilt_rad) : wanted;
    goal.guide.direction_world = wanted;
    restrain(align(input_.parent.linear, input_.rest, normal_, allowed), {});
    goal.is_limited = goal.is_limited || distance(allowed, wanted) > 1e-9;
    return SolveStatus::solved;
  }

  void describe(Notes& notes) const override {
    using enum Normal::Kind;
    const Normal::Kind kind = rule_.normal.kind;
    const char* reason = kind != automatic          ? "as the rule says"
                         : job_.geometry->is_flat() ? "its plane's, as it is flat"
                                                    : "by default, as it is not flat";
    const Vec3 normal = *rule_.source_normal(job_, input_.local);
    notes.push_back({"normal", axis_text(normal) + ", " + reason});
    if (rule_.max_tilt_rad) notes.push_back({"max-tilt", angle_text(*rule_.max_tilt_rad)});
  }

  const AlignNormal& rule_;
  const Target& target_;
  Vec3 normal_ = y_axis;  // It has the source's own scale applied, and no rotation.
};

std::unique_ptr<Solver> AlignNormal::make_solver(const Job& job, const Pose& pose) const {
  return std::make_unique<AlignNormalSolver>(*this, job, pose);
}

Normal read_normal(const Yaml& value, bool is_of_target) {
  if (value.is_mapping()) {
    const Yaml& face = require(read_fields(value, words("face"))[0], value, "{face: N}");
    return {.kind = Normal::Kind::face, .face = read_whole(face)};
  }
  constexpr auto all_names = words("auto", "plane", "nearest", "below");
  const Words names = Words(all_names).first(is_of_target ? 4 : 2);
  if (const auto kind = find_word(value.text(), names)) return {static_cast<Normal::Kind>(*kind)};
  return {Normal::Kind::axis, read_axis(value, names)};
}

// clang-format off
constexpr std::array align_normal_keys = std::to_array<Key>({
    {"normal", "NORMAL", "auto",
     "The source's: an axis, plane or {face: N}; auto is plane if it is flat, else +y.", "normal",
     [](Value v, AlignNormal& s) { s.normal = read_normal(v, false); }},
    {"target-normal", "NORMAL", "auto",
     "The target's: as normal, or nearest or below on its surface; auto is plane if it is flat, "
     "nearest for other geometry, else +y.",
     R"({"anyOf": [{"enum": ["nearest", "below"]}, "@normal"]})",
     [](Value v, AlignNormal& s) { s.surface().normal = read_normal(v, true); }},
    {"facing", "same|opposite", "same", "opposite puts the two face to face.",
     R"({"enum": ["same", "opposite"]})",
     [](Value v, AlignNormal& s) { s.opposite = is_second_of(v, "same", "opposite"); }},
    {"smooth", "BOOL", "false", "Use interpolated vertex normals.", "switch",
     [](Value v, AlignNormal& s) { s.surface().smooth = read_switch(v); }},
    {"radius", "DISTANCE", "0", "Average the faces within this distance, by area.",
     R"({"type": "number", "minimum": 0})",
     [](Value v, AlignNormal& s) { s.surface().radius = read_number(v, 0); }},
    {"max-tilt", "DEGREES", "none", "The largest angle between the result and world +y.",
     R"({"anyOf": [{"type": "number", "minimum": 0, "maximum": 180}, {"const": "none"}]})",
     [](Value v, AlignNormal& s) {
       if (!is_word(v, "none")) s.max_tilt_rad = read_angle(v);
     }},
    {"contact", "BOOL", "false", "Also move the pivot onto the surface.", "switch",
     [](Value v, AlignNormal& s) { s.surface().contact = read_switch(v); }},
    {"gap", "DISTANCE", "0",
     "With contact, stay this far out along the normal; straight up for below.", R"({"type": "number"})",
     [](Value v, AlignNormal& s) { s.surface().gap = read_number(v); }},
});
// clang-format on

}  // namespace

Mode align_normal_mode() {
  return {.name = "align-normal",
          .make_settings = make_settings<AlignNormal>,
          .keys = {align_normal_keys},
          .aliases = {"normal-alignment", "normal"},
          .purpose = "Lays a node flat on a surface, or stands it on the ground."};
}

}  // namespace gltfaim
