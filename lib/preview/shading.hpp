#pragma once

#include "preview/framing.hpp"
#include "preview/material_sampler.hpp"

namespace gltfaim::picture {

/// One side of the picture.
struct Panel {
  Canvas canvas;
  Grid<double> depths;         ///< The first solid surface is this deep, or infinitely so.
  Grid<std::uint8_t> is_busy;  ///< Something that turned, or a mark, is there.
};

/// Casts the meshes in their own colours, with those that turned tinted and outlined. The light is
/// a studio's and not the scene's; its short shadows tell what stands from what floats.
/// `scale` is about the size of what is looked at.
[[nodiscard]] Panel shade_panel(const Shot& shot, const RayCaster& caster,
                                const MaterialSampler& materials, double scale);

}  // namespace gltfaim::picture
