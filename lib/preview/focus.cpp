#include "preview/focus.hpp"

#include <algorithm>

#include "preview/evenly_spaced.hpp"

namespace gltfaim::picture {
namespace {

using Indices = std::vector<std::size_t>;
using DrawItems = std::vector<const DrawItem*>;

constexpr std::size_t most_lines = 100;

double diagonal(const Box& box) { return box.empty() ? 0 : length(box.size()); }

double gap_between(const Box& a, const Box& b) {
  return length(max(max(a.min - b.max, b.min - a.max), 0.0));
}

bool is_drawable(const Vec3& point) { return length(point) < 1e100; }

Box box_around(const DrawItems& items) {
  Box box;
  for (const DrawItem* item : items) box.include(item->box());
  return box;
}

void add_point(Focus& focus, const Vec3& point) {
  if (!is_drawable(point)) return;
  focus.points.push_back(point);
  focus.box.include(point);
}

void add_corners(Focus& focus, const Box& box, const Affine& placement = {}) {
  if (box.empty()) return;
  for (const Vec3& corner : corners_of(box)) add_point(focus, placement.point(corner));
}

/// Vertices give the tightest frame, and boxes stand in for them when they are too many.
void add_outlines(Focus& focus, const DrawItems& items) {
  constexpr std::size_t most_points = 400'000;
  if (8 * items.size() > most_points) return add_corners(focus, box_around(items));
  for (const DrawItem* item : items) {
    const Mesh& mesh = *item->mesh;
    if (mesh.positions.size() * items.size() > most_points) {
      add_corners(focus, mesh.box, item->placement);
    } else {
      for (const Vec3& vertex : mesh.positions) add_point(focus, item->placement.point(vertex));
    }
  }
}

/// Picks lines from all over the scene. Those that still miss get up to half of the places.
Indices sample_of(std::span<const Line> lines) {
  Indices meeting;
  Indices missing;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    (lines[i].meets() ? meeting : missing).push_back(i);
  }
  Indices sample = evenly_spaced(missing, most_lines - std::min(meeting.size(), most_lines / 2));
  for (const std::size_t i : evenly_spaced(meeting, most_lines - sample.size())) {
    sample.push_back(i);
  }
  return sample;
}

Indices lines_nearest(std::span<const Line> lines, const Vec3& point, std::size_t count) {
  std::vector<std::pair<double, std::size_t>> by_distance;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Vec3& start = lines[i].ray.origin;
    if (is_drawable(start)) by_distance.emplace_back(distance(start, point), i);
  }
  std::ranges::sort(by_distance);
  by_distance.resize(std::min(count, by_distance.size()));
  Indices nearest;
  for (const auto& [away, i] : by_distance) nearest.push_back(i);
  return nearest;
}

Indices choose_lines(std::span<const Line> lines) {
  constexpr double smallest_legible_share = 1.0 / 50;
  constexpr std::size_t lines_in_close_up = 30;
  Indices sample = sample_of(lines);
  if (lines.size() <= most_lines) return sample;

  Box spread;
  double mean_size = 0;
  for (const std::size_t i : sample) {
    if (is_drawable(lines[i].ray.origin)) spread.include(lines[i].ray.origin);
    mean_size += diagonal(lines[i].body) / static_cast<double>(sample.size());
  }
  const bool are_specks = mean_size > 0 && mean_size < smallest_legible_share * diagonal(spread);
  if (!are_specks) return sample;
  const Line& worst = *std::ranges::max_element(lines, {}, &Line::error_rad);
  const Line& central = lines[lines_nearest(lines, spread.center(), 1).front()];
  return lines_nearest(lines, (worst.meets() ? central : worst).ray.origin, lines_in_close_up);
}

void add_sources(Focus& focus, const DrawList& list) {
  for (const std::size_t i : focus.lines) {
    const Line& line = list.lines[i];
    add_point(focus, line.ray.origin);
    add_corners(focus, line.body);
    add_point(focus, line.ray.origin + 0.7 * diagonal(line.body) * line.ray.direction);
  }
}

/// A target so far away that the models aimed at it would be specks is left out of the frame.
/// Cameras and lights need no such care, as their markers do not shrink.
void add_targets(Focus& focus, const DrawList& list) {
  const Box sources = focus.box;
  for (const std::size_t i : focus.lines) {
    const Line& line = list.lines[i];
    if (!line.target) continue;
    const double reach = std::max(25 * diagonal(line.body), diagonal(sources));
    const bool is_too_far =
        !line.is_optical && !line.body.empty() && distance(*line.target, line.ray.origin) > reach;
    add_point(focus,
              is_too_far ? line.ray.origin + 2 * diagonal(line.body) * line.wanted : *line.target);
  }
}

