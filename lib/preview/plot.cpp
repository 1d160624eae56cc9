#include "preview/plot.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "preview/font.hpp"
#include "preview/palette.hpp"

namespace gltfaim::picture {
namespace {

constexpr double tick_size = 13;

/// Returns 1, 2 or 5 times a power of ten, so that `range` has at most `most` steps.
double tick_step(double range, double most) {
  const double power = std::pow(10.0, std::floor(std::log10(range / most)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power * most >= range) return factor * power;
  }
  return 10 * power;
}

double highest_value(const Plot& plot) {
  double highest = 1;
  for (const Series& series : plot.series) {
    for (const double value : series.values) {
      if (std::isfinite(value)) highest = std::max(highest, value);
    }
  }
  return highest;
}

}  // namespace

Canvas draw_plot(const Plot& plot, Size size) {
  const Pixel corner(64, size.y - 26);
  const Pixel extent(size.x - 64 - 24, size.y - 26 - 36);
  const double duration_s = std::max(plot.span.end_s - plot.span.start_s, 1e-3);
  const double step = tick_step(0.999 * highest_value(plot), 4);
  const int steps = static_cast<int>(std::ceil(0.999 * highest_value(plot) / step));
  const auto place = [&](double share, double value) {
    return corner + extent * Pixel(share, -value / (step * steps));
  };
  const auto share_at = [&](double time_s) { return (time_s - plot.span.start_s) / duration_s; };

  Canvas canvas(size, palette::frame);
  canvas.rectangle(place(0, step * steps), extent, palette::backdrop, 0.6);
  canvas.text({corner.x, 18}, plot.title, palette::ink, 15);
  for (int i = 0; i <= steps; ++i) {
    const std::string label = fmt::format("{:g}", i * step);
    canvas.line(place(0, i * step), place(1, i * step), {palette::ink, 1, 0.12});
    canvas.text(place(0, i * step) - Pixel(text_width(label, tick_size) + 8, 0), label,
                palette::faint_ink, tick_size);
  }
  const double step_s = tick_step(duration_s, 16);
  for (int i = 0; i <= 16; ++i) {
    const double time_s = (std::ceil(plot.span.start_s / step_s) + i) * step_s;
    if (share_at(time_s) > 1 + 1e-6) break;
    const std::string label = fmt::format("{:g} s", time_s);
    canvas.text(place(share_at(time_s), 0) + Pixel(-text_width(label, tick_size) / 2, 14), label,
                palette::faint_ink, tick_size);
  }
  for (const double time_s : plot.marked_times_s) {
    canvas.line(place(share_at(time_s), 0), place(share_at(time_s), step * steps),
                {palette::ink, 1, 0.25});
  }
  for (const auto& [values, pen] : plot.series) {
    const auto last = static_cast<double>(values.size() - 1);
    for (std::size_t i = 1; i < values.size(); ++i) {
      const auto at = static_cast<double>(i);
      canvas.line(place((at - 1) / last, values[i - 1]), place(at / last, values[i]), pen);
    }
  }
  return canvas;
}

}  // namespace gltfaim::picture
