#pragma once

#include "preview/overlay_painter.hpp"

/// These marks tell which way a view looks, and where the ground is.
namespace gltfaim::picture {

/// Says whether y = 0 is near enough to what a picture is about to be shown with it.
[[nodiscard]] bool is_near_ground(const Focus& focus);

/// Draws a grid on y = 0, with the world's x and z axes in it. If that is far away, the grid lies
/// under the focus instead. Either way, it is labelled with its height.
void draw_ground_grid(OverlayPainter& painter, const Focus& focus);

/// Draws the directions of the world's axes in a corner.
void draw_world_axes(OverlayPainter& painter);

/// Puts an arrowhead on the edge of the view, toward a point outside it, and returns its place.
Pixel draw_edge_mark(OverlayPainter& painter, const Vec3& point, const Color& color);

}  // namespace gltfaim::picture
