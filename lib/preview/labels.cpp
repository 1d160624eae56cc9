#include "preview/labels.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "preview/font.hpp"
#include "preview/palette.hpp"

namespace gltfaim::picture {
namespace {

constexpr double label_size = 14;
constexpr double widest_name = 200;
constexpr Pixel label_padding(5, 3);

struct Area {
  Pixel low;
  Pixel high;

  [[nodiscard]] bool overlaps(const Area& other) const {
    return all(lessThan(low, other.high + 2.0)) && all(lessThan(other.low, high + 2.0));
  }
};

/// Returns infinity if the area is not all within the panel.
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
  for (const auto& [anchor, full_name, angle_deg, angle_color] : labels) {
    const std::string name = shortened(full_name, label_size, widest_name);
    const std::string angle = angle_deg ? fmt::format(" {}", degrees_text(*angle_deg)) : "";
    const Pixel extent =
        Pixel(text_width(name + angle, label_size), label_size) + 2.0 * label_padding;
    const std::optional<Area> area = find_room(panel, anchor, extent, taken);
    if (!area) continue;
    taken.push_back(*area);

    draw_leader(canvas, anchor, *area);
    canvas.rectangle(area->low, extent, palette::frame, 0.85);
    Pixel at = area->low + Pixel(label_padding.x, extent.y / 2);
    at.x = canvas.text(at, name, palette::ink, label_size);
    canvas.text(at, angle, angle_color, label_size);
  }
}

std::string degrees_text(double angle_deg) {
  return fmt::format("{:.{}f}°", angle_deg, angle_deg < 10 ? 1 : 0);
}

std::string name_text(const Scene& scene, NodeId node) {
  return scene[node].name.empty() ? scene.label(node) : std::string(scene[node].name);
}

}  // namespace gltfaim::picture
