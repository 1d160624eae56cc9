#pragma once

#include "constraint/layer.hpp"
#include "math/ease.hpp"
#include "math/sample.hpp"

namespace gltfaim {

/// A clip that was made to loop may end this far from its start.
inline constexpr double loop_seam_rad = glm::radians(0.5);

/// Returns how the layer's rule eases in this clip, but for the loop. `cuts` has to outlast it.
/// A window too narrow for the length of the clip is an `Error`.
[[nodiscard]] Easing easing_of(const Layer& layer, std::span<const TimeSpan> cuts,
                               double tolerance_rad);

/// Returns a motion that averages the change that `motion` makes to the layer's input, as the
/// rule's `ease` says. `motion` is the layer itself, or a filter that stands in for it.
[[nodiscard]] std::unique_ptr<Motion> ease_motion(Layer& layer, Motion& motion,
                                                  const Tolerance& tolerance);

}  // namespace gltfaim
