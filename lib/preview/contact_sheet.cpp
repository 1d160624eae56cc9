#include "preview/contact_sheet.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.hpp"
#include "preview/font.hpp"
#include "preview/palette.hpp"
#include "preview/renderer.hpp"
#include "preview/sheet.hpp"

namespace gltfaim::picture {
namespace {

constexpr int cell_caption_height = 42;

int columns_for(std::size_t count) {
  return std::clamp(static_cast<int>(std::ceil(1.2 * std::sqrt(count))), 2, 8);
}

Size cell_view_size(int columns) {
  const int width = (sheet_width + gutter) / columns - gutter;
  return {width, width * 5 / 6};
}

}  // namespace
}  // namespace gltfaim::picture

namespace gltfaim {

ContactSheet::ContactSheet(std::size_t scene_count)
    : columns_(
          std::min(picture::columns_for(scene_count), std::max(static_cast<int>(scene_count), 2))),
      view_(picture::cell_view_size(columns_)),
      bitmap_({picture::sheet_width,
               picture::heading_height + (static_cast<int>(scene_count) + columns_ - 1) / columns_ *
                                             (view_.y + picture::cell_caption_height)},
              picture::palette::frame) {}

void ContactSheet::add(std::string_view name, Scene& scene, const Preview& preview, Log& log) {
  using namespace picture;
  Renderer renderer(scene, preview, log, /*is_one_of_many=*/true);
  Size size = view_;
  if (const std::optional<double> aspect = renderer.camera_aspect()) {
    size = clamp(Size(round(Pixel(view_.y * *aspect, view_.x / *aspect))), Size(1), view_);
  }
  const Canvas view = std::move(renderer.draw(0, size, /*only_last=*/true).back());

  const auto warnings = static_cast<std::size_t>(
      std::ranges::count(log.diagnostics(), Severity::warning, &Diagnostic::severity));
  const bool is_changed = !preview.changed.empty();
  std::string status =
      is_changed ? counted(preview.changed.size(), "node") + " changed" : "unchanged";
  if (!preview.has_after) status = counted(scene.size(), "node");
  if (warnings > 0) status += ", " + counted(warnings, "warning");
  changed_ += is_changed ? 1 : 0;
  has_rules_ |= preview.has_after;
  fill_cell(view, name, status,
            warnings > 0 ? palette::held_back
            : is_changed ? palette::turned
                         : palette::faint_ink);
}

void ContactSheet::add_failure(std::string_view name, std::string_view message) {
  ++failed_;
  fill_cell({view_, picture::palette::backdrop}, name, message, picture::palette::misses);
}

void ContactSheet::fill_cell(const picture::Canvas& view, std::string_view name,
                             std::string_view status, const picture::Color& status_color) {
  using namespace picture;
  const double size = view_.x < 300 ? 12 : 15;
  const double width = view_.x - 8;
  Canvas cell(view_ + Size(0, cell_caption_height), palette::frame);
  cell.paste(view, (view_ - view.size()) / 2);
  cell.text({4, view_.y + 12}, shortened(name, size, width), palette::ink, size);
  cell.text({4, view_.y + 29}, shortened(status, size - 1, width), status_color, size - 1);
  const Size place(filled_ % columns_, filled_ / columns_);
  bitmap_.paste(cell, Size(0, heading_height) + place * (cell.size() + Size(gutter, 0)));
  ++filled_;
}

std::string ContactSheet::finish() {
  using namespace picture;
  std::string summary =
      has_rules_ ? fmt::format("after the rules, which change {}", changed_) : "as they are";
  if (failed_ > 0) summary += fmt::format("; {} failed", failed_);
  Canvas heading({sheet_width, heading_height}, palette::frame);
  draw_heading(heading, {0, 0}, sheet_width, counted(static_cast<std::size_t>(filled_), "scene"),
               summary);
  bitmap_.paste(heading, {0, 0});
  return bitmap_.png();
}

}  // namespace gltfaim
