#pragma once

#include <span>

#include "math/sample.hpp"

namespace gltfaim {

/// Playback takes the shorter arc, so keys stay well under a half turn apart.
inline constexpr double longest_arc_rad = 2.1;

/// Returns a few of `samples`, the ends included, whose linear playback passes all of them within
/// `tolerance`.
[[nodiscard]] std::vector<Sample> reduce_keys(std::span<const Sample> samples,
                                              const Tolerance& tolerance,
                                              double most_arc_rad = longest_arc_rad);

/// Returns keys for samples from `sample_motion`, with which playback stays within the margin of
/// the bound at all times. The samples at the ascending times `pinned_s` are among them.
[[nodiscard]] std::vector<Sample> fit_keys(std::span<const Sample> samples, const Margin& margin,
                                           std::span<const double> pinned_s = {});

}  // namespace gltfaim
