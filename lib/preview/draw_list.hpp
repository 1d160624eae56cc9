#pragma once

#include <optional>
#include <vector>

#include "preview/preview.hpp"
#include "scene/shapes.hpp"

namespace gltfaim::picture {

/// A mesh in the world: a node's, or one of its instances.
struct DrawItem : Part {
  NodeId node = none;
  bool is_turned = false;
  const Mesh* other_pose = nullptr;  ///< A skin has this mesh on the picture's other side.

  [[nodiscard]] Box box() const { return placement.around(mesh->box); }
  [[nodiscard]] bool has_turned(std::uint32_t face) const;
};

/// A node that has no surface to be seen by.
struct Marker {
  NodeId node;
  Kind kind;
  Affine world;
  bool is_turned;
};

/// An `AimGuide` in the world.
struct Line {
  NodeId node;
  Ray ray;
  Vec3 wanted;  ///< It is the unit direction that the ray should have.
  std::optional<Vec3> target;
  /// This unit axis is set if the source is hinged, and so can only point toward its target.
  std::optional<Vec3> hinge;
  bool ends_at_target;  ///< It is false for a normal or a direction.
  bool is_optical;      ///< The source holds a camera or a light.
  Box body;             ///< It lies around the source's meshes, if it has any.

  /// With a hinge, only the turn that is missing about it counts.
  [[nodiscard]] double error_rad() const {
    return angle_between(flattened(ray.direction), flattened(wanted));
  }
  [[nodiscard]] bool meets() const { return error_rad() <= on_target_rad; }
  /// Returns where a line that meets its target ends: there, or level with it along the hinge.
  [[nodiscard]] Vec3 end() const {
    const double reach = length(flattened(*target - ray.origin)) / length(flattened(ray.direction));
    return ray.origin + reach * ray.direction;
  }
  [[nodiscard]] Vec3 flattened(const Vec3& v) const { return hinge ? across(v, *hinge) : v; }
};

/// Holds all that one side of the picture shows.
struct DrawList {
  std::vector<DrawItem> items;
  std::vector<Marker> markers;
  std::vector<Line> lines;
};

/// Returns the list before and, if there are rules, the one after. They match item for item.
/// They hold the default scene; or, when the sources or the camera are elsewhere, theirs.
[[nodiscard]] std::vector<DrawList> build_draw_lists(Scene& scene, Shapes& shapes,
                                                     const Preview& preview, PreviewPoses& poses);

}  // namespace gltfaim::picture
