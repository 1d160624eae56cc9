#include "preview/overlays.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "preview/labels.hpp"
#include "preview/markers.hpp"

namespace gltfaim::picture {
namespace {

/// More lines or markers than this are drawn smaller, and without names.
constexpr std::size_t few_marks = 12;

void draw_floor_grid(OverlayPainter& painter, const Focus& focus) {
  constexpr int cells_each_way = 30;
  const double cell = std::exp2(std::round(std::log2(focus.size() / 12)));
  Vec3 center = cell * round(focus.box.center() / cell);
  center.y = focus.box.min.y;
  const Pen pen{.color = palette::ink, .opacity = 0.08};
  for (const auto& [along, aside] : {std::pair{x_axis, z_axis}, {z_axis, x_axis}}) {
    const Vec3 half = cells_each_way * cell * along;
    for (int i = -cells_each_way; i <= cells_each_way; ++i) {
      const Vec3 middle = center + i * cell * aside;
      painter.backdrop_line(middle - half, middle + half, pen);
    }
  }
}

void draw_world_axes(Canvas& canvas, const Viewpoint& view) {
  const Pixel origin(48, view.size.y - 48);
  canvas.ring(origin, 0, {palette::frame, 80, 0.55});
  for (int axis = 0; axis < 3; ++axis) {
    const Pixel direction(view.axes[0][axis], -view.axes[1][axis]);
    const std::string name(1, "xyz"[axis]);
    canvas.line(origin, origin + 22.0 * direction, {palette::faint_ink, 1.5});
    canvas.text(origin + 31.0 * direction - text_extent(name, 1.5) / 2.0, name, palette::faint_ink,
                1.5);
  }
}

void draw_crosshair(Canvas& canvas) {
  const Pixel center = Pixel(canvas.size()) / 2.0;
  for (const Pen& pen : {Pen{palette::frame, 3.5, 0.5}, Pen{palette::ink, 1.5}}) {
    for (const Pixel arm : {Pixel(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      canvas.line(center + 12.0 * arm, center + 26.0 * arm, pen);
    }
  }
}

/// Rays pass through meshes of lines or points, so their vertices stand for them.
void draw_loose_vertices(OverlayPainter& painter, const DrawList& list) {
  constexpr std::size_t most_dots = 50'000;
  std::vector<const DrawItem*> loose;
  std::size_t vertices = 0;
  for (const DrawItem& item : list.items) {
    if (!item.mesh->faces.empty()) continue;
    loose.push_back(&item);
    vertices += item.mesh->positions.size();
  }
  for (const DrawItem* item : loose) {
    const std::vector<Vec3>& positions = item->mesh->positions;
    const Pen pen{item->is_turned ? palette::turned : palette::faint_ink, 3};
    for (std::size_t i = 0; i < positions.size(); i += 1 + vertices / most_dots) {
      painter.point(item->placement.point(positions[i]), pen);
    }
  }
}

std::vector<const Marker*> markers_in_view(const DrawList& list, const Viewpoint& view) {
  constexpr std::size_t most_markers = 200;
  std::vector<const Marker*> all;
  for (const Marker& marker : list.markers) {
    if (view.shows(marker.world.origin)) all.push_back(&marker);
  }
  if (all.size() <= most_markers) return all;
  std::vector<const Marker*> some;
  while (some.size() < most_markers) some.push_back(all[some.size() * all.size() / most_markers]);
  return some;
}

Pen pen_for(const Line& line, const Overlays& overlays) {
  if (line.meets()) return meeting_pen;
  return overlays.is_after ? held_back_pen : missing_pen;
}

/// The length of an arrow that has no target to end at: enough to stand clear of its source.
double arrow_length(const OverlayPainter& painter, const Line& line, bool is_crowded) {
  if (line.body.empty()) return painter.length_at(line.ray.origin, is_crowded ? 45 : 190);
  const double body = largest_part(line.body.size());
  return std::clamp(1.2 * body, painter.length_at(line.ray.origin, is_crowded ? 45 : 80),
                    painter.length_at(line.ray.origin, is_crowded ? 80 : 340));
}

void draw_line(OverlayPainter& painter, const Line& line, Pen pen, bool is_crowded) {
  const auto& [start, direction] = line.ray;
  if (is_crowded) pen = {pen.color, 2.2, pen.opacity, 0.75 * pen.dash};
  const double stub = arrow_length(painter, line, is_crowded);
  if (!line.ends_at_target) {
    if (line.target) painter.thin_line(start, *line.target, wanted_pen);
    if (!line.meets() && !is_crowded)
      painter.thin_line(start, start + stub * line.wanted, wanted_pen);
    painter.arrow(start, start + stub * direction, pen);
  } else if (line.meets()) {
    if (line.hinge) painter.thin_line(line.end(), *line.target, wanted_pen);
    painter.arrow(start, line.end(), pen);
  } else if (is_crowded) {
    painter.arrow(start, start + stub * direction, pen);
  } else {
    const double reach =
        std::min(distance(start, *line.target), std::max(stub, painter.length_at(start, 150)));
    painter.thin_line(start, *line.target, wanted_pen);
    painter.arrow(start, start + reach * direction, pen);
  }
  painter.ring(start, 0, {pen.color, 2 * pen.width});
}

/// A camera sees its own line end on, so a miss is shown as the way from its centre to the target.
void draw_own_line(OverlayPainter& painter, const Line& line, const Pen& pen) {
  const auto& [start, direction] = line.ray;
  painter.ring(*line.target, 12, {pen.color, pen.width});
  if (line.meets()) return;
  painter.arrow(start + distance(start, *line.target) * direction, *line.target, pen);
}

std::string short_name(const Scene& scene, NodeId node) {
  constexpr std::size_t most_bytes = 24;
  const std::string_view name = scene[node].name;
  if (name.empty()) return fmt::format("node {}", node);
  return fmt::format("{}{}", name.substr(0, most_bytes), name.size() > most_bytes ? "..." : "");
}

/// Names for the sources; or, with no rules, for the markers.
std::vector<Label> labels_of(const Overlays& overlays, std::span<const Marker* const> markers) {
  const Viewpoint& view = overlays.shot.view;
  std::vector<Label> labels;
  for (const std::size_t i : overlays.focus.lines) {
    const Line& line = overlays.list.lines[i];
    if (!view.shows(line.ray.origin)) continue;
    Label label{view.project(line.ray.origin), short_name(overlays.scene, line.node)};
    if (!line.meets()) {
      label.angle_deg = glm::degrees(line.error_rad());
      label.angle_color = mix(pen_for(line, overlays).color, palette::ink, 0.3);
    }
    labels.push_back(std::move(label));
  }
  if (overlays.focus.lines.empty()) {
    for (const Marker* marker : markers) {
      labels.push_back(
          {view.project(marker->world.origin), short_name(overlays.scene, marker->node)});
    }
  }
  return labels.size() <= few_marks ? labels : std::vector<Label>();
}

}  // namespace

void draw_overlays(Panel& panel, const Overlays& overlays) {
  const auto& [scene, list, focus, shot, is_after] = overlays;
  OverlayPainter painter(panel, shot.view);
  if (shot.is_scene_camera) {
    draw_crosshair(panel.canvas);
  } else {
    draw_floor_grid(painter, focus);
    draw_world_axes(panel.canvas, shot.view);
  }
  draw_loose_vertices(painter, list);

  const std::vector<const Marker*> markers = markers_in_view(list, shot.view);
  for (const Marker* marker : markers) {
    const bool is_bystander = !focus.lines.empty() && !marker->is_turned;
    draw_marker(painter, *marker, markers.size() > few_marks || is_bystander ? 24 : 42);
  }

  const bool is_crowded = focus.lines.size() > few_marks;
  for (const std::size_t i : focus.lines) {
    const Line& line = list.lines[i];
    const Pen pen = pen_for(line, overlays);
    const bool starts_at_eye = distance(line.ray.origin, shot.view.eye) < 1e-6 * focus.size();
    if (line.ends_at_target && starts_at_eye) {
      draw_own_line(painter, line, pen);
    } else {
      draw_line(painter, line, pen, is_crowded);
    }
  }
  for (const std::size_t i : focus.lines) {
    const Line& line = list.lines[i];
    if (line.ends_at_target) painter.ring(*line.target, 7, target_pen);
  }

  draw_labels(panel, labels_of(overlays, markers));
}

}  // namespace gltfaim::picture
