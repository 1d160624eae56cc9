#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <glm/vec4.hpp>

#include "preview/canvas.hpp"

namespace gltfaim::picture {

/// Holds red, green and blue in linear light, and opacity.
using Rgba = glm::dvec4;

/// Returns how many pixels a PNG or JPEG file holds. It is 0 for any other file, and for one that
/// is too large to decode.
[[nodiscard]] std::uint64_t count_pixels(std::string_view file);

/// An image, reduced to the little detail that a preview needs.
class Texture {
 public:
  /// Returns nothing if the file is damaged, or `count_pixels` gives 0.
  [[nodiscard]] static std::optional<Texture> decode(std::string_view file);

  /// The image repeats outside 0 to 1.
  [[nodiscard]] Rgba at(const glm::dvec2& uv) const;
  [[nodiscard]] const Rgba& average() const { return average_; }

 private:
  explicit Texture(Size size) : texels_(size, {}) {}

  Grid<glm::u8vec4> texels_;
  Rgba average_{0};
};

}  // namespace gltfaim::picture
