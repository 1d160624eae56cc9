#pragma once

#include <optional>
#include <vector>

#include "support/pose.hpp"

namespace gltfaim::test {

/// In world space, counter-clockwise from the front.
struct Triangle {
  Vec3 a;
  Vec3 b;
  Vec3 c;

  [[nodiscard]] Vec3 normal() const { return glm::normalize(glm::cross(b - a, c - a)); }
  [[nodiscard]] double area() const { return glm::length(glm::cross(b - a, c - a)) / 2; }
};

/// What a viewer shows at rest for a node and its descendants: skins, default morph weights and
/// instances applied, degenerate triangles left out. Compressed data is not supported.
[[nodiscard]] std::vector<Triangle> triangles(const Asset& asset, const Pose& rest,
                                              const Ref& node);

struct Hit {
  Vec3 point;
  Vec3 normal;
  double distance;
  bool on_edge;  // so that other faces may tie with this one
};

/// Brute-force searches, which try every triangle.
[[nodiscard]] std::optional<Hit> nearest(const std::vector<Triangle>& surface, const Vec3& point);
[[nodiscard]] std::optional<Hit> cast_ray(const std::vector<Triangle>& surface, const Vec3& origin,
                                          const Vec3& unit_direction);

}  // namespace gltfaim::test
