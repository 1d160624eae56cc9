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

/// This gathers faces into planes through hash grids over (normal, distance from the centre).
/// A plane is entered in every coarse cell that a face of it could fall in, so a face looks in one.
/// A noisy surface crowds those cells, and its further planes go into one cell each of a fine grid.
class PlaneGrid {
 public:
  explicit PlaneGrid(const Box& bounds) : center_(bounds.center()), size_(length(bounds.size())) {}

  void add(const Plane& face) {
    const Vec3 normal = normalize(face.area_normal);
    const Vec3 point = (face.point - center_) / size_;
    const Seed seed{normal, dot(normal, point), planes.size()};
    // Far from the origin, rounding or overflow can put a face outside the bounds.
    const Vec4 place{normal, std::abs(seed.height) <= 1 ? seed.height : 1};

    if (const Seed* found = find(place, point)) {
      Plane& plane = planes[found->plane];
      plane.area_normal += face.area_normal;
      plane.centroid += (face.point - plane.centroid) * (dot(found->normal, face.area_normal) /
                                                         dot(found->normal, plane.area_normal));
      plane.first_face = std::min(plane.first_face, face.first_face);
      return;
    }
    bool is_crowded = false;
    any_cell_near(place, coarse_width, [&](std::int64_t key) {
      std::vector<Seed>& cell = coarse_[key];
      if (cell.size() < crowd) cell.push_back(seed);
      is_crowded = is_crowded || cell.size() == crowd;
      return false;
    });
    if (is_crowded) fine_[key_of(cell_of(place, fine_width))].push_back(seed);
    planes.push_back(face);
  }

  std::vector<Plane> planes;

 private:
  /// The first face of a plane decides which others belong to it.
  struct Seed {
    Vec3 normal;
    double height;
    std::size_t plane;
  };
  using Cells = std::unordered_map<std::int64_t, std::vector<Seed>>;

  /// The place of a face is at most this far from that of its plane's seed.
  static constexpr Vec4 spread{coplanar_rad, coplanar_rad, coplanar_rad,
                               coplanar_distance + 0.51 * coplanar_rad};
  static constexpr Vec4 coarse_width{8 * coplanar_rad};
  static constexpr Vec4 fine_width{2 * spread.x, 2 * spread.y, 2 * spread.z, 2 * spread.w};
  static constexpr std::size_t crowd = 32;

  static glm::ivec4 cell_of(const Vec4& place, const Vec4& width) {
    return {(place + 1.5003) / width};
  }
  static std::int64_t key_of(const glm::ivec4& cell) {
    return ((std::int64_t{cell.x} * 2503 + cell.y) * 2503 + cell.z) * 2503 + cell.w;
  }

  /// Offers each cell within `spread` of a place to `test`, its own first, until that passes one.
  template <class Test>
  static bool any_cell_near(const Vec4& place, const Vec4& width, const Test& test) {
    const glm::ivec4 own = cell_of(place, width);
    const glm::ivec4 step =
        cell_of(place - spread, width) + cell_of(place + spread, width) - 2 * own;
    for (int corner = 0; corner < 16; ++corner) {
      const glm::ivec4 sides = glm::ivec4{corner, corner >> 1, corner >> 2, corner >> 3} & 1;
      if (abs(sides * step) == sides && test(key_of(own + sides * step))) return true;
    }
    return false;
  }

  [[nodiscard]] const Seed* find(const Vec4& place, const Vec3& point) const {
    const Seed* found = nullptr;
    const auto search = [&](const std::vector<Seed>& cell) {
      const auto seed = std::find_if(cell.rbegin(), cell.rend(), [&](const Seed& one) {
        const Vec3 turn = one.normal - Vec3(place);
        return std::abs(dot(one.normal, point) - one.height) <= coplanar_distance &&
               dot(turn, turn) <= coplanar_rad * coplanar_rad;
      });
      if (seed != cell.rend()) found = &*seed;
      return found != nullptr;
    };
    const auto coarse = coarse_.find(key_of(cell_of(place, coarse_width)));
    if (coarse == coarse_.end() || search(coarse->second) || coarse->second.size() < crowd)
      return found;
    any_cell_near(place, fine_width, [&](std::int64_t key) {
      const auto cell = fine_.find(key);
      return cell != fine_.end() && search(cell->second);
    });
    return found;
  }

  Vec3 center_;
  double size_;
  Cells coarse_;
  Cells fine_;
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

bool has_proper_face(std::span<const Part> parts) {
  return !all_faces(parts, [](const Plane&, const Triangle&) { return false; });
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
