#include "preview/film_strip.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "preview/font.hpp"
#include "preview/labels.hpp"
#include "preview/palette.hpp"
#include "preview/plot.hpp"
#include "preview/renderer.hpp"
#include "preview/sheet.hpp"

namespace gltfaim::picture {
namespace {

constexpr int time_height = 26;
constexpr int legend_height = 34;
constexpr int plot_height = 190;

/// These mean nothing else in the picture.
constexpr std::array curve_colors{from_hex(0x2DB4FF), from_hex(0xF5D547), from_hex(0xD98BFF),
                                  from_hex(0xF2F4F7)};

Pen before_pen(const Color& color) { return {mix(palette::backdrop, color, 0.45), 1.3}; }
Pen after_pen(const Color& color) { return {color, 2.4}; }

/// Frames fill rows of equal length. Each row has the views after the rules under those before.
struct StripLayout {
  StripLayout(int frames, int sides, double aspect) {
    const int most_columns = frames <= 12 ? 6 : frames <= 32 ? 8 : 10;
    rows = (frames + most_columns - 1) / most_columns;
    columns = (frames + rows - 1) / rows;
    const int widest = (sheet_width + gutter) / std::max(columns, 2) - gutter;
    const double height = std::min(widest / aspect, 1.2 * widest);
    view = max(Size(round(height * Pixel(aspect, 1))), 1);
    cell = {widest + gutter, time_height + sides * (view.y + gutter)};
  }

  [[nodiscard]] Size corner(int frame) const {
    return Size(0, heading_height) + cell * Size(frame % columns, frame / columns);
  }
  [[nodiscard]] int bottom() const { return heading_height + rows * cell.y; }

  int rows;
  int columns;
  Size view{};
  Size cell{};
};

/// Names the side, and gives the largest error in the view.
void tag_view(Canvas& view, const DrawList& list, std::string_view side) {
  constexpr double size = 13;
  double error_rad = 0;
  for (const Line& line : list.lines) {
    if (!line.meets()) error_rad = std::max(error_rad, line.error_rad());
  }
  std::string tag(side);
  if (error_rad > 0) tag += fmt::format(", {} off", degrees_text(glm::degrees(error_rad)));
  view.rectangle({0, 0}, {text_width(tag, size) + 12, size + 8}, palette::frame, 0.7);
  view.text({6, size / 2 + 4}, tag, palette::ink, size);
}

void draw_legend(Canvas& sheet, double middle, std::span<const SourceCurves> curves,
                 const Scene& scene) {
  Pixel at(64, middle);
  const auto explain = [&](const Pen& pen, std::string_view words) {
    sheet.line(at, at + Pixel(26, 0), pen);
    at.x = 28 + sheet.text(at + Pixel(34, 0), shortened(words, caption_size, 240),
                           palette::faint_ink, caption_size);
  };
  for (std::size_t i = 0; i < curves.size(); ++i) {
    explain(after_pen(curve_colors.at(i)), name_text(scene, curves[i].source));
  }
  sheet.text(at, "thin: before, bold: after", palette::faint_ink, caption_size);
}

void draw_plots(Canvas& sheet, int top, const Preview& preview, const TimeSpan& span,
                std::span<const SourceCurves> curves) {
  Plot errors{"Error, in degrees", span};
  Plot speeds{"Turning speed in the world, in degrees a second", span};
  for (const bool is_after : {false, true}) {
    for (std::size_t i = 0; i < curves.size(); ++i) {
      const SourceCurves::Side& side = is_after ? curves[i].after : curves[i].before;
      const Pen pen = is_after ? after_pen(curve_colors.at(i)) : before_pen(curve_colors.at(i));
      errors.series.push_back({side.errors_deg, pen});
      speeds.series.push_back({side.speeds_deg_per_s, pen});
    }
  }
  for (Plot* plot : {&errors, &speeds}) {
    for (const PreviewPoses* poses : preview.moments) plot->marked_times_s.push_back(poses->time_s);
    sheet.paste(draw_plot(*plot, {sheet_width, plot_height}), {0, top});
    top += plot_height;
  }
}

}  // namespace
}  // namespace gltfaim::picture

namespace gltfaim {

std::string draw_film_strip(Scene& scene, const Preview& preview, const TimeSpan& span,
                            std::span<const SourceCurves> curves, Log& log) {
  using namespace picture;
  Renderer renderer(scene, preview, log);
  const auto frames = static_cast<int>(preview.moments.size());
  const StripLayout layout(frames, preview.has_after ? 2 : 1,
                           std::clamp(renderer.camera_aspect().value_or(1.2), 0.1, 10.0));
  const int plots_height = curves.empty() ? 0 : legend_height + 2 * plot_height;
  Canvas sheet({sheet_width, layout.bottom() + plots_height + footer_height}, palette::frame);
  draw_heading(sheet, {0, 0}, sheet_width, preview.clip,
               fmt::format("{} of {:.3g} s", counted(preview.moments.size(), "frame"),
                           span.end_s - span.start_s));

  for (std::size_t frame = 0; frame < preview.moments.size(); ++frame) {
    Size corner = layout.corner(static_cast<int>(frame));
    sheet.text(Pixel(corner) + Pixel(6, time_height / 2),
               fmt::format("{:.3g} s", preview.moments[frame]->time_s), palette::faint_ink, 14);
    corner.y += time_height;
    std::vector<Canvas> views = renderer.draw(frame, layout.view);
    for (std::size_t side = 0; side < views.size(); ++side) {
      if (preview.has_after) {
        tag_view(views[side], renderer.lists(frame)[side], side == 0 ? "before" : "after");
      }
      sheet.paste(views[side], corner);
      corner.y += layout.view.y + gutter;
    }
  }

  std::vector<std::string> remarks = renderer.remarks();
  if (curves.size() > curve_colors.size()) {
    curves = curves.first(curve_colors.size());
    remarks.push_back(fmt::format("the {} sources that change most are plotted", curves.size()));
  }
  if (!curves.empty()) {
    draw_legend(sheet, layout.bottom() + legend_height / 2.0 + 4, curves, scene);
    draw_plots(sheet, layout.bottom() + legend_height, preview, span, curves);
  }
  draw_footer(sheet, remarks, preview.has_after);
  return sheet.png();
}

}  // namespace gltfaim
