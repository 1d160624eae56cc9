#include "scene/planes.hpp"

#include <algorithm>
#include <unordered_map>

namespace gltfaim {
namespace {

// Distances are shares of the geometry's size. All leave room for 32-bit positions.
constexpr double flat_distance = 1e-5;
constexpr double coplanar_distance = 1e-4;
constexpr double coplanar_rad = 1e-3;

/// Calls `visit(plane, triangle)` for each proper face, until it returns false.
template <class Visit>
bool all_faces(std::span<const Part> parts, const Visit& visit) {
  std::size_t number = 0;
  for (const auto& [mesh, placement] : parts) {
    const double winding = handedness(placement.linear);
    for (std::size_t face = 0; face < mesh->faces.size(); ++face, ++number) {
      Triangle triangle = mesh->triangle(face);
      for (Vec3& corner : triangle.corners) corner = placement.point(corner);
      if (triangle.is_degenerate()) continue;
      const Plane plane{winding * triangle.area_normal(), triangle.at(Vec3{1.0 / 3}), number};
      if (!visit(plane, triangle)) return false;
    }
  }
  return true;
}

/// Gathers faces into planes through a hash grid over (normal, distance from the centre).
/// A plane is entered in every cell that a face of it could fall in, so a face looks in one.
class PlaneGrid {
 public:
  explicit PlaneGrid(const Box& bounds) : center_(bounds.center()), size_(length(bounds.size())) {}

  void add(const Plane& face) {
    const Vec3 normal = normalize(face.area_normal);
    const double height = dot(normal, face.point - center_) / size_;
    // Far from the origin, rounding or overflow can put a face outside the bounds.
    const Vec4 place{normal, std::abs(height) <= 1 ? height : 1};
    for (auto [entry, end] = cells_.equal_range(key_of(cell_of(place))); entry != end; ++entry) {
      Plane& plane = planes[entry->second];
      const Vec3& seed = seed_normals_[entry->second];
      if (distance(seed, normal) > coplanar_rad) continue;
      if (std::abs(dot(seed, face.point - plane.point)) > coplanar_distance * size_) continue;
      plane.area_normal += face.area_normal;
      plane.centroid += (face.point - plane.centroid) *
                        (dot(seed, face.area_normal) / dot(seed, plane.area_normal));
      plane.first_face = std::min(plane.first_face, face.first_face);
      return;
    }
    const glm::ivec4 low = cell_of(place - coplanar_rad);
    const glm::ivec4 high = cell_of(place + coplanar_rad);
    for (int corner = 0; corner < 16; ++corner) {
      const glm::ivec4 cell = low + (glm::ivec4{corner, corner >> 1, corner >> 2, corner >> 3} & 1);
      if (all(lessThanEqual(cell, high))) cells_.emplace(key_of(cell), planes.size());
    }
    planes.push_back(face);
    seed_normals_.push_back(normal);
  }

  std::vector<Plane> planes;

 private:
  static glm::ivec4 cell_of(const Vec4& place) { return {(place + 1.5) / (8 * coplanar_rad)}; }
  static std::int64_t key_of(const glm::ivec4& cell) {
    return ((std::int64_t{cell.x} * 509 + cell.y) * 509 + cell.z) * 509 + cell.w;
  }

  Vec3 center_;
  double size_;
  std::vector<Vec3> seed_normals_;
  std::unordered_multimap<std::int64_t, std::size_t> cells_;
};

void sort_by_area(std::vector<Plane>& planes) {
  std::ranges::stable_sort(planes, std::greater{}, [](const Plane& plane) {
    return dot(plane.area_normal, plane.area_normal);
  });
}

}  // namespace

std::vector<Plane> find_planes(std::span<const Part> parts, const Box& bounds) {
  if (!std::isnormal(length(bounds.size()))) return {};
  std::vector<Plane> faces;
  all_faces(parts, [&](const Plane& face, const Triangle&) {
    if (std::isnormal(length(face.area_normal))) faces.push_back(face);
    return true;
  });
  sort_by_area(faces);  // A large face has the most reliable normal, so it founds the plane.
  PlaneGrid grid(bounds);
  for (const Plane& face : faces) grid.add(face);
  sort_by_area(grid.planes);
  return std::move(grid.planes);
}

bool lie_in_one_plane(std::span<const Part> parts, const Box& bounds) {
  Plane sum{zero, zero, 0};
  all_faces(parts, [&](const Plane& face, const Triangle&) {
    sum.area_normal +=
        dot(face.area_normal, sum.area_normal) < 0 ? -face.area_normal : face.area_normal;
    sum.point = face.point;
    return true;
  });
  const double slack = flat_distance * length(bounds.size()) * length(sum.area_normal);
  return slack > 0 && all_faces(parts, [&](const Plane&, const Triangle& triangle) {
           return std::ranges::all_of(triangle.corners, [&](const Vec3& corner) {
             return std::abs(dot(corner - sum.point, sum.area_normal)) <= slack;
           });
         });
}

std::optional<Plane> plane_of_face(const Mesh& mesh, std::size_t face) {
  if (face >= mesh.faces.size() || mesh.triangle(face).is_degenerate()) return std::nullopt;
  const Triangle triangle = mesh.triangle(face);
  return Plane{triangle.area_normal(), triangle.corners[0], face, triangle.at(Vec3{1.0 / 3})};
}

}  // namespace gltfaim
