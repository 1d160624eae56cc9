#include "preview/labels.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "preview/palette.hpp"

namespace gltfaim::picture {
namespace {

constexpr double label_scale = 1.5;
constexpr Pixel label_padding(4, 3);
constexpr double degree_sign_width = 6;

struct Area {
  Pixel low;
  Pixel high;

  [[nodiscard]] bool overlaps(const Area& other) const {
    return all(lessThan(low, other.high + 2.0)) && all(lessThan(other.low, high + 2.0));
  }
};

/// Infinite if the area is not all within the panel.
double busy_share(const Panel& panel, const Area& area) {
  const Size low(area.low);
  const Size high(area.high);
  if (!panel.is_busy.holds(low.x, low.y) || !panel.is_busy.holds(high.x, high.y)) return infinity;
  double busy = 0;
  for (int y = low.y; y < high.y; ++y) {
    for (int x = low.x; x < high.x; ++x) busy += panel.is_busy.at(x, y);
  }
  return busy / ((high.x - low.x) * (high.y - low.y));
}

std::optional<Area> find_room(const Panel& panel, Pixel anchor, Pixel extent,
                              std::span<const Area> taken) {
  constexpr double cost_per_pixel_away = 0.001;
  std::optional<Area> best;
  double least_cost = infinity;
  for (const double away : {14, 26, 42, 64, 90, 125}) {
    for (const Pixel side :
         {Pixel(0, -1), {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
      const Pixel low = round(anchor + away * normalize(side) + (side - 1.0) * extent / 2.0);
      const Area area{low, low + extent};
      const auto is_in_the_way = [&](const Area& other) { return area.overlaps(other); };
      const double cost = busy_share(panel, area) + cost_per_pixel_away * away;
      if (cost >= least_cost || std::ranges::any_of(taken, is_in_the_way)) continue;
      best = area;
      least_cost = cost;
    }
  }
  return best;
}

void draw_leader(Canvas& canvas, Pixel anchor, const Area& area) {
  constexpr double clearance = 8;
  const Pixel nearest = clamp(anchor, area.low, area.high);
  canvas.line(anchor + clearance * normalize(nearest - anchor), nearest,
              {palette::frame, 1.2, 0.8});
}

}  // namespace

void draw_labels(Panel& panel, std::span<const Label> labels) {
  Canvas& canvas = panel.canvas;
  std::vector<Area> taken;
  for (const auto& [anchor, name, angle_deg, angle_color] : labels) {
    const std::string angle =
        angle_deg ? fmt::format(" {:.{}f}", *angle_deg, *angle_deg < 10 ? 1 : 0) : "";
    const Pixel words = text_extent(name + angle, label_scale);
    const Pixel extent = words + Pixel(angle_deg ? degree_sign_width : 0, 0) + 2.0 * label_padding;
    const std::optional<Area> area = find_room(panel, anchor, extent, taken);
    if (!area) continue;
    taken.push_back(*area);

    const Pixel corner = area->low + label_padding;
    draw_leader(canvas, anchor, *area);
    canvas.rectangle(area->low, extent, palette::frame, 0.85);
    canvas.text(corner, name, palette::ink, label_scale);
    if (!angle_deg) continue;
    canvas.text(corner + Pixel(text_extent(name, label_scale).x, 0), angle, angle_color,
                label_scale);
    canvas.ring(corner + Pixel(words.x + degree_sign_width / 2, 2.5), 2, {angle_color, 1.2});
  }
}

}  // namespace gltfaim::picture
