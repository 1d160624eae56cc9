#pragma once

#include "gltf/document.hpp"
#include "preview/canvas.hpp"

namespace gltfaim::picture {

struct Lens {
  bool is_orthographic = false;
  /// It is half the height of the view: at a depth of 1, or everywhere if it is orthographic.
  double half_height = 0.4;
  double aspect = 1.5;  ///< It is the width over the height.
  double near = 0;
  double far = infinity;
};

/// Returns the lens of a glTF camera. One that is not valid is an `Error`.
[[nodiscard]] Lens read_lens(const Json& camera);

/// Returns the axes of a camera or light without its scale: -z and the side of +y are kept.
[[nodiscard]] Mat3 unscaled_axes(const Mat3& to_world);

/// Relates the world to the pixels of one view. Depth is the distance ahead of the eye.
struct Viewpoint {
  Vec3 eye = zero;
  Mat3 axes{1};  ///< They point right, up and backward.
  Lens lens{};
  Size size{};

  /// Distances along it are depths.
  [[nodiscard]] Ray ray(Pixel pixel) const;
  [[nodiscard]] double depth(const Vec3& point) const { return dot(eye - point, axes[2]); }
  /// The point must lie ahead of the eye.
  [[nodiscard]] Pixel project(const Vec3& point) const;
  [[nodiscard]] bool shows(const Vec3& point) const;
  /// Returns the length in the world that one pixel covers.
  [[nodiscard]] double pixel_length(double at_depth) const;
};

}  // namespace gltfaim::picture
