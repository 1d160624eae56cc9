#include "preview/sheet.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "preview/font.hpp"
#include "preview/overlays.hpp"

namespace gltfaim::picture {
namespace {

int column_width(std::size_t columns) { return columns == 1 ? 1200 : (sheet_width - gutter) / 2; }

/// Returns where the key ends.
double draw_key(Canvas& sheet, Pixel at) {
  constexpr double swatch = 30;
  const auto explain = [&](std::string_view words) {
    at.x = sheet.text(at + Pixel(swatch + 8, 0), words, palette::faint_ink, caption_size) + 24;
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
  constexpr double tallest = 900;
  const double shape = std::clamp(aspect, 0.1, 10.0);
  return round(std::min(column_width(columns) / shape, tallest) * Pixel(shape, 1));
}

void draw_heading(Canvas& sheet, Pixel corner, double width, std::string_view title,
                  std::string_view summary) {
  constexpr double title_size = 24;
  Pixel at = corner + Pixel(margin, heading_height / 2);
  at.x = sheet.text(at, shortened(title, title_size, width / 2), palette::ink, title_size) + margin;
  sheet.text(at + Pixel(0, 3), summary, palette::faint_ink, caption_size);
}

void draw_footer(Canvas& sheet, std::span<const std::string> remarks, bool has_key) {
  const double middle = sheet.size().y - footer_height / 2.0;
  const double start = has_key ? draw_key(sheet, {margin, middle}) : margin;
  const double end = sheet.size().x - margin;
  const std::string note =
      shortened(fmt::to_string(fmt::join(remarks, ", ")), caption_size, end - start);
  sheet.text({end - text_width(note, caption_size), middle}, note, palette::ink, caption_size);
}

Canvas lay_out_sheet(const std::vector<Column>& columns, std::span<const std::string> remarks) {
  const int width = column_width(columns.size());
  const Size view = columns.front().view.size();
  const Size size((width + gutter) * static_cast<int>(columns.size()) - gutter,
                  heading_height + view.y + footer_height);
  Canvas sheet(size, palette::frame);
  int left = 0;
  for (const Column& column : columns) {
    draw_heading(sheet, {left, 0}, width, column.title, column.summary);
    sheet.paste(column.view, {left + (width - view.x) / 2, heading_height});
    left += width + gutter;
  }
  draw_footer(sheet, remarks, columns.size() > 1);
  return sheet;
}

}  // namespace gltfaim::picture
