#pragma once

#include <vector>

#include "scene/face_tree.hpp"
#include "scene/planes.hpp"

namespace gltfaim {

/// A proper triangle of a surface, in world space.
struct Facet {
  Triangle triangle;
  const Part* part;
  std::uint32_t face;
  Mat3 to_world;  ///< From the mesh's own axes.

  /// Unit length. A mirror reverses the winding, and not the side that the face shows.
  [[nodiscard]] Vec3 normal() const {
    return normalize(triangle.area_normal()) * handedness(to_world);
  }
  [[nodiscard]] bool is_double_sided() const { return part->mesh->is_double_sided(face); }
  /// Interpolated from the vertices; the face's own normal if they have none.
  [[nodiscard]] Vec3 smooth_normal(const Vec3& weights) const;
};

/// Placed meshes that can be searched, from several threads.
class Surface {
 public:
  /// Looks at a facet, and returns how far the search still has to reach.
  using Visit = FunctionRef<double(const Facet&)>;

  /// The parts are placed in world space.
  Surface(std::vector<Part> parts, FaceTrees& trees);

  [[nodiscard]] std::span<const Part> parts() const { return parts_; }
  /// Returns the place of a facet's part among those that the constructor was given.
  [[nodiscard]] std::size_t given_place(const Facet& facet) const {
    return given_places_[static_cast<std::size_t>(facet.part - parts_.data())];
  }
  /// How far rounding to 32 bits may have moved a vertex.
  [[nodiscard]] double rounding() const { return rounding_; }

  // Both may visit more than they need to. `motion` is what has happened to the whole since.
  void near(const Vec3& point, double radius, const Affine& motion, Visit visit) const;
  void along(const Ray& ray, double from, double to, const Affine& motion, Visit visit) const;

  /// Sums the faces that touch a ball. The smooth normals are right only if `is_smooth`.
  [[nodiscard]] NormalSum sum_normals(const FaceClusters::Ball& ball, const Affine& motion,
                                      bool is_smooth) const;

 private:
  std::vector<std::size_t> given_places_;
  std::vector<Part> parts_;
  std::vector<FaceTrees::Entry> entries_;
  BoxTree tree_;
  double rounding_ = 0;
};

}  // namespace gltfaim
