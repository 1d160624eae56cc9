#pragma once

#include <map>
#include <optional>

#include "preview/draw_list.hpp"
#include "preview/triangle_tree.hpp"
#include "scene/surface.hpp"

namespace gltfaim::picture {

/// Each mesh's tree is built once, for all panels.
using TriangleTrees = std::map<const Mesh*, TriangleTree>;

struct Hit {
  const DrawItem* item;
  Facet facet;
  Vec3 weights;
  double along;
  double beyond;  ///< A ray that goes on from here does not meet this face again.

  [[nodiscard]] Vec3 point() const { return facet.triangle.at(weights); }
};

/// Casts the millions of rays of a picture, from any thread. Unlike a `Surface`, it tests the
/// triangles in 32 bits: several times faster, and exact to a pixel around `center`.
class RayCaster {
 public:
  /// `unit` is about the size of what will be looked at. The items must outlive the caster.
  RayCaster(std::span<const DrawItem> items, TriangleTrees& trees, const Vec3& center, double unit);

  [[nodiscard]] std::optional<Hit> first_hit(const Ray& ray, double from, double to) const;

 private:
  struct Instance {
    const DrawItem* item;
    const TriangleTree* tree;
    glm::mat3 into_tree;
    glm::vec3 origin;
  };

  Vec3 center_;
  double unit_;
  std::vector<Instance> instances_;
  Bvh tree_;
};

}  // namespace gltfaim::picture
