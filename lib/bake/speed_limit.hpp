#pragma once

#include "constraint/layer.hpp"
#include "math/steer.hpp"

namespace gltfaim {

/// Returns a motion that pursues the layer's answer at a limited speed. It starts from the source's
/// first pose, and replaces its later rotation. If the rule makes its own clip, the pursuit starts
/// from `rest`, and sets the clip's length: `duration_s`, or else until the source is still.
[[nodiscard]] std::unique_ptr<Motion> limit_speed(Layer& layer, const Steering& steering,
                                                  std::optional<double> duration_s,
                                                  double tolerance_rad);

}  // namespace gltfaim
