#include "transform/solver.hpp"

#include "math/aim.hpp"
#include "math/align.hpp"
#include "math/rotation.hpp"

namespace gltfaim {
namespace {

/// The axes that are aimed and the place where they start, in the source's own axes.
struct Gaze {
  Vec3 forward;
  Vec3 up;
  Vec3 origin = zero;
};

Gaze gaze_of(const Job& job, const Pose& pose) {
  const Task& task = *job.task;
  const Scene& scene = *job.scene;
  const Aiming& aiming = task.settings().aiming;
  const Vec3 forward =
      aiming.forward.value_or(scene[task.subject()].has_camera_or_light() ? -z_axis : z_axis);
  Gaze gaze{forward, aiming.up.value_or(are_parallel(forward, y_axis) ? z_axis : y_axis)};
  for (NodeId node = task.subject(); node != task.source; node = scene[node].parent) {
    const Affine local = pose.input_local(node).affine();
    gaze = {local.linear * gaze.forward, local.linear * gaze.up, local.point(gaze.origin)};
  }
  return gaze;
}

std::optional<Vec3> source_normal(const Job& job, const Transform& local) {
  using enum Normal::Kind;
  const Normal& normal = job.task->settings().alignment.normal;
  if (normal.kind == axis) return normal.axis;
  if (normal.kind == automatic && !job.geometry->is_flat()) return y_axis;
  std::optional<Plane> found;
  if (normal.kind != face) found = job.geometry->largest_plane(local.stretch());
  if (job.own_mesh != nullptr) found = plane_of_face(*job.own_mesh, normal.face);
  if (!found) return std::nullopt;
  return normalize(found->area_normal);
}

Vec3 source_point(const Job& job, const Point& point, const Vec3& up_local) {
  if (!point.needs_geometry()) return point.local;
  if (point.kind == Point::Kind::center) return job.geometry->box_point();
  return job.geometry->box_point(point.kind == Point::Kind::top ? up_local : -up_local);
}

class Solver {
 public:
  Solver(const Job& job, const Pose& pose, const Stance& stance, const Mat3& from_world, Goal& goal)
      : goal_(goal),
        job_(job),
        rule_(*job.task->rule),
        settings_(*rule_.settings),
        pose_(pose),
        stance_(stance),
        to_world_(stance.parent.linear),
        from_world_(from_world),
        stretch_(stance.local.stretch()) {
    goal_.sight.node = job.task->source;
  }

  Miss aim_source() {
    const Aiming& aiming = settings_.aiming;
    const Gaze gaze = gaze_of(job_, pose_);
    Sight& sight = goal_.sight;
    sight.axis_local = gaze.forward;
    sight.start_local = set_pivot(gaze.up);
    if (job_.task->eye != none) sight.start_local = gaze.origin;
    if (aiming.eye) sight.start_local = source_point(job_, *aiming.eye, gaze.up);

    Aim problem{.to_world = to_world_,
                .from_world = from_world_,
                .rest = stance_.rest,
                .forward = normalize(stretch_ * gaze.forward),
                .up = normalize(stretch_ * gaze.up),
                .up_world = world_up(),
                .roll_rad = aiming.roll_rad};
    if (!is_finite(problem.forward + problem.up)) return Miss::zero_scale;
    if (const Miss miss = set_target(problem); miss != Miss::solved) return miss;
    if (aiming.hinge.local)
      problem.hinge = normalize(stance_.rest * (stretch_ * *aiming.hinge.local));
    if (aiming.hinge.about_world_up) {
      if (!problem.up_world) return Miss::hinge_along_sight;
      problem.hinge = normalize(from_world_ * *problem.up_world);
    }

    if (problem.hinge) {
      sight.hinge_local = inverse(stretch_) * (conjugate(stance_.rest) * *problem.hinge);
    }

    const Solved<Quat> aimed = aim(problem);
    if (!aimed) return aimed.miss;
    restrain(*aimed, {problem.forward, problem.up, problem.hinge, handedness(to_world_)});
    if (goal_.is_limited && settings_.limit.form == Limit::Form::yaw_pitch && !problem.hinge &&
        settings_.weight == 1) {
      // The twist was settled for a line of sight that the limit has now changed.
      problem.rest = goal_.rotation;
      problem.eye = zero;
      problem.target = goal_.rotation * problem.forward;
      goal_.rotation = *aim(problem);
    }
    return Miss::solved;
  }

  Miss align_source() {
    const Alignment& alignment = settings_.alignment;
    const std::optional<Vec3> normal_local = source_normal(job_, stance_.local);
    if (!normal_local) return Miss::no_source_face;
    Sight& sight = goal_.sight;
    sight.is_normal = true;
    sight.axis_local = *normal_local;
    sight.start_local = set_pivot(*normal_local);

    const double facing = alignment.opposite ? -1 : 1;
    const Vec3 normal = normalize(normal_matrix(stretch_) * *normal_local);
    Spot spot{pivot_world_, rule_.target.vector};
    if (rule_.target.kind == Target::Kind::nodes) {
      const Vec3 now_world = transpose(from_world_) * (stance_.local.placement.rotation * normal);
      const Solved<Spot> found = job_.targets.spot(pose_, pivot_world_, facing * now_world);
      if (!found) return found.miss;
      spot = *found;
      sight.target_world = spot.point;
    }
    if (alignment.contact) {
      const Vec3 out = alignment.target_normal.kind == Normal::Kind::below ? y_axis : spot.normal;
      goal_.pivot += from_world_ * (spot.point - pivot_world_ + alignment.gap * out);
    }

    const Vec3 wanted = facing * normalize(spot.normal);
    const Vec3 allowed =
        alignment.max_tilt_rad ? limit_tilt(wanted, *alignment.max_tilt_rad) : wanted;
    sight.direction_world = wanted;
    restrain(align(to_world_, stance_.rest, normal, allowed), {});
    goal_.is_limited = goal_.is_limited || distance(allowed, wanted) > 1e-9;
    return Miss::solved;
  }