/// Returns the smallest item around each source and target in the focus, which is likely its own.
DrawItems items_around_lines(const Focus& focus, const DrawList& list, const DrawItems& items) {
  DrawItems enclosing;
  const auto add_enclosing = [&](const Vec3& point) {
    if (gap_between(focus.box, {point, point}) > 0) return;
    const DrawItem* smallest = nullptr;
    double least = 4 * diagonal(focus.box);
    for (const DrawItem* item : items) {
      const Box box = item->box();
      if (gap_between(box, {point, point}) > 0 || diagonal(box) >= least) continue;
      smallest = item;
      least = diagonal(box);
    }
    if (smallest != nullptr) enclosing.push_back(smallest);
  };
  for (const std::size_t i : evenly_spaced(focus.lines, 12)) {
    const Line& line = list.lines[i];
    if (line.ends_at_target) add_enclosing(*line.target);
    if (line.body.empty() && !line.is_optical) add_enclosing(line.ray.origin);
  }
  return enclosing;
}

/// Adds the enclosing and the smaller items that touch the focus. Floors and walls get cropped.
void add_surroundings(Focus& focus, const DrawList& list, const DrawItems& items) {
  const double size = diagonal(focus.box);
  DrawItems close = items_around_lines(focus, list, items);
  for (const DrawItem* item : items) {
    const Box box = item->box();
    if (diagonal(box) < 0.6 * size && gap_between(box, focus.box) == 0) close.push_back(item);
  }
  add_outlines(focus, close);
}

/// Drops the few largest items if they are a ground or a sky around something much smaller.
DrawItems without_backdrop(const DrawItems& items) {
  constexpr int most_dropped = 8;
  DrawItems rest = items;
  for (int count = 0; count < most_dropped && rest.size() > 1; ++count) {
    const auto largest = std::ranges::max_element(
        rest, {}, [](const DrawItem* item) { return diagonal(item->box()); });
    const Vec3 size = (*largest)->box().size();
    rest.erase(largest);
    const bool is_ground = size.y < 0.05 * length(size);
    if (length(size) > (is_ground ? 5 : 50) * diagonal(box_around(rest))) return rest;
  }
  return items;
}

void add_whole_scene(Focus& focus, const DrawList& list, const DrawItems& items) {
  add_outlines(focus, without_backdrop(items));
  const Box meshes = focus.box;
  for (const Marker& marker : list.markers) {
    const Vec3& at = marker.world.origin;
    // Where a sun stands makes no difference, so it is not worth a wider frame.
    const double reach = (marker.kind == Kind::directional ? 0.3 : 2.5) * diagonal(meshes);
    if (meshes.empty() || gap_between(meshes, {at, at}) < reach) add_point(focus, at);
  }
}

}  // namespace

std::array<Vec3, 8> corners_of(const Box& box) {
  std::array<Vec3, 8> corners{};
  for (unsigned i = 0; i < corners.size(); ++i)
    corners[i] = mix(box.min, box.max, glm::bvec3(i & 1U, i & 2U, i & 4U));
  return corners;
}

Focus find_focus(std::span<const DrawList> lists) {
  const DrawList& last = lists.back();
  DrawItems items;
  for (const DrawItem& item : last.items) {
    if (is_drawable(item.box().size()) && diagonal(item.box()) > 0) items.push_back(&item);
  }
  Focus focus{.lines = choose_lines(last.lines), .points = {}, .box = {}};
  for (const DrawList& list : lists) add_sources(focus, list);
  add_targets(focus, last);
  if (diagonal(focus.box) > 0) {
    add_surroundings(focus, last, items);
  } else {
    add_whole_scene(focus, last, items);
  }

  if (focus.box.empty()) add_point(focus, zero);
  const Vec3 center = focus.box.center();
  const double rounding = 1e-9 * largest_part(center);
  if (focus.size() <= std::max(rounding, 1e-100)) {
    const double half = std::max(rounding, 1.0);
    add_corners(focus, {center - half, center + half});
  }
  return focus;
}

}  // namespace gltfaim::picture
