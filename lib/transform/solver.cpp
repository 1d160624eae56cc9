#include "transform/solver.hpp"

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

}  // namespace

Solver::Solver(const Job& job, const Pose& pose, const Stance& stance)
    : job_(job),
      rule_(*job.task->rule),
      settings_(*rule_.settings),
      pose_(pose),
      stance_(stance),
      stretch_(stance.local.stretch()),
      stance_miss_(set_up()) {}

SolveStatus Solver::set_up() {
  if (job_.task->status != SolveStatus::solved) return job_.task->status;
  const Vec3& scale = stance_.local.scale;
  const std::optional<Mat3> from_world = invert(stance_.parent.linear);
  if (!from_world || scale.x == 0 || scale.y == 0 || scale.z == 0) return SolveStatus::zero_scale;
  from_world_ = *from_world;
  goal_.value.sight.node = job_.task->source;
  return settings_.aims() ? set_up_aim() : set_up_alignment();
}

SolveStatus Solver::set_up_aim() {
  const Aiming& aiming = settings_.aiming;
  const Gaze gaze = gaze_of(job_, pose_);
  Sight& sight = goal_.value.sight;
  sight.axis_local = gaze.forward;
  sight.start_local = set_pivot(gaze.up);
  if (job_.task->eye != none) sight.start_local = gaze.origin;
  if (aiming.eye) sight.start_local = source_point(job_, *aiming.eye, gaze.up);

  aim_.to_world = stance_.parent.linear;
  aim_.from_world = from_world_;
  aim_.rest = stance_.rest;
  aim_.forward = normalize(stretch_ * gaze.forward);
  aim_.up = normalize(across(stretch_ * gaze.up, aim_.forward));
  aim_.roll_rad = aiming.roll_rad;
  if (rule_.target.kind != Target::Kind::direction)
    aim_.eye = stretch_ * sight.start_local - goal_->arm;
  return is_finite(aim_.forward + aim_.up) ? SolveStatus::solved : SolveStatus::zero_scale;
}

SolveStatus Solver::set_up_alignment() {
  const std::optional<Vec3> normal_local = source_normal(job_, stance_.local);
  if (!normal_local) return SolveStatus::no_source_face;
  Sight& sight = goal_.value.sight;
  sight.is_normal = true;
  sight.axis_local = *normal_local;
  sight.start_local = set_pivot(*normal_local);
  normal_ = normalize(normal_matrix(stretch_) * *normal_local);
  return SolveStatus::solved;
}

/// Returns it in the source's own axes.
Vec3 Solver::set_pivot(const Vec3& up_local) {
  const Vec3 pivot_local = source_point(job_, settings_.pivot, up_local);
  const Placement& found = stance_.local.placement;
  goal_.value.arm = stretch_ * pivot_local;
  goal_.value.pivot = pivot_ = found.translation + found.rotation * goal_->arm;
  pivot_world_ = stance_.parent.point(pivot_);
  return pivot_local;
}

const Solved<Goal>& Solver::solve() {
  Goal& goal = goal_.value;
  goal.is_limited = false;
  goal_.status = stance_miss_;
  if (goal_) goal_.status = settings_.aims() ? aim_source() : align_source();
  if (!goal_) return goal_;
  goal.rotation = same_hemisphere(renormalize(goal.rotation), stance_.local.placement.rotation);
  if (!is_finite(goal.pivot + Vec3(goal.rotation.x, goal.rotation.y, goal.rotation.z)))
    goal_.status = SolveStatus::out_of_range;
  return goal_;
}

SolveStatus Solver::aim_source() {
  aim_.up_world = world_up();
  if (const SolveStatus miss = set_target(); miss != SolveStatus::solved) return miss;
  if (const SolveStatus miss = set_hinge(); miss != SolveStatus::solved) return miss;

  const Solved<Quat> aimed = aim(aim_);
  if (!aimed) return aimed.status;
  restrain(*aimed, {aim_.forward, aim_.up, aim_.hinge, handedness(aim_.to_world)});
  if (goal_->is_limited && settings_.limit.form == Limit::Form::yaw_pitch && !aim_.hinge &&
      settings_.weight == 1) {
    // The twist was settled for a line of sight that the limit has now changed.
    Aim limited = aim_;
    limited.rest = goal_->rotation;
    limited.eye = zero;
    limited.target = goal_->rotation * aim_.forward;
    goal_.value.rotation = *aim(limited);
  }
  return SolveStatus::solved;
}

