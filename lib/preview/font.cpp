#include "preview/font.hpp"

#include <bit>
#include <cmath>
#include <deque>

#include <fmt/format.h>
#include <stb_image.h>
#include <stb_truetype.h>

#include "core/blob.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim::picture {

/// cmake/Font.cmake writes this function.
std::string_view deflated_font();

namespace {

using Font = stbtt_fontinfo;

std::optional<Font> open_font(const char* file) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(file);
  const int offset = stbtt_GetFontOffsetForIndex(bytes, 0);
  Font font{};
  return offset >= 0 && stbtt_InitFont(&font, bytes, offset) != 0 ? std::optional(font)
                                                                  : std::nullopt;
}

/// Its bytes last as long as the program.
Font built_in_font() {
  const std::string_view packed = deflated_font();
  static const char* const file =
      stbi_zlib_decode_noheader_malloc(packed.data(), static_cast<int>(packed.size()), nullptr);
  if (file == nullptr) throw std::bad_alloc();
  return open_font(file).value();
}

/// Loads the installed fonts that cover Chinese, Japanese and Korean.
struct SystemFonts {
  SystemFonts() {
    for (const char* path : {"/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
                             "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
                             "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
                             "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc"}) {
      try {
        const std::string& file = files.emplace_back(Blob::open(path).read());
        if (const std::optional<Font> font = open_font(file.c_str())) fonts.push_back(*font);
      } catch (const Error&) {
        // It is not installed.
      }
    }
  }

  std::deque<std::string> files;
  std::vector<Font> fonts;
};

struct Glyph {
  const Font* font;
  int index;
};

std::optional<Glyph> find_glyph(int code) {
  static const Font usual = built_in_font();
  if (const int index = stbtt_FindGlyphIndex(&usual, code)) return Glyph{&usual, index};
  static const SystemFonts system;
  for (const Font& font : system.fonts) {
    if (const int index = stbtt_FindGlyphIndex(&font, code)) return Glyph{&font, index};
  }
  return std::nullopt;
}

std::vector<Glyph> glyphs_of(std::string_view words) {
  const std::string valid = printable(words);
  std::vector<Glyph> glyphs;
  for (std::size_t i = 0; i < valid.size();) {
    const auto lead = static_cast<unsigned char>(valid[i++]);
    int code = lead & (0x7F >> std::countl_one(lead));
    while (i < valid.size() && continues_character(valid[i]))
      code = code << 6 | (valid[i++] & 0x3F);
    if (const std::optional<Glyph> glyph = find_glyph(code)) {
      glyphs.push_back(*glyph);
    } else {
      for (const char c : fmt::format("<{:04X}>", code)) glyphs.push_back(find_glyph(c).value());
    }
  }
  return glyphs;
}

/// Gives each glyph its scale and its place along the line, and returns the width of all.
double set_line(std::string_view words, double size,
                FunctionRef<void(const Glyph&, float scale, double x)> place) {
  double x = 0;
  for (const Glyph& glyph : glyphs_of(words)) {
    const float scale = stbtt_ScaleForMappingEmToPixels(glyph.font, static_cast<float>(size));
    place(glyph, scale, x);
    int advance = 0;
    stbtt_GetGlyphHMetrics(glyph.font, glyph.index, &advance, nullptr);
    x += advance * double{scale};
  }
  return x;
}

}  // namespace

void rasterise_text(std::string_view words, double size,
                    FunctionRef<void(int, int, double)> visit) {
  set_line(words, size, [&](const Glyph& glyph, float scale, double x) {
    int width = 0;
    int height = 0;
    int left = 0;
    int top = 0;
    unsigned char* bitmap = stbtt_GetGlyphBitmapSubpixel(glyph.font, scale, scale,
                                                         static_cast<float>(x - std::floor(x)), 0,
                                                         glyph.index, &width, &height, &left, &top);
    for (int i = 0; bitmap != nullptr && i < width * height; ++i) {
      visit(static_cast<int>(x) + left + i % width, top + i / width, bitmap[i] / 255.0);
    }
    stbtt_FreeBitmap(bitmap, nullptr);
  });
}

double text_width(std::string_view words, double size) {
  return set_line(words, size, [](const Glyph&, float, double) {});
}

std::string shortened(std::string_view words, double size, double width) {
  constexpr std::size_t most_bytes = 1000;
  if (words.size() <= most_bytes && text_width(words, size) <= width) return std::string(words);
  const auto keeping = [&](std::size_t bytes) {
    std::size_t head = bytes;
    std::size_t tail = words.size() - bytes;
    while (head > 0 && continues_character(words[head])) --head;
    while (tail < words.size() && continues_character(words[tail])) ++tail;
    return fmt::format("{}…{}", words.substr(0, head), words.substr(tail));
  };
  std::size_t kept = 0;
  while (kept + 1 < std::min(words.size(), most_bytes) / 2 &&
         text_width(keeping(kept + 1), size) <= width) {
    ++kept;
  }
  return keeping(kept);
}

}  // namespace gltfaim::picture
