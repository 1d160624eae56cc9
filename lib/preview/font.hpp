#pragma once

#include <string>
#include <string_view>

#include "core/function_ref.hpp"

/// Text is set in DejaVu Sans, on one line, with `size` pixels to the em. A character that the font
/// lacks comes from a font of the system, or else shows as its code point.
namespace gltfaim::picture {

/// Gives how much of each pixel the text covers. The origin is the left end of the baseline.
void rasterise_text(std::string_view words, double size,
                    FunctionRef<void(int x, int y, double coverage)> visit);

[[nodiscard]] double text_width(std::string_view words, double size);

/// Cuts out the middle of a text that is wider than `width`.
[[nodiscard]] std::string shortened(std::string_view words, double size, double width);

}  // namespace gltfaim::picture
