#include "preview/triangle_tree.hpp"

#include <cstring>

namespace gltfaim::picture {
namespace {

constexpr std::uint32_t lanes = 4;

/// Holds four vectors, one in each lane.
struct Vectors {
  Float4 x, y, z;

  friend Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend Float4 dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }
  friend Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

Vectors copies_of(const glm::vec3& v) { return {four(v.x), four(v.y), four(v.z)}; }

Vectors vectors_at(const std::array<std::vector<float>, 3>& coordinates, std::uint32_t first) {
  Vectors vectors{};
  std::memcpy(&vectors.x, &coordinates[0][first], sizeof(Float4));
  std::memcpy(&vectors.y, &coordinates[1][first], sizeof(Float4));
  std::memcpy(&vectors.z, &coordinates[2][first], sizeof(Float4));
  return vectors;
}

}  // namespace

TriangleTree::TriangleTree(const Mesh& mesh) {
  const Vec3 center = mesh.box.center();
  const double size = largest_part(mesh.box.size());
  std::vector<glm::vec3> vertices(mesh.positions.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Vec3 vertex = (mesh.positions[i] - center) / size;
    vertices[i] = is_finite(vertex) ? vertex : zero;
  }

  std::vector<Bvh::Bounds> boxes(mesh.faces.size());
  for (std::size_t face = 0; face < boxes.size(); ++face) {
    for (const std::uint32_t corner : mesh.faces[face]) {
      const Float4 point{vertices[corner].x, vertices[corner].y, vertices[corner].z, 0};
      boxes[face].include({point, point});
    }
  }
  tree_ = Bvh(std::move(boxes), lanes);

  // A short leaf is read together with the faces after it. After the last, those have no area.
  for (auto& corner : corners_) {
    for (std::vector<float>& coordinate : corner) coordinate.resize(mesh.faces.size() + lanes - 1);
  }
  for (std::size_t place = 0; place < mesh.faces.size(); ++place) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const glm::vec3& vertex = vertices[mesh.faces[tree_.order()[place]][corner]];
      corners_[corner][0][place] = vertex.x;
      corners_[corner][1][place] = vertex.y;
      corners_[corner][2][place] = vertex.z;
    }
  }
}

bool TriangleTree::find_nearer(const glm::vec3& origin, const glm::vec3& direction, float from,
                               Hit& hit) const {
  const Vectors start = copies_of(origin);
  const Vectors step = copies_of(direction);
  // This tells which side of an edge the ray passes. The face across the edge gets exactly the
  // opposite.
  const auto side = [&](const Vectors& p, const Vectors& q) {
    return dot(cross(q - p, q + p), step);
  };

  bool is_found = false;
  tree_.along(origin, direction, from, hit.along, [&](std::uint32_t first) {
    const Vectors a = vectors_at(corners_[0], first) - start;
    const Vectors b = vectors_at(corners_[1], first) - start;
    const Vectors c = vectors_at(corners_[2], first) - start;
    const Float4 u = side(b, c);
    const Float4 v = side(c, a);
    const Float4 w = side(a, b);
    const auto is_inside = (lesser(lesser(u, v), w) >= 0) | (greater(greater(u, v), w) <= 0);
    const Vectors normal = cross(b - a, c - a);
    const Float4 along = dot(a, normal) / dot(step, normal);
    const Float4 sum = u + v + w;
    const auto is_hit = is_inside & (along >= from) & (sum != 0);
    for (std::uint32_t lane = 0; lane < lanes; ++lane) {
      if (is_hit[lane] == 0 || !(along[lane] < hit.along)) continue;
      hit = {along[lane], tree_.order()[first + lane],
             glm::vec3(u[lane], v[lane], w[lane]) / sum[lane]};
      is_found = true;
    }
    return hit.along;
  });
  return is_found;
}

}  // namespace gltfaim::picture
