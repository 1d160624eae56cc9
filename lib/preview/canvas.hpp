#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "core/function_ref.hpp"

namespace gltfaim::picture {

/// Holds red, green and blue from 0 to 1, as a screen shows them.
using Color = glm::dvec3;
/// A place is counted in pixels from the top left corner. The first pixel's centre is at (0.5,
/// 0.5).
using Pixel = glm::dvec2;
using Size = glm::ivec2;

[[nodiscard]] constexpr Color from_hex(std::uint32_t rgb) {
  return {(rgb >> 16U) / 255.0, (rgb >> 8U & 0xFFU) / 255.0, (rgb & 0xFFU) / 255.0};
}

/// Holds a value for each pixel.
template <class Value>
class Grid {
 public:
  Grid(Size size, const Value& fill) : size_(size), values_(index(0, size.y), fill) {}

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] bool holds(int x, int y) const {
    return x >= 0 && y >= 0 && x < size_.x && y < size_.y;
  }
  [[nodiscard]] Value& at(int x, int y) { return values_[index(x, y)]; }
  [[nodiscard]] const Value& at(int x, int y) const { return values_[index(x, y)]; }

 private:
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(size_.x) +
           static_cast<std::size_t>(x);
  }

  Size size_;
  std::vector<Value> values_;
};

struct Pen {
  Color color{1};
  double width = 1;
  double opacity = 1;
  double dash = 0;  ///< It is the length of a dash and its gap, or 0 for a solid line.
};

/// An image to draw on, with smooth edges. What falls outside it, or is not finite, is dropped.
class Canvas : public Grid<Color> {
 public:
  /// Says how much of a line shows at a pixel, `share` of the way along it.
  using Mask = FunctionRef<double(int x, int y, double share)>;

  using Grid::Grid;

  void blend(int x, int y, const Color& color, double opacity);
  void paste(const Canvas& other, Size corner);

  void rectangle(Pixel corner, Pixel extent, const Color& color, double opacity = 1);
  void line(Pixel from, Pixel to, const Pen& pen);
  void line(Pixel from, Pixel to, const Pen& pen, Mask mask);
  /// A radius of 0 gives a dot as wide as the pen.
  void ring(Pixel center, double radius, const Pen& pen);
  /// Writes one line, with `size` pixels to the em, and returns where it ends.
  double text(Pixel left_middle, std::string_view words, const Color& color, double size);

  [[nodiscard]] std::string png() const;
};

/// A finished image, which takes an eighth of a canvas's memory.
class Bitmap : public Grid<glm::u8vec3> {
 public:
  Bitmap(Size size, const Color& fill);

  /// The canvas must fit.
  void paste(const Canvas& canvas, Size corner);
  [[nodiscard]] std::string png() const;
};

}  // namespace gltfaim::picture
