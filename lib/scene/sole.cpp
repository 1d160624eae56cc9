#include "scene/sole.hpp"

#include <glm/mat2x2.hpp>

#include "core/limits.hpp"
#include "math/convex_hull.hpp"

namespace gltfaim {
namespace {

/// Returns right-handed axes whose z is `up`.
Mat3 axes_around(const Vec3& up) {
  const Vec3 side = any_perpendicular(up);
  return {side, cross(up, side), up};
}

template <class Visit>
void for_each_vertex(std::span<const Part> parts, const Mat3& into, const Visit& visit) {
  for (const auto& [mesh, placement] : parts) {
    const Affine whole = Affine{into} * placement;
    for (const Vec3& vertex : mesh->positions) visit(whole.point(vertex));
  }
}

/// Leaves out corners that only rounding has pushed out of a straight side, and thins the corners
/// of a finely cut curve to the most feet that a source may have.
Polygon true_corners(const Polygon& outline, double noise) {
  Polygon corners = outline;
  for (std::size_t i = corners.size(); i-- > 0 && corners.size() > 3;) {
    const Vec2& before = corners[(i + corners.size() - 1) % corners.size()];
    const Vec2& after = corners[(i + 1) % corners.size()];
    if (2 * area_of(std::array{before, corners[i], after}) > noise * distance(before, after)) {
      continue;
    }
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
  }
  if (corners.size() <= limits::feet) return corners;
  Polygon thinned;
  for (std::size_t i = 0; i < limits::feet; ++i) {
    thinned.push_back(corners[i * corners.size() / limits::feet]);
  }
  return thinned;
}

}  // namespace

Sole find_sole(std::span<const Part> parts, const Vec3& up) {
  constexpr double sole_share = 0.02;
  constexpr double tie_share = 1e-4;
  const Mat3 axes = axes_around(up);
  Box box;
  for_each_vertex(parts, transpose(axes), [&](const Vec3& vertex) { box.include(vertex); });
  if (box.empty() || !is_finite(box.size())) return {};

  const double noise = 3e-7 * std::max(largest_part(box.min), largest_part(box.max));
  OutlineBuilder builder;
  Box ties;
  for_each_vertex(parts, transpose(axes), [&](const Vec3& vertex) {
    const double height = vertex.z - box.min.z - noise;
    if (height <= sole_share * box.size().z) builder.add(Vec2(vertex));
    if (height <= tie_share * box.size().z) ties.include(vertex);
  });

  Sole sole{.lowest = axes * Vec3(Vec2(ties.center()), box.min.z)};
  for (const Vec2& corner : true_corners(builder.outline(), noise)) {
    sole.outline.push_back(axes * Vec3(corner, box.min.z));
  }
  return sole;
}

std::optional<std::array<Vec3, 2>> middle_line(std::span<const Vec3> outline, const Vec3& up,
                                               const Mat3& stretch) {
  constexpr double narrow_share = 0.3;
  if (outline.size() < 3) return std::nullopt;

  // The outline is laid flat at its true size, still counter-clockwise.
  const Mat3 axes = axes_around(up);
  const Vec3 first = stretch * axes[0];
  const Vec3 second = stretch * axes[1];
  const glm::dmat2 flatten{length(first), 0, dot(second, normalize(first)),
                           length(across(second, normalize(first)))};
  Polygon flat;
  flat.reserve(outline.size());
  for (const Vec3& corner : outline) flat.push_back(flatten * Vec2(corner * axes));

  const Rectangle around = smallest_rectangle(flat);
  if (!(around.width < narrow_share * (1 - 1e-6) * around.length)) return std::nullopt;
  const auto end_at = [&](double share) {
    const Vec2 end = inverse(flatten) * (around.center + share * around.length * around.direction);
    return axes * Vec3(end, dot(outline[0], up));
  };
  return std::array{end_at(-0.5), end_at(0.5)};
}

}  // namespace gltfaim
