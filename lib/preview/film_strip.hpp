#pragma once

#include "bake/source_curves.hpp"
#include "preview/preview.hpp"

namespace gltfaim {

/// Returns the bytes of a PNG that shows each moment, with the frames after the rules under those
/// before. The curves, which span the same time, are plotted below.
[[nodiscard]] std::string draw_film_strip(Scene& scene, const Preview& preview,
                                          const TimeSpan& span,
                                          std::span<const SourceCurves> curves, Log& log);

}  // namespace gltfaim
