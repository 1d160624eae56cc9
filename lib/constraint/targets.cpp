#include "constraint/targets.hpp"

namespace gltfaim {
namespace {

/// Returns the local normal of the face of a node's box that faces most nearly up in the world.
Vec3 upper_side(const Mat3& to_world) {
  const Mat3 normals = normal_matrix(to_world);
  Vec3 heights = zero;
  for (int axis = 0; axis < 3; ++axis) {
    if (normals[axis] != zero) heights[axis] = normalize(normals[axis]).y;
  }
  return heights;
}

Vec3 box_anchor(const Box& box, const Affine& world, const Point& at) {
  const Vec3 side = at.kind == Point::Kind::center ? zero : upper_side(world.linear);
  return world.point(point_of_box(box, at.kind == Point::Kind::top ? side : -side));
}

Solved<SurfacePoint> in_world(const Affine& world, const Vec3& point, const Vec3& normal) {
  const Vec3 unit = normalize(normal_matrix(world.linear) * normal);
  if (!is_finite(unit)) return SolveStatus::zero_scale;
  return SurfacePoint{world.point(point), unit};
}

}  // namespace

bool Targets::has_kinks() const {
  return picks_ || (motion_ && (reads_joined_box() || (reads_boxes() && motion_->changes_shapes)));
}

bool Targets::picks_nearest() const {
  return members_.size() > 1 && !is_joined_ && task_->constraint().pick == Settings::Pick::nearest;
}

bool Targets::reads_boxes() const { return query().point.is_on_box() && geometries_ != nullptr; }

bool Targets::reads_joined_box() const {
  return query().point.is_on_box() && task_->constraint().pick == Settings::Pick::joined;
}

bool Targets::reads_surface() const {
  if (!query().surface) return query().point.kind == Point::Kind::nearest;
  using enum Normal::Kind;
  const Normal::Kind kind = query().surface->normal.kind;
  if (is_joined_ || kind == nearest || kind == below) return true;
  return kind == automatic && !query().surface->at_centroid && geometries_[0]->has_faces() &&
         !geometries_[0]->is_flat();
}

bool Targets::needs_surfaces() const {
  const std::optional<SurfaceQuery>& surface = query().surface;
  return reads_surface() ||
         (surface && surface->contact && surface->normal.kind == Normal::Kind::axis);
}

bool Targets::is_excluded(std::size_t member) const { return !task_->may_pick(members_[member]); }

Affine Targets::world_of(std::size_t member, const Pose& pose) const {
  const bool is_held = motion_ && !motion_->members.empty() && motion_->members[member].held_world;
  return is_held ? *motion_->members[member].held_world : pose.world(members_[member]);
}

Vec3 Targets::anchor_of(std::size_t member, const Pose& pose) const {
  const Point& at = query().point;
  if (!reads_boxes()) {
    if (geometries_ == nullptr && at.local == zero) return pose.origin(members_[member]);
    return world_of(member, pose).point(at.local);
  }
  const bool changes_shape = motion_ && motion_->members[member].box;
  const auto [box, world] = changes_shape
                                ? motion_->members[member].box->in(pose)
                                : std::pair(geometries_[member]->box(), world_of(member, pose));
  return box_anchor(box, world, at);
}

Solved<SurfacePoint> Targets::point_of(std::size_t member, const Pose& pose) const {
  if (!query().surface) return SurfacePoint{anchor_of(member, pose), zero};

  using enum Normal::Kind;
  const Normal& normal = query().surface->normal;
  Affine world = world_of(member, pose);
  if (normal.kind == axis) return in_world(world, zero, normal.axis);
  const bool at_centroid = query().surface->at_centroid;
  if (normal.kind == automatic && at_centroid && !geometries_[member]->is_flat()) {
    return SolveStatus::no_surface;
  }
  if (normal.kind == automatic && !geometries_[member]->has_faces())
    return in_world(world, zero, y_axis);

  std::optional<Plane> found;
  if (normal.kind != face) {
    found = geometries_[member]->largest_plane(world.linear, normal.facing);
  } else if (const Part& part = own_parts_[member]; part.mesh != nullptr) {
    found = plane_of_face(*part.mesh, normal.face);
    world = world * part.placement;
  }
  if (!found) return SolveStatus::no_surface;
  return in_world(world, at_centroid ? found->centroid : found->point, found->area_normal);
}

Solved<SurfacePoint> Targets::sum_of_members(const Pose& pose) const {
  SurfacePoint sum{zero, zero};
  for (std::size_t member = 0; member < members_.size(); ++member) {
    const Solved<SurfacePoint> one = point_of(member, pose);
    if (!one) return one;
    sum = {sum.point + one->point, sum.normal + one->normal};
  }
  return sum;
}

std::size_t Targets::nearest_member(const Pose& pose, const Vec3& from) const {
  std::size_t best = picks_ ? picks_->members[0] : 0;
  double best_distance = infinity;
  const auto visit = [&](std::uint32_t member) {
    if (is_excluded(member)) return best_distance;
    const double away =
        distance(from, index_ != nullptr ? index_->anchors[member] : anchor_of(member, pose));
    if (away < best_distance || (away == best_distance && members_[member] < members_[best])) {
      best = member;
      best_distance = away;
    }
    return best_distance;
  };
  if (index_ != nullptr && index_->tree) {
    index_->tree->near(from, infinity, visit);
  } else if (picks_) {
    for (const std::uint32_t member : picks_->members) visit(member);
  } else {
    for (std::uint32_t member = 0; member < members_.size(); ++member) visit(member);
  }
  return best;
}

Solved<SurfacePoint> Targets::picked(const Pose& pose, const Vec3& from) const {
  if (members_.size() == 1) return point_of(0, pose);
  if (picks_nearest()) return point_of(nearest_member(pose, from), pose);

  const Solved<SurfacePoint> sum = index_ != nullptr ? index_->sum : sum_of_members(pose);
  if (!sum) return sum;
  const auto count = static_cast<double>(members_.size());
  if (holds_source_)
    return SurfacePoint{(sum->point - pose.origin(task_->source)) / (count - 1), zero};
  if (!query().surface) return SurfacePoint{sum->point / count, zero};
  if (length(sum->normal) < 1e-9 * count) return SolveStatus::no_surface;  // They cancel out.
  return SurfacePoint{sum->point / count, normalize(sum->normal)};
}

Solved<SurfacePoint> Targets::on_surface(const Pose& pose, const Vec3& from,
                                         const Vec3& preferred) const {
  const SurfaceQuery& wanted = *query().surface;
  const PosedSurface posed = surface(pose);
  const Ground ground = posed.ground({wanted.smooth, wanted.radius});
  std::optional<SurfacePoint> found;
  if (wanted.normal.kind != Normal::Kind::below) {
    found = ground.nearest(from, preferred, !wanted.contact);
  } else {
    // A seated prop stays on its own face, even if the gap has sunk it past another.
    if (wanted.contact && wanted.gap != 0) found = ground.touching(from - wanted.gap * y_axis);
    if (!found) found = ground.below(from);
    if (!found) return posed.why_none_below(from);
  }
  if (!found) return SolveStatus::no_surface;
  return *found;
}

Solved<Vec3> Targets::point(const Pose& pose, const Vec3& from) const {
  if (query().point.kind == Point::Kind::nearest) {
    const std::optional<PosedSurface::Nearest> found = surface(pose).nearest(from);
    if (!found) return SolveStatus::no_geometry;
    return found->point;
  }
  if (reads_joined_box()) {
    const Box box = motion_ ? motion_->joined_box->in(pose).first : *joined_box_;
    if (box.empty()) return SolveStatus::no_geometry;
    return box_anchor(box, {}, query().point);
  }
  return members_.size() == 1 ? anchor_of(0, pose) : picked(pose, from)->point;
}

Solved<SurfacePoint> Targets::surface_point(const Pose& pose, const Vec3& from,
                                            const Vec3& preferred) const {
  if (reads_surface()) return on_surface(pose, from, preferred);
  const Solved<SurfacePoint> flat = picked(pose, from);
  if (!flat) return flat;

  const SurfaceQuery& wanted = *query().surface;
  const bool is_axis =
      wanted.normal.kind == Normal::Kind::axis ||
      (wanted.normal.kind == Normal::Kind::automatic && !geometries_[0]->has_faces());
  if (!is_axis) {
    const bool is_back = members_.size() == 1 && wanted.normal.kind != Normal::Kind::face &&
                         !wanted.normal.facing && geometries_[0]->is_double_sided_sheet() &&
                         belongs_on_back(*flat, from, preferred);
    const Vec3 on_plane = from - flat->normal * dot(from - flat->point, flat->normal);
    return SurfacePoint{wanted.at_centroid ? flat->point : on_plane,
                        is_back ? -flat->normal : flat->normal};
  }
  if (!wanted.contact) return flat;
  const Solved<SurfacePoint> touch = on_surface(pose, from, flat->normal);
  if (!touch) return touch;
  return SurfacePoint{touch->point, flat->normal};
}

NodeId Targets::chosen(const Pose& pose, const Vec3& from, const Vec3& found) const {
  if (members_.size() <= 1) return members_.empty() ? none : members_[0];
  if (!is_joined_) return picks_nearest() ? members_[nearest_member(pose, from)] : none;
  const std::optional<PosedSurface::Nearest> nearest =
      surface(pose).nearest(query().surface ? found : from);
  return nearest ? nearest->owner : none;
}

Reads reads_of(const Constraint& constraint, std::size_t count, FunctionRef<bool()> has_mesh) {
  const TargetQuery& query = constraint.query;
  if (query.point.kind == Point::Kind::nearest ||
      (query.point.is_on_box() && constraint.pick == Settings::Pick::joined)) {
    return count > 1 ? Reads::joined_geometry : Reads::geometry;
  }
  if (!query.surface) {
    const Reads least = query.reads_axes ? Reads::frame : Reads::origin;
    if (query.point.needs_geometry()) return has_mesh() ? Reads::geometry : least;
    return query.point.is_origin() ? least : Reads::frame;
  }
  using enum Normal::Kind;
  const Normal::Kind kind = query.surface->normal.kind;
  if (kind == axis && !query.surface->contact) return Reads::frame;
  const bool is_surface = kind == nearest || kind == below ||
                          (kind == automatic && !query.surface->at_centroid && has_mesh());
  return is_surface && count > 1 ? Reads::joined_geometry : Reads::geometry;
}

}  // namespace gltfaim
