#include "preview/sheet.hpp"

#include <algorithm>

#include "preview/overlays.hpp"

namespace gltfaim::picture {
namespace {

constexpr int heading_height = 48;
constexpr int footer_height = 40;
constexpr int gutter = 4;
constexpr int margin = 16;
constexpr int tallest_view = 900;

int column_width(std::size_t columns) { return columns == 1 ? 1200 : 798; }

/// Returns where the text ends.
double write_at(Canvas& sheet, Pixel left_middle, std::string_view words, const Color& color,
                double scale) {
  const Pixel extent = text_extent(words, scale);
  sheet.text(left_middle - Pixel(0, 0.42 * extent.y), words, color, scale);
  return left_middle.x + extent.x;
}

/// Returns where the key ends.
double draw_key(Canvas& sheet, Pixel at) {
  constexpr double swatch = 30;
  const auto explain = [&](std::string_view words) {
    at.x = write_at(sheet, at + Pixel(swatch + 8, 0), words, palette::faint_ink, 2) + 24;
  };
  const auto explain_line = [&](const Pen& pen, std::string_view words) {
    sheet.line(at, at + Pixel(swatch, 0), pen);
    explain(words);
  };
  explain_line(meeting_pen, "on target");
  explain_line(missing_pen, "misses");
  explain_line(held_back_pen, "held back by its rule");
  sheet.line(at, at + Pixel(swatch - 14, 0), wanted_pen);
  sheet.ring(at + Pixel(swatch - 7, 0), 7, target_pen);
  explain("target");
  sheet.rectangle(at + Pixel(swatch - 16, -8), Pixel(16), palette::turned);
  explain("turned");
  return at.x;
}

}  // namespace

Size view_size(std::size_t columns, double aspect) {
  const double shape = std::clamp(aspect, 0.1, 10.0);
  const double height = std::min<double>(column_width(columns) / shape, tallest_view);
  return round(height * Pixel(shape, 1));
}

Canvas lay_out_sheet(const std::vector<Column>& columns, const std::string& note) {
  const int width = column_width(columns.size());
  const Size view = columns.front().view.size();
  const Size size((width + gutter) * static_cast<int>(columns.size()) - gutter,
                  heading_height + view.y + footer_height);
  Canvas sheet(size, palette::frame);
  int left = 0;
  for (const Column& column : columns) {
    Pixel at(left + margin, heading_height / 2);
    at.x = write_at(sheet, at, column.title, palette::ink, 3) + margin;
    write_at(sheet, at + Pixel(0, 3), column.summary, palette::faint_ink, 2);
    sheet.paste(column.view, {left + (width - view.x) / 2, heading_height});
    left += width + gutter;
  }
  const double footer_middle = size.y - footer_height / 2.0;
  const double key_end = columns.size() > 1 ? draw_key(sheet, {margin, footer_middle}) : margin;
  const double note_end = size.x - margin;
  const double scale = text_extent(note, 2).x < note_end - key_end ? 2 : 1;
  write_at(sheet, {note_end - text_extent(note, scale).x, footer_middle}, note, palette::ink,
           scale);
  return sheet;
}

}  // namespace gltfaim::picture
