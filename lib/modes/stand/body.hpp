#pragma once

#include <span>
#include <vector>

#include "math/polygon.hpp"
#include "modes/stand/misses.hpp"
#include "scene/planes.hpp"

namespace gltfaim::stand {

/// A body is placed meshes as one rigid thing, seen through a matrix. It copies no vertex.
class Body {
 public:
  explicit Body(std::span<const Part> parts, const Mat3& linear = Mat3(1))
      : parts_(parts), linear_(linear) {}

  [[nodiscard]] Body transformed(const Mat3& linear) const {
    return Body(parts_, linear * linear_);
  }

  template <class Visit>
  void for_each_vertex(const Visit& visit) const {
    for (const Part& part : parts_) {
      const Affine placement = Affine{linear_} * part.placement;
      for (const Vec3& vertex : part.mesh->positions) visit(placement.point(vertex));
    }
  }

  /// Each face is wound as it is shown, whatever mirrors it.
  template <class Visit>
  void for_each_face(const Visit& visit) const {
    for (const Part& part : parts_) {
      const Affine placement = Affine{linear_} * part.placement;
      const bool is_mirrored = handedness(placement.linear) < 0;
      for (std::size_t face = 0; face < part.mesh->faces.size(); ++face) {
        Triangle triangle = part.mesh->triangle(face);
        for (Vec3& corner : triangle.corners) corner = placement.point(corner);
        if (is_mirrored) std::swap(triangle.corners[1], triangle.corners[2]);
        visit(triangle);
      }
    }
  }

  /// It fails if there is no vertex, or if one lies beyond the range of numbers.
  [[nodiscard]] Solved<Box> box() const;
  /// Returns vertices with the body's box and convex hull. A large body gives only a few thousand,
  /// whose hull is most exact where it faces along an axis. It fails as `box` does, or if it is
  /// flat.
  [[nodiscard]] Solved<std::vector<Vec3>> outermost_vertices() const;
  [[nodiscard]] std::uint64_t vertex_count() const;
  /// Says whether `outermost_vertices` gives only some.
  [[nodiscard]] bool is_large() const;

 private:
  std::span<const Part> parts_;
  Mat3 linear_;
};

/// Returns a rotation that takes the unit vector `up` to +y.
[[nodiscard]] Mat3 upright_frame(const Vec3& up);

}  // namespace gltfaim::stand
