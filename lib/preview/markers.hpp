#pragma once

#include "preview/overlay_painter.hpp"

namespace gltfaim::picture {

/// Draws a wire figure about `size_px` long, the way modelling tools show them: a pyramid with its
/// top marked for a camera, a cone for a spot, parallel rays for a sun and a star for another
/// light.
void draw_marker(OverlayPainter& painter, const Marker& marker, double size_px);

}  // namespace gltfaim::picture
