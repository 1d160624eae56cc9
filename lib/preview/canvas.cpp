#include "preview/canvas.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <new>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <stb_easy_font.h>
#include <stb_image_write.h>

namespace gltfaim::picture {
namespace {

/// The pixels of a row or column of `count` that the stretch from `low` to `high` touches.
struct Run {
  Run(double low, double high, int count) {
    if (!(low <= high)) return;
    begin = static_cast<int>(std::clamp<double>(std::floor(low), 0, count));
    end = static_cast<int>(std::clamp<double>(std::ceil(high), 0, count));
  }

  int begin = 0;
  int end = 0;
};

Pixel center_of(int x, int y) { return {x + 0.5, y + 0.5}; }

/// How much of a pixel is covered by a stroke whose middle passes at `distance`.
double coverage(double distance, double width) {
  return std::clamp(width / 2 + 0.5 - distance, 0.0, 1.0);
}

double dash_coverage(double along, double period) {
  if (period == 0) return 1;
  const double dash = 0.6 * period;
  return coverage(std::abs(std::remainder(along - dash / 2, period)), dash);
}

std::string in_ascii(std::string_view utf8) {
  std::string ascii;
  for (const char c : utf8) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_a_character = (byte & 0xC0U) == 0x80;
    if (!continues_a_character) ascii += byte >= ' ' && byte <= '~' ? c : '?';
  }
  return ascii;
}

/// A corner of one of the rectangles that stb_easy_font builds its letters from.
struct FontCorner {
  float x, y, z;
  std::uint32_t color;
};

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

void Canvas::text(Pixel corner, std::string_view words, const Color& color, double scale) {
  constexpr std::size_t most_strokes_per_letter = 16;
  std::string ascii = in_ascii(words);
  std::vector<std::array<FontCorner, 4>> strokes(most_strokes_per_letter * ascii.size());
  const auto bytes = static_cast<int>(strokes.size() * sizeof strokes[0]);
  const int count = stb_easy_font_print(0, 0, ascii.data(), nullptr, strokes.data(), bytes);
  strokes.resize(static_cast<std::size_t>(count));
  for (const auto& stroke : strokes) {
    const Pixel low(stroke[0].x, stroke[0].y);
    const Pixel high(stroke[2].x, stroke[2].y);
    rectangle(round(corner) + scale * low, scale * (high - low), color);
  }
}

std::string Canvas::png() const {
  std::vector<glm::u8vec3> pixels;
  for (int y = 0; y < size().y; ++y) {
    for (int x = 0; x < size().x; ++x) pixels.emplace_back(255.0 * clamp(at(x, y), 0.0, 1.0) + 0.5);
  }
  std::string file;
  const auto append = [](void* destination, void* bytes, int count) {
    static_cast<std::string*>(destination)
        ->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  if (stbi_write_png_to_func(append, &file, size().x, size().y, 3, pixels.data(), 0) == 0) {
    throw std::bad_alloc();
  }
  return file;
}

Pixel text_extent(std::string_view words, double scale) {
  constexpr int letter_height = 9;
  return scale * Pixel(stb_easy_font_width(in_ascii(words).data()), letter_height);
}

}  // namespace gltfaim::picture
