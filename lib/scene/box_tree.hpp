#pragma once

#include <cstdint>

#include "core/function_ref.hpp"
#include "math/vectors.hpp"
#include "scene/bvh.hpp"

namespace gltfaim {

/// Finds the items that may be near a point or on a ray: triangles, meshes or points.
/// A `Bvh` holds padded 32-bit boxes around a local origin and only proposes; the caller decides,
/// in doubles. So results are exact on borders and far from the origin. Queries are thread-safe.
class BoxTree {
 public:
  /// Looks at an item, and returns how far the search still has to reach.
  using Visit = FunctionRef<double(std::uint32_t item)>;

  /// `box_of` is called from several threads. `bounds` holds all boxes.
  BoxTree(std::size_t count, const Box& bounds, FunctionRef<Box(std::size_t item)> box_of);

  void near(const Vec3& point, double radius, Visit visit) const;
  /// Searches the ray from `from` to `to`; `visit` returns the new `to`.
  void along(const Ray& ray, double from, double to, Visit visit) const;

  /// By how much it widens each box, to allow for rounding.
  [[nodiscard]] double padding() const { return padding_ * unit_; }

 private:
  void visit_all(Visit visit) const;
  [[nodiscard]] Vec3 normalised(const Vec3& point) const { return (point - center_) / unit_; }

  std::uint32_t count_;
  Vec3 center_;
  double unit_;
  double padding_;  // In units.
  Bvh tree_;        // It is empty when there are too few items to need one.
};

}  // namespace gltfaim
