#include "preview/bearings.hpp"

#include <fmt/format.h>

#include "preview/font.hpp"
#include "preview/palette.hpp"

namespace gltfaim::picture {
namespace {

double bearing_text_size(const OverlayPainter& painter) { return painter.is_small() ? 10 : 13; }

void draw_grid_lines(OverlayPainter& painter, const Focus& focus, double height) {
  constexpr int cells_each_way = 30;
  const double cell = std::exp2(std::round(std::log2(focus.size() / 12)));
  Vec3 center = cell * round(focus.box.center() / cell);
  center.y = height;
  for (const auto& [along, aside] : {std::pair{x_axis, z_axis}, {z_axis, x_axis}}) {
    const Vec3 half = cells_each_way * cell * along;
    for (int i = -cells_each_way; i <= cells_each_way; ++i) {
      const Vec3 middle = center + i * cell * aside;
      const bool is_axis = height == 0 && dot(middle, aside) == 0;
      painter.grid_line(middle - half, middle + half,
                        {palette::ink, is_axis ? 1.4 : 1, is_axis ? 0.4 : 0.1});
    }
  }
}

}  // namespace

bool is_near_ground(const Focus& focus) {
  return std::max(focus.box.min.y, -focus.box.max.y) <= 0.75 * focus.size();
}

void draw_ground_grid(OverlayPainter& painter, const Focus& focus) {
  const Viewpoint& view = painter.view();
  Canvas& canvas = painter.canvas();
  const double height = is_near_ground(focus) ? 0 : focus.box.min.y;
  const double size = bearing_text_size(painter);
  std::string label = fmt::format("y = {:.4g}", height);
  double label_y = view.size.y - size;
  if (view.lens.is_orthographic && std::abs(view.axes[2].y) < 1e-6) {
    const double level = view.project({view.eye.x, height, view.eye.z}).y;
    canvas.line({0, level}, {view.size.x, level}, {palette::faint_ink, 1.2, 0.9});
    label_y = level - 0.7 * size;
  } else {
    draw_grid_lines(painter, focus, height);
    label = "grid at " + label;
  }
  const Pixel at(view.size.x - text_width(label, size) - 8, label_y);
  canvas.rectangle(at - Pixel(4, 0.62 * size), {text_width(label, size) + 8, 1.24 * size},
                   palette::frame, 0.55);
  canvas.text(at, label, palette::faint_ink, size);
}

void draw_world_axes(OverlayPainter& painter) {
  const Viewpoint& view = painter.view();
  Canvas& canvas = painter.canvas();
  const double radius = painter.is_small() ? 22 : 40;
  const double size = bearing_text_size(painter);
  const Pixel origin(1.2 * radius, view.size.y - 1.2 * radius);
  canvas.ring(origin, 0, {palette::frame, 2 * radius, 0.55});
  for (int axis = 0; axis < 3; ++axis) {
    const Pixel direction(view.axes[0][axis], -view.axes[1][axis]);
    if (length(direction) < 0.1) continue;
    const std::string name(1, "xyz"[axis]);
    const Pixel tip = origin + 0.55 * radius * direction;
    canvas.line(origin, tip, {palette::faint_ink, 1.5});
    canvas.text(tip + 0.55 * size * normalize(direction) - Pixel(text_width(name, size) / 2, 1),
                name, palette::faint_ink, size);
  }
}

Pixel draw_edge_mark(OverlayPainter& painter, const Vec3& point, const Color& color) {
  constexpr double inset = 6;
  constexpr double wing = 8;
  const Viewpoint& view = painter.view();
  Pixel way(dot(point - view.eye, view.axes[0]), -dot(point - view.eye, view.axes[1]));
  way = std::isnormal(length(way)) ? normalize(way) : Pixel(0, 1);
  const Pixel center = Pixel(view.size) / 2.0;
  const Pixel reach = (center - inset) / abs(way);
  const Pixel tip = center + std::min(reach.x, reach.y) * way;
  for (const Pen& pen : {Pen{palette::frame, 5, 0.6}, Pen{color, 2.5}}) {
    for (const double side : {-1.0, 1.0}) {
      painter.canvas().line(tip, tip + wing * (0.7 * side * Pixel(-way.y, way.x) - way), pen);
    }
  }
  return tip - wing * way;
}

}  // namespace gltfaim::picture
