#pragma once

#include <span>
#include <vector>

#include "math/track.hpp"

namespace gltfaim {

/// Returns the times in which any of the tracks cuts, in order and apart from each other. A cut is
/// a STEP key that changes the value, or a span of at most 1/20 s that is ten times faster than the
/// spans before and after it. A STEP key's cut is the instant before it.
[[nodiscard]] std::vector<TimeSpan> find_cuts(std::span<const Track* const> tracks);

/// Says whether any of `cuts` shares a moment with `span`.
[[nodiscard]] bool has_cut(std::span<const TimeSpan> cuts, const TimeSpan& span);

}  // namespace gltfaim
