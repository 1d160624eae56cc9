#include "preview/overlays.hpp"

#include <algorithm>

#include "preview/bearings.hpp"
#include "preview/evenly_spaced.hpp"
#include "preview/labels.hpp"
#include "preview/markers.hpp"

namespace gltfaim::picture {
namespace {

/// More lines or markers than this are drawn smaller, and without names.
constexpr std::size_t few_marks = 12;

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
  return evenly_spaced(all, most_markers);
}

Pen pen_for(const Line& line, const Overlays& overlays) {
  if (line.meets()) return meeting_pen;
  return overlays.is_after ? held_back_pen : missing_pen;
}

/// Returns the length of an arrow that has no target to end at: enough to stand clear of its
/// source.
double arrow_length(const OverlayPainter& painter, const Line& line, bool is_crowded) {
  if (line.body.empty()) return painter.length_at(line.ray.origin, is_crowded ? 45 : 190);
  const double body = largest_part(line.body.size());
  return std::clamp(1.2 * body, painter.length_at(line.ray.origin, is_crowded ? 45 : 80),
                    painter.length_at(line.ray.origin, is_crowded ? 80 : 340));
}

void draw_line(OverlayPainter& painter, const Line& line, Pen pen, bool is_crowded) {
  const auto& [start, direction] = line.ray;
  if (is_crowded || painter.is_small()) pen = {pen.color, 2.2, pen.opacity, 0.75 * pen.dash};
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

Label label_of(const Line& line, Pixel anchor, const Overlays& overlays) {
  Label label{anchor, name_text(overlays.scene, line.node)};
  if (!line.meets()) {
    label.angle_deg = glm::degrees(line.error_rad());
    label.angle_color = mix(pen_for(line, overlays).color, palette::ink, 0.3);
  }
  return label;
}

/// Returns names for the sources in view; or, with no rules, for the markers.
std::vector<Label> labels_of(const Overlays& overlays, std::span<const Marker* const> markers) {
  const Viewpoint& view = overlays.shot.view;
  std::vector<Label> labels;
  for (const std::size_t i : overlays.focus.lines) {
    const Line& line = overlays.list.lines[i];
    if (view.shows(line.ray.origin)) {
      labels.push_back(label_of(line, view.project(line.ray.origin), overlays));
    }
  }
  if (overlays.focus.lines.empty()) {
    for (const Marker* marker : markers) {
      labels.push_back(
          {view.project(marker->world.origin), name_text(overlays.scene, marker->node)});
    }
  }
  return labels.size() <= few_marks ? labels : std::vector<Label>();
}

bool starts_at_eye(const Line& line, const Overlays& overlays) {
  return distance(line.ray.origin, overlays.shot.view.eye) < 1e-6 * overlays.focus.size();
}

/// Marks the way to the sources that are out of view, and returns names for them if they are few.
std::vector<Label> mark_outsiders(OverlayPainter& painter, const Overlays& overlays) {
  constexpr std::size_t most_marks = 48;
  std::vector<const Line*> outside;
  for (const Line& line : overlays.list.lines) {
    if (is_finite(line.ray.origin) && !painter.view().shows(line.ray.origin) &&
        !starts_at_eye(line, overlays)) {
      outside.push_back(&line);
    }
  }
  std::vector<Label> labels;
  for (const Line* line : evenly_spaced(outside, most_marks)) {
    const Pixel place = draw_edge_mark(painter, line->ray.origin, pen_for(*line, overlays).color);
    if (outside.size() <= few_marks) labels.push_back(label_of(*line, place, overlays));
  }
  return labels;
}

}  // namespace

void draw_overlays(Panel& panel, const Overlays& overlays) {
  const auto& [scene, list, focus, shot, is_after] = overlays;
  OverlayPainter painter(panel, shot.view);
  if (shot.is_scene_camera) {
    draw_crosshair(panel.canvas);
  } else {
    draw_ground_grid(painter, focus);
    draw_world_axes(painter);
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
    if (line.ends_at_target && starts_at_eye(line, overlays)) {
      draw_own_line(painter, line, pen);
    } else {
      draw_line(painter, line, pen, is_crowded);
    }
  }
  for (const std::size_t i : focus.lines) {
    const Line& line = list.lines[i];
    if (line.ends_at_target) painter.ring(*line.target, painter.is_small() ? 4 : 7, target_pen);
  }

  std::vector<Label> labels = labels_of(overlays, markers);
  std::ranges::move(mark_outsiders(painter, overlays), std::back_inserter(labels));
  if (!painter.is_small()) draw_labels(panel, labels);
}

}  // namespace gltfaim::picture
