#include "modes/stand/footprint.hpp"

#include "math/convex_hull.hpp"

namespace gltfaim::stand {
namespace {

constexpr double least_fill = 0.9;
/// Lengths that differ by less than this share are equal but for the rounding of 32-bit files.
constexpr double rounding = 1e-6;

double area_of_rectangle_along(const Polygon& outline, const Vec2& side) {
  Box box;
  for (const Vec2& corner : outline) {
    box.include(Vec3(dot(corner, side), dot(corner, Vec2(-side.y, side.x)), 0));
  }
  return box.size().x * box.size().y;
}

}  // namespace

Solved<std::optional<Vec3>> footprint_side(const Body& body, const Vec3& up,
                                           const Vec3& preferred) {
  const Solved<Box> box = body.box();
  if (!box) return box.status;
  const Mat3 frame = upright_frame(up);
  OutlineBuilder builder;
  body.transformed(frame).for_each_vertex([&](const Vec3& at) { builder.add({at.x, at.z}); });
  const Polygon outline = builder.outline();

  const Rectangle smallest = smallest_rectangle(outline);
  if (smallest.length <= rounding * largest_part(box->size())) return no_footprint;
  const double least_area = smallest.length * smallest.width;
  if (area_of(outline) < least_fill * least_area) return std::optional<Vec3>();

  const Vec3 wish = frame * preferred;
  Vec2 side = normalize(Vec2(wish.x, wish.z));
  if (area_of_rectangle_along(outline, side) > least_area * (1 + rounding))
    side = smallest.direction;
  return std::optional(transpose(frame) * Vec3(side.x, 0, side.y));
}

}  // namespace gltfaim::stand
