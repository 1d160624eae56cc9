#include "preview/canvas.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <stb_image_write.h>

#include "preview/font.hpp"

namespace gltfaim::picture {
namespace {

/// Holds the pixels of a row or column of `count` that the stretch from `low` to `high` touches.
struct Run {
  Run(double low, double high, int count) {
    if (!(low <= high)) return;
    begin = static_cast<int>(std::clamp<double>(std::floor(low), 0, count));
    end = static_cast<int>(std::clamp<double>(std::ceil(high), 0, count));
  }

  int begin = 0;
  int end = 0;
};

glm::u8vec3 to_bytes(const Color& color) { return 255.0 * clamp(color, 0.0, 1.0) + 0.5; }

Pixel center_of(int x, int y) { return {x + 0.5, y + 0.5}; }

/// Returns how much of a pixel is covered by a stroke whose middle passes at `distance`.
double coverage(double distance, double width) {
  return std::clamp(width / 2 + 0.5 - distance, 0.0, 1.0);
}

double dash_coverage(double along, double period) {
  if (period == 0) return 1;
  const double dash = 0.6 * period;
  return coverage(std::abs(std::remainder(along - dash / 2, period)), dash);
}

}  // namespace

void Canvas::blend(int x, int y, const Color& color, double opacity) {
  if (holds(x, y) && opacity > 0) at(x, y) = mix(at(x, y), color, opacity);
}

void Canvas::paste(const Canvas& other, Size corner) {
  for (int y = 0; y < other.size().y; ++y) {
    for (int x = 0; x < other.size().x; ++x) blend(corner.x + x, corner.y + y, other.at(x, y), 1);
  }
}

void Canvas::rectangle(Pixel corner, Pixel extent, const Color& color, double opacity) {
  const Pixel opposite = corner + extent;
  const Run columns(corner.x, opposite.x, size().x);
  const Run rows(corner.y, opposite.y, size().y);
  for (int y = rows.begin; y < rows.end; ++y) {
    for (int x = columns.begin; x < columns.end; ++x) {
      const Pixel covered = min(opposite, Pixel(x + 1, y + 1)) - max(corner, Pixel(x, y));
      blend(x, y, color, opacity * covered.x * covered.y);
    }
  }
}

void Canvas::line(Pixel from, Pixel to, const Pen& pen) {
  line(from, to, pen, [](int, int, double) { return 1.0; });
}

void Canvas::line(Pixel from, Pixel to, const Pen& pen, Mask mask) {
  const Pixel step = to - from;
  const double span = length(step);
  if (!std::isnormal(span)) return;
  const int major = std::abs(step.x) >= std::abs(step.y) ? 0 : 1;
  const int minor = 1 - major;
  const double reach = pen.width + 1;
  const Run run(std::min(from[major], to[major]) - reach, std::max(from[major], to[major]) + reach,
                size()[major]);
  Size pixel{};
  for (pixel[major] = run.begin; pixel[major] < run.end; ++pixel[major]) {
    const double middle =
        from[minor] + (pixel[major] + 0.5 - from[major]) * step[minor] / step[major];
    const Run across(middle - reach, middle + reach, size()[minor]);
    for (pixel[minor] = across.begin; pixel[minor] < across.end; ++pixel[minor]) {
      const Pixel offset = center_of(pixel.x, pixel.y) - from;
      const double share = std::clamp(dot(offset, step) / (span * span), 0.0, 1.0);
      const double covered = coverage(distance(offset, share * step), pen.width) *
                             dash_coverage(share * span, pen.dash);
      blend(pixel.x, pixel.y, pen.color, pen.opacity * covered * mask(pixel.x, pixel.y, share));
    }
  }
}

void Canvas::ring(Pixel center, double radius, const Pen& pen) {
  const double reach = radius + pen.width;
  const Run columns(center.x - reach, center.x + reach, size().x);
  const Run rows(center.y - reach, center.y + reach, size().y);
  for (int y = rows.begin; y < rows.end; ++y) {
    for (int x = columns.begin; x < columns.end; ++x) {
      const double off_ring = std::abs(distance(center_of(x, y), center) - radius);
      blend(x, y, pen.color, pen.opacity * coverage(off_ring, pen.width));
    }
  }
}

double Canvas::text(Pixel left_middle, std::string_view words, const Color& color, double size) {
  constexpr double half_capital = 0.36;
  const Pixel origin = round(left_middle + Pixel(0, half_capital * size));
  if (!(length(origin) < 1e6)) return left_middle.x;
  rasterise_text(words, size, [&](int x, int y, double covered) {
    blend(static_cast<int>(origin.x) + x, static_cast<int>(origin.y) + y, color, covered);
  });
  return left_middle.x + text_width(words, size);
}

std::string Canvas::png() const {
  Bitmap bitmap(size(), {});
  bitmap.paste(*this, {0, 0});
  return bitmap.png();
}

Bitmap::Bitmap(Size size, const Color& fill) : Grid(size, to_bytes(fill)) {}

void Bitmap::paste(const Canvas& canvas, Size corner) {
  for (int y = 0; y < canvas.size().y; ++y) {
    for (int x = 0; x < canvas.size().x; ++x)
      at(corner.x + x, corner.y + y) = to_bytes(canvas.at(x, y));
  }
}

std::string Bitmap::png() const {
  std::string file;
  const auto append = [](void* destination, void* bytes, int count) {
    static_cast<std::string*>(destination)
        ->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  if (stbi_write_png_to_func(append, &file, size().x, size().y, 3, &at(0, 0), 0) == 0) {
    throw std::bad_alloc();
  }
  return file;
}

}  // namespace gltfaim::picture
