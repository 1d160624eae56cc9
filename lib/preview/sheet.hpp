#pragma once

#include <span>
#include <string>
#include <vector>

#include "preview/canvas.hpp"

namespace gltfaim::picture {

// Every layout shares these measures, in pixels.
inline constexpr int sheet_width = 1600;
inline constexpr int heading_height = 48;
inline constexpr int footer_height = 40;
inline constexpr int gutter = 4;
inline constexpr int margin = 16;
inline constexpr double caption_size = 16;

struct Column {
  Canvas view;
  std::string title;
  std::string summary;
};

/// Returns the largest size of a view of that shape, when so many stand side by side.
[[nodiscard]] Size view_size(std::size_t columns, double aspect);

/// Writes a title and a fainter summary in the heading that starts at `corner`.
void draw_heading(Canvas& sheet, Pixel corner, double width, std::string_view title,
                  std::string_view summary);

/// Writes the remarks at the foot of the sheet, and with `has_key` the key to the marks.
void draw_footer(Canvas& sheet, std::span<const std::string> remarks, bool has_key);

/// Lays out views of one size side by side, under their headings.
[[nodiscard]] Canvas lay_out_sheet(const std::vector<Column>& columns,
                                   std::span<const std::string> remarks);

}  // namespace gltfaim::picture
