#pragma once

#include "preview/canvas.hpp"
#include "preview/preview.hpp"

namespace gltfaim {

/// A grid with a small, named view of each of several scenes, as the rules leave it.
class ContactSheet {
 public:
  explicit ContactSheet(std::size_t scene_count);

  /// Each of these fills the next cell.
  void add(std::string_view name, Scene& scene, const Preview& preview, Log& log);
  void add_failure(std::string_view name, std::string_view message);

  /// Returns the bytes of a PNG.
  [[nodiscard]] std::string finish();

 private:
  void fill_cell(const picture::Canvas& view, std::string_view name, std::string_view status,
                 const picture::Color& status_color);

  int columns_;
  picture::Size view_;
  picture::Bitmap bitmap_;
  int filled_ = 0;
  int changed_ = 0;
  int failed_ = 0;
  bool has_rules_ = false;
};

}  // namespace gltfaim
