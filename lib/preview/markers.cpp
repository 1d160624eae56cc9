#include "preview/markers.hpp"

#include "preview/palette.hpp"

namespace gltfaim::picture {
namespace {

/// A figure is in a node's own axes, is about 1 long and faces -z.
using Figure = std::vector<OverlayPainter::Segment>;

void add_loop(Figure& figure, const std::vector<Vec3>& corners) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    figure.emplace_back(corners[i], corners[(i + 1) % corners.size()]);
  }
}

std::vector<Vec3> circle(int count, double radius, double z) {
  std::vector<Vec3> points;
  for (int i = 0; i < count; ++i) {
    const double angle = 2 * pi * i / count;
    points.emplace_back(radius * std::cos(angle), radius * std::sin(angle), z);
  }
  return points;
}

Figure figure_of(Kind kind) {
  Figure figure;
  if (kind == Kind::camera) {
    const std::vector<Vec3> frame{
        {-0.5, -0.33, -1}, {0.5, -0.33, -1}, {0.5, 0.33, -1}, {-0.5, 0.33, -1}};
    add_loop(figure, frame);
    add_loop(figure, {{-0.25, 0.41, -1}, {0.25, 0.41, -1}, {0, 0.68, -1}});
    for (const Vec3& corner : frame) figure.emplace_back(zero, corner);
  } else if (kind == Kind::spot) {
    add_loop(figure, circle(16, 0.36, -1));
    for (const Vec3& point : circle(4, 0.36, -1)) figure.emplace_back(zero, point);
  } else if (kind == Kind::directional) {
    add_loop(figure, circle(16, 0.3, 0));
    for (const Vec3& point : circle(6, 0.3, 0)) figure.emplace_back(point, point - z_axis);
  } else if (kind == Kind::light) {
    add_loop(figure, circle(12, 0.12, 0));
    for (const Vec3& point : circle(8, 0.38, 0)) figure.emplace_back(0.6 * point, point);
  } else {
    for (const Vec3& axis : {x_axis, y_axis, z_axis})
      figure.emplace_back(-0.25 * axis, 0.25 * axis);
  }
  return figure;
}

Color color_of(const Marker& marker) {
  if (marker.is_turned) return palette::turned;
  if (marker.kind == Kind::empty) return palette::faint_ink;
  return marker.kind == Kind::camera ? palette::ink : palette::light;
}

}  // namespace

void draw_marker(OverlayPainter& painter, const Marker& marker, double size_px) {
  const Vec3& origin = marker.world.origin;
  const bool faces_the_eye = marker.kind == Kind::light;
  const Mat3 axes = faces_the_eye ? painter.view().axes : unscaled_axes(marker.world.linear);
  const Affine placement{painter.length_at(origin, size_px) * axes, origin};
  Figure figure = figure_of(marker.kind);
  for (auto& [from, to] : figure) {
    from = placement.point(from);
    to = placement.point(to);
  }
  painter.figure(figure, {color_of(marker), 1.5});
}

}  // namespace gltfaim::picture
