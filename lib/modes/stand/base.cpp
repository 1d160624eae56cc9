#include "modes/stand/base.hpp"

#include <algorithm>

#include "math/convex_hull.hpp"

namespace gltfaim::stand {
namespace {

constexpr double base_reach_rad = glm::radians(35.0);
/// Faces this near in direction count as one area, since scans are noisy.
constexpr double same_area_rad = glm::radians(2.0);
/// Faces this near in direction are one plane, but for the rounding of their corners.
constexpr double same_plane_rad = glm::radians(0.02);
/// A base must be so many times as large as the next area; less if the body rests on it already.
constexpr double clear_lead = 4;
constexpr double resting_lead = 1.25;

/// Faces of a hull that point nearly one way. Lengths of normals are twice the areas behind them.
struct FlatArea {
  Vec3 seed;  ///< The unit normal of its largest face.
  Vec3 area_normal = zero;
  Vec3 seed_plane_normal = zero;

  [[nodiscard]] double size() const { return length(area_normal); }
  /// A modelled base is one plane, perhaps with a bevel. On a scanned one, the mean evens out
  /// noise.
  [[nodiscard]] Vec3 normal() const {
    return normalize(length(seed_plane_normal) > size() / 2 ? seed_plane_normal : area_normal);
  }
};

/// The flat areas that face within reach of `down`, largest first.
std::vector<FlatArea> flat_areas(const HullNormals& hull, const Vec3& down) {
  const double least_agreement = std::cos(base_reach_rad + 2 * same_area_rad);
  std::vector<Vec3> faces;
  for (const Vec3& normal : hull) {
    if (dot(normal, down) > least_agreement * length(normal)) faces.push_back(normal);
  }
  std::ranges::stable_sort(faces, std::greater{}, [](const Vec3& face) { return dot(face, face); });

  std::vector<FlatArea> areas;
  for (const Vec3& face : faces) {
    const Vec3 normal = normalize(face);
    auto area = std::ranges::find_if(areas, [&](const FlatArea& known) {
      return dot(known.seed, normal) >= std::cos(same_area_rad);
    });
    if (area == areas.end()) area = areas.insert(area, {normal});
    area->area_normal += face;
    if (dot(area->seed, normal) >= std::cos(same_plane_rad)) area->seed_plane_normal += face;
  }
  std::erase_if(areas, [&](const FlatArea& area) {
    return angle_between(area.normal(), down) > base_reach_rad * (1 + 1e-6);
  });
  std::ranges::stable_sort(areas, std::greater{}, &FlatArea::size);
  return areas;
}

bool leads(std::span<const FlatArea> areas, double lead) {
  return areas.size() == 1 || areas[0].size() >= lead * areas[1].size();
}

/// The outermost vertices of a large body are those of its base only when that is seen squarely.
Vec3 refined(const Body& body, const Vec3& down) {
  const Mat3 frame = upright_frame(-down);
  const std::vector<FlatArea> areas = flat_areas(*hull_normals(body.transformed(frame)), -y_axis);
  return areas.empty() ? down : transpose(frame) * areas[0].normal();
}

}  // namespace

Solved<HullNormals> hull_normals(const Body& body) {
  const Solved<std::vector<Vec3>> vertices = body.outermost_vertices();
  if (!vertices) return vertices.status;
  HullNormals normals;
  for (const Triangle& face : convex_hull(*vertices)) normals.push_back(face.area_normal());
  return normals;
}

std::optional<Vec3> level_up(const Body& body, const HullNormals& hull, const Vec3& up) {
  const std::vector<FlatArea> areas = flat_areas(hull, -up);
  if (areas.empty()) return std::nullopt;
  Vec3 down = areas[0].normal();

  // A second run looks from the base itself, where a larger area may come within reach.
  const std::vector<FlatArea> around = flat_areas(hull, down);
  if (angle_between(around.at(0).normal(), down) > same_area_rad || !leads(around, resting_lead))
    return std::nullopt;

  if (body.is_large()) down = refined(body, down);
  const bool rests_on_it = angle_between(down, -up) <= same_plane_rad;
  return rests_on_it || leads(areas, clear_lead) ? std::optional(-down) : std::nullopt;
}

}  // namespace gltfaim::stand
