#include "preview/texture.hpp"

#include <algorithm>
#include <limits>
#include <memory>

#include <glm/common.hpp>
#include <stb_image.h>

namespace gltfaim::picture {
namespace {

constexpr std::uint64_t most_pixels_per_image = 8192ULL * 8192;
constexpr int longest_texture_side = 512;

const stbi_uc* bytes_of(std::string_view file) {
  return reinterpret_cast<const stbi_uc*>(file.data());
}

/// Uses a gamma of 2, which shading undoes. That is near enough to sRGB's, and far cheaper.
Rgba in_linear_light(const glm::u8vec4& texel) {
  const Rgba stored = Rgba(texel) / 255.0;
  return {Color(stored) * Color(stored), stored.a};
}

glm::u8vec4 average_of_block(const stbi_uc* image, int row_length, Size begin, Size end) {
  glm::ivec4 sum(0);
  for (int y = begin.y; y < end.y; ++y) {
    for (int x = begin.x; x < end.x; ++x) {
      const stbi_uc* pixel = image + 4 * (std::ptrdiff_t{y} * row_length + x);
      sum += glm::ivec4(pixel[0], pixel[1], pixel[2], pixel[3]);
    }
  }
  return sum / ((end.x - begin.x) * (end.y - begin.y));
}

}  // namespace

std::uint64_t count_pixels(std::string_view file) {
  // stb reads more formats, which glTF does not allow and a scene should not be able to reach.
  const bool is_allowed = file.starts_with("\x89PNG") || file.starts_with("\xFF\xD8\xFF");
  if (!is_allowed || file.size() > std::numeric_limits<int>::max()) return 0;
  Size size(0);
  const auto length = static_cast<int>(file.size());
  if (stbi_info_from_memory(bytes_of(file), length, &size.x, &size.y, nullptr) == 0) return 0;
  const auto pixels = static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
  return pixels <= most_pixels_per_image && std::max(size.x, size.y) <= 1 << 16 ? pixels : 0;
}

std::optional<Texture> Texture::decode(std::string_view file) {
  if (count_pixels(file) == 0) return std::nullopt;
  Size full(0);
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> image(
      stbi_load_from_memory(bytes_of(file), static_cast<int>(file.size()), &full.x, &full.y,
                            nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!image) return std::nullopt;

  const Size size = min(full, longest_texture_side);
  Texture texture(size);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      texture.texels_.at(x, y) = average_of_block(image.get(), full.x, Size(x, y) * full / size,
                                                  Size(x + 1, y + 1) * full / size);
      texture.average_ += in_linear_light(texture.texels_.at(x, y));
    }
  }
  texture.average_ /= size.x * size.y;
  return texture;
}

Rgba Texture::at(const glm::dvec2& uv) const {
  if (!std::isfinite(uv.x + uv.y)) return average_;
  const Size texel = min(Size(fract(uv) * Pixel(texels_.size())), texels_.size() - 1);
  return in_linear_light(texels_.at(texel.x, texel.y));
}

}  // namespace gltfaim::picture
