#include "modes/stand/body.hpp"

#include <algorithm>

#include "math/convex_hull.hpp"

namespace gltfaim::stand {
namespace {

constexpr int hull_grid = 48;
constexpr int hull_columns = 3 * hull_grid * hull_grid;

/// Cuts the box into a grid of columns along each axis, and gives both end vertices of each column.
std::vector<Vec3> column_ends(const Body& body, const Box& box) {
  struct Ends {
    Vec3 low{infinity};
    Vec3 high{-infinity};
  };
  std::vector<Ends> columns(hull_columns);
  const Vec3 cells_per_unit = (hull_grid - 1e-6) / glm::max(box.size(), 1e-300);
  body.for_each_vertex([&](const Vec3& vertex) {
    const glm::ivec3 cell((vertex - box.min) * cells_per_unit);
    const auto offer = [&](int axis, int row, int column) {
      Ends& ends = columns[static_cast<unsigned>((axis * hull_grid + row) * hull_grid + column)];
      if (vertex[axis] < ends.low[axis]) ends.low = vertex;
      if (vertex[axis] > ends.high[axis]) ends.high = vertex;
    };
    offer(0, cell.y, cell.z);
    offer(1, cell.z, cell.x);
    offer(2, cell.x, cell.y);
  });

  std::vector<Vec3> vertices;
  for (const auto& [low, high] : columns) {
    if (is_finite(low)) vertices.insert(vertices.end(), {low, high});
  }
  return vertices;
}

}  // namespace

std::uint64_t Body::vertex_count() const {
  std::uint64_t count = 0;
  for (const Part& part : parts_) count += part.mesh->positions.size();
  return count;
}

bool Body::is_large() const { return vertex_count() > std::uint64_t{2} * hull_columns; }

Solved<Box> Body::box() const {
  // Areas are squared on the way to a normal, and must stay finite.
  constexpr double largest_coordinate = 1e60;
  Box box;
  Vec3 sum = zero;  // A box would pass over NaN.
  for_each_vertex([&](const Vec3& vertex) {
    box.include(vertex);
    sum += vertex;
  });
  if (!is_finite(sum)) return SolveStatus::out_of_range;
  if (box.empty()) return no_geometry;
  if (largest_part(glm::max(-box.min, box.max)) > largest_coordinate) {
    return SolveStatus::out_of_range;
  }
  return box;
}

Solved<std::vector<Vec3>> Body::outermost_vertices() const {
  const Solved<Box> bounds = box();
  if (!bounds) return bounds.status;
  std::vector<Vec3> vertices;
  if (is_large()) {
    vertices = column_ends(*this, *bounds);
  } else {
    for_each_vertex([&](const Vec3& vertex) { vertices.push_back(vertex); });
  }
  // Meshes repeat a vertex at each seam, and so do the columns.
  std::ranges::sort(vertices, {}, [](const Vec3& v) { return std::tuple{v.x, v.y, v.z}; });
  vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
  if (!span_a_volume(vertices)) return no_volume;
  return vertices;
}

Mat3 upright_frame(const Vec3& up) {
  const Vec3 side = any_perpendicular(up);
  return transpose(Mat3(side, up, cross(side, up)));
}

}  // namespace gltfaim::stand
