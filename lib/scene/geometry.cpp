#include "scene/geometry.hpp"

#include <algorithm>

namespace gltfaim {

std::span<const Part> Geometry::parts() const {
  if (range_) std::call_once(parts_once_, [&] { parts_ = range_->placed(); });
  return parts_;
}

bool Geometry::has_faces() const {
  return std::ranges::any_of(unplaced(),
                             [](const Part& part) { return !part.mesh->faces.empty(); });
}

const Box& Geometry::box() const {
  std::call_once(box_once_, [&] {
    if (range_) {
      box_ = range_->box();
      return;
    }
    for (const Part& part : parts_) {
      if (part.placement.linear == Mat3(1)) {
        box_.include(part.placement.around(part.mesh->box));
        continue;
      }
      for (const Vec3& vertex : part.mesh->positions) box_.include(part.placement.point(vertex));
    }
  });
  return box_;
}

bool Geometry::is_flat() const {
  std::call_once(flat_once_, [&] {
    const std::vector<Part> first = range_ ? range_->placed(8) : std::vector<Part>();
    if (has_proper_face(first) && !lie_in_one_plane(first, box())) return;
    is_flat_ = lie_in_one_plane(parts(), box());
  });
  return is_flat_;
}

bool Geometry::is_double_sided_sheet() const {
  std::call_once(sides_once_, [&] {
    is_double_sided_ = std::ranges::all_of(unplaced(), [](const Part& part) {
      return part.mesh->faces.empty() ||
             std::ranges::all_of(part.mesh->primitives, &Mesh::Primitive::is_double_sided);
    });
  });
  return is_double_sided_ && is_flat();
}

std::optional<Plane> Geometry::largest_plane(const Mat3& stretch,
                                             const std::optional<Vec3>& facing) const {
  std::call_once(planes_once_, [&] { planes_ = find_planes(parts(), box()); });
  constexpr double tie = 1 + 1e-6;
  const Mat3 scale_area = normal_matrix(stretch);
  const double most_growth = largest_gain(scale_area);
  std::optional<Plane> best;
  double best_area = 0;
  for (Plane plane : planes_) {
    if (length(plane.area_normal) * most_growth * tie < best_area) break;
    if (facing && dot(plane.area_normal, *facing) < 0 && is_double_sided_sheet()) {
      plane.area_normal = -plane.area_normal;
    }
    if (facing && angle_between(plane.area_normal, *facing) > pi / 4 * tie) continue;
    const double area = length(scale_area * plane.area_normal);
    const bool wins = area > best_area * tie ||
                      (best && area * tie >= best_area && plane.first_face < best->first_face);
    if (!wins) continue;
    best = plane;
    best_area = std::max(best_area, area);
  }
  return best;
}

const Sole& Geometry::sole(const Vec3& up) const {
  const std::scoped_lock lock(soles_mutex_);
  const std::array key{up.x, up.y, up.z};
  if (!soles_.contains(key)) soles_.emplace(key, find_sole(parts(), up));
  return soles_.at(key);
}

Vec3 point_of_box(const Box& box, const Vec3& side) {
  if (box.empty()) return zero;
  Vec3 point = box.center();
  const int axis = dominant_axis(side);
  if (side != zero) point[axis] = side[axis] > 0 ? box.max[axis] : box.min[axis];
  return point;
}

}  // namespace gltfaim
