#pragma once

#include <vector>

#include "modes/stand/body.hpp"

namespace gltfaim::stand {

struct SurfaceSample {
  Vec3 place;   ///< From 0 to 1 across the body's box.
  Vec3 normal;  ///< Unit length.
};

/// Some thousands of points spread evenly over the body's faces, so that what is measured on them
/// does not depend on how finely it is modelled. `box` is the body's, and must have a volume.
[[nodiscard]] std::vector<SurfaceSample> sample_surface(const Body& body, const Box& box);

/// For each axis, the share of the surface that has no counterpart, from 0 to 1.
struct Asymmetry {
  Vec3 mirrored;      ///< After a reflection that reverses the axis.
  Vec3 quarter_turn;  ///< After a quarter turn about the axis.
};

[[nodiscard]] Asymmetry measure_asymmetry(std::span<const SurfaceSample> samples);

}  // namespace gltfaim::stand