 private:
  /// Returns it in the source's own axes.
  Vec3 set_pivot(const Vec3& up_local) {
    const Vec3 pivot_local = source_point(job_, settings_.pivot, up_local);
    const Placement& found = stance_.local.placement;
    goal_.arm = stretch_ * pivot_local;
    goal_.pivot = found.translation + found.rotation * goal_.arm;
    pivot_world_ = stance_.parent.point(goal_.pivot);
    return pivot_local;
  }

  /// Whether the way from the pivot to `point` is no more than the rounding of the two.
  [[nodiscard]] bool is_at_pivot(const Vec3& point) const {
    const double size = largest_part(pivot_world_) + largest_part(stance_.parent.origin);
    return largest_part(point - pivot_world_) <= 1e-13 * size + 1e-100;
  }

  Miss set_target(Aim& problem) {
    const Target& target = rule_.target;
    if (target.kind == Target::Kind::direction) {
      goal_.sight.direction_world = target.vector;
      problem.target = from_world_ * target.vector;
      return Miss::solved;
    }
    const Vec3 point =
        settings_.aiming.offset_world + (target.kind == Target::Kind::point
                                             ? target.vector
                                             : job_.targets.point(pose_, pivot_world_));
    if (!is_finite(point + pivot_world_)) return Miss::out_of_range;
    if (is_at_pivot(point)) return Miss::on_target;
    goal_.sight.target_world = point;
    problem.target = from_world_ * (point - pivot_world_);
    problem.eye = stretch_ * goal_.sight.start_local - goal_.arm;
    return Miss::solved;
  }

  [[nodiscard]] std::optional<Vec3> world_up() const {
    const std::optional<Vec3>& axis = settings_.aiming.world_up.axis;
    const NodeId node = job_.task->up_node;
    if (node == none) return axis;
    if (!axis && is_at_pivot(pose_.origin(node))) return std::nullopt;
    const Vec3 up =
        normalize(axis ? pose_.world(node).linear * *axis : pose_.origin(node) - pivot_world_);
    return is_finite(up) ? std::optional(up) : std::nullopt;
  }

  void restrain(const Quat& whole, const Joint::Axes& axes) {
    goal_.rotation = settings_.weight == 1 ? whole : blend(stance_.rest, whole, settings_.weight);
    if (settings_.limit.form == Limit::Form::unlimited) return;
    goal_.joint = Joint(settings_.limit, stance_.rest, axes);
    const std::optional<Quat> allowed = goal_.joint.clamp(goal_.rotation);
    goal_.is_limited = allowed.has_value();
    goal_.rotation = allowed.value_or(goal_.rotation);
  }

  Goal& goal_;
  const Job& job_;
  const Rule& rule_;
  const Settings& settings_;
  const Pose& pose_;
  const Stance& stance_;
  const Mat3& to_world_;
  const Mat3& from_world_;
  Mat3 stretch_;
  Vec3 pivot_world_ = zero;
};

}  // namespace

Solved<Goal> solve_job(const Job& job, const Pose& pose, const Stance& stance) {
  Solved<Goal> solved = job.task->miss;
  const Vec3& scale = stance.local.scale;
  const std::optional<Mat3> from_world = invert(stance.parent.linear);
  if (solved && (!from_world || scale.x == 0 || scale.y == 0 || scale.z == 0))
    solved.miss = Miss::zero_scale;
  if (!solved) return solved;

  Goal& goal = solved.value;
  Solver solver(job, pose, stance, *from_world, goal);
  solved.miss = job.task->settings().aims() ? solver.aim_source() : solver.align_source();
  goal.rotation = beside(normalize(goal.rotation), stance.local.placement.rotation);
  if (solved && !is_finite(goal.pivot + Vec3(goal.rotation.x, goal.rotation.y, goal.rotation.z)))
    solved.miss = Miss::out_of_range;
  return solved;
}

Vec3 local_pivot(const Job& job, const Pose& pose, const Transform& local) {
  const Settings& settings = job.task->settings();
  const Vec3 up =
      settings.aims() ? gaze_of(job, pose).up : source_normal(job, local).value_or(y_axis);
  return source_point(job, settings.pivot, up);
}

bool reads_source_geometry(const Settings& settings) {
  if (settings.pivot.needs_geometry()) return true;
  if (settings.aims()) return settings.aiming.eye && settings.aiming.eye->needs_geometry();
  const Normal::Kind kind = settings.alignment.normal.kind;
  return kind == Normal::Kind::automatic || kind == Normal::Kind::plane;
}

}  // namespace gltfaim