SolveStatus Solver::align_source() {
  const Alignment& alignment = settings_.alignment;
  Goal& goal = goal_.value;
  const double facing = alignment.opposite ? -1 : 1;
  SurfacePoint spot{pivot_world_, rule_.target.vector};
  if (rule_.target.kind == Target::Kind::nodes) {
    const Vec3 now_world = transpose(from_world_) * (stance_.local.placement.rotation * normal_);
    const Solved<SurfacePoint> found = job_.targets.spot(pose_, pivot_world_, facing * now_world);
    if (!found) return found.status;
    spot = *found;
    goal.sight.target_world = spot.point;
  }
  if (alignment.contact) {
    const Vec3 out = alignment.target_normal.kind == Normal::Kind::below ? y_axis : spot.normal;
    goal.pivot = pivot_ + from_world_ * (spot.point - pivot_world_ + alignment.gap * out);
  }

  const Vec3 wanted = facing * normalize(spot.normal);
  const Vec3 allowed =
      alignment.max_tilt_rad ? limit_tilt(wanted, *alignment.max_tilt_rad) : wanted;
  goal.sight.direction_world = wanted;
  restrain(align(stance_.parent.linear, stance_.rest, normal_, allowed), {});
  goal.is_limited = goal.is_limited || distance(allowed, wanted) > 1e-9;
  return SolveStatus::solved;
}

SolveStatus Solver::set_target() {
  const Target& target = rule_.target;
  Sight& sight = goal_.value.sight;
  if (target.kind == Target::Kind::direction) {
    sight.direction_world = target.vector;
    aim_.target = from_world_ * target.vector;
    return SolveStatus::solved;
  }
  const Vec3 point = settings_.aiming.offset_world +
                     (target.kind == Target::Kind::point ? target.vector
                                                         : job_.targets.point(pose_, pivot_world_));
  if (!is_finite(point + pivot_world_)) return SolveStatus::out_of_range;
  if (is_at_pivot(point)) return SolveStatus::on_target;
  sight.target_world = point;
  aim_.target = from_world_ * (point - pivot_world_);
  return SolveStatus::solved;
}

SolveStatus Solver::set_hinge() {
  const auto& hinge = settings_.aiming.hinge;
  if (!hinge) return SolveStatus::solved;
  if (hinge.about_world_up && !aim_.up_world) return SolveStatus::hinge_along_sight;
  aim_.hinge = normalize(hinge.about_world_up ? from_world_ * *aim_.up_world
                                              : stance_.rest * (stretch_ * *hinge.local));
  goal_.value.sight.hinge_local = inverse(stretch_) * (conjugate(stance_.rest) * *aim_.hinge);
  return SolveStatus::solved;
}

std::optional<Vec3> Solver::world_up() const {
  const std::optional<Vec3>& axis = settings_.aiming.world_up.axis;
  const NodeId node = job_.task->up_node;
  if (node == none) return axis;
  if (!axis && is_at_pivot(pose_.origin(node))) return std::nullopt;
  const Vec3 up =
      normalize(axis ? pose_.world(node).linear * *axis : pose_.origin(node) - pivot_world_);
  return is_finite(up) ? std::optional(up) : std::nullopt;
}

/// Whether the way from the pivot to `point` is no more than the rounding of the two.
bool Solver::is_at_pivot(const Vec3& point) const {
  const double size = largest_part(pivot_world_) + largest_part(stance_.parent.origin);
  return largest_part(point - pivot_world_) <= 1e-13 * size + 1e-100;
}

void Solver::restrain(const Quat& whole, const RotationLimit::Axes& axes) {
  Goal& goal = goal_.value;
  goal.rotation = settings_.weight == 1 ? whole : slerp(stance_.rest, whole, settings_.weight);
  if (settings_.limit.form == Limit::Form::unlimited) return;
  goal.limit = RotationLimit(settings_.limit, stance_.rest, axes);
  const std::optional<Quat> allowed = goal.limit.clamp(goal.rotation);
  goal.is_limited = allowed.has_value();
  goal.rotation = allowed.value_or(goal.rotation);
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
