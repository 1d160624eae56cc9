#include "preview/overlay_painter.hpp"

#include <algorithm>

#include "preview/palette.hpp"

namespace gltfaim::picture {
namespace {

double faint_if_hidden(double line_depth, double surface_depth) {
  return line_depth < 1.004 * surface_depth ? 1 : 0.55;
}

double only_in_front(double line_depth, double surface_depth) {
  return line_depth < 0.99 * surface_depth ? 1 : 0;
}

Pen rim_of(const Pen& pen) { return {palette::frame, pen.width + 2, 0.55 * pen.opacity, pen.dash}; }

}  // namespace

double OverlayPainter::length_at(const Vec3& position, double pixels) const {
  constexpr double full_width = 700;
  return std::min(view_.size.x / full_width, 1.0) * pixels *
         view_.pixel_length(std::abs(view_.depth(position)));
}

std::optional<OverlayPainter::Segment> OverlayPainter::clipped(Segment segment) const {
  auto& [from, to] = segment;
  const double from_depth = view_.depth(from);
  const double to_depth = view_.depth(to);
  const double least =
      std::max(view_.lens.near, 1e-3 * std::min(std::abs(from_depth), std::abs(to_depth)));
  if (!(std::max(from_depth, to_depth) > least)) return std::nullopt;
  if (std::min(from_depth, to_depth) < least) {
    const Vec3 crossing = mix(from, to, (least - from_depth) / (to_depth - from_depth));
    (from_depth < least ? from : to) = crossing;
  }
  return segment;
}

void OverlayPainter::stroke(const Segment& segment, const Pen& pen, Showing showing) {
  const std::optional<Segment> ahead = clipped(segment);
  if (!ahead) return;
  const double first = view_.depth(ahead->first);
  const double last = view_.depth(ahead->second);
  canvas().line(view_.project(ahead->first), view_.project(ahead->second), pen,
                [&](int x, int y, double share) {
                  const double depth = view_.lens.is_orthographic
                                           ? std::lerp(first, last, share)
                                           : 1 / std::lerp(1 / first, 1 / last, share);
                  if (showing != only_in_front) panel_.is_busy.at(x, y) = 1;
                  return showing(depth, panel_.depths.at(x, y));
                });
}

void OverlayPainter::figure(std::span<const Segment> segments, const Pen& pen) {
  for (const Pen& layer : {rim_of(pen), pen}) {
    for (const Segment& segment : segments) stroke(segment, layer, faint_if_hidden);
  }
}

void OverlayPainter::arrow(const Vec3& from, const Vec3& to, const Pen& pen) {
  const std::optional<Segment> shaft = clipped({from, to});
  if (!shaft) return;
  figure({&*shaft, 1}, pen);
  const Pixel tip = view_.project(to);
  const Pixel along = tip - view_.project(shaft->first);
  if (!view_.shows(to) || length(along) < 2) return;
  const Pixel back = -normalize(along) * std::min(4 * pen.width, length(along) / 2);
  const Pixel aside = 0.45 * Pixel(-back.y, back.x);
  const Pen solid{pen.color, pen.width, pen.opacity};
  for (const Pen& layer : {rim_of(solid), solid}) {
    canvas().line(tip, tip + back + aside, layer);
    canvas().line(tip, tip + back - aside, layer);
  }
}

void OverlayPainter::ring(const Vec3& center, double radius_px, const Pen& pen) {
  if (!view_.shows(center)) return;
  for (const Pen& layer : {rim_of(pen), pen})
    canvas().ring(view_.project(center), radius_px, layer);
}

void OverlayPainter::point(const Vec3& position, const Pen& pen) {
  if (!view_.shows(position)) return;
  const Size pixel = min(Size(view_.project(position)), view_.size - 1);
  if (view_.depth(position) < panel_.depths.at(pixel.x, pixel.y)) {
    canvas().ring(view_.project(position), 0, pen);
  }
}

void OverlayPainter::thin_line(const Vec3& from, const Vec3& to, const Pen& pen) {
  stroke({from, to}, pen, faint_if_hidden);
}

void OverlayPainter::grid_line(const Vec3& from, const Vec3& to, const Pen& pen) {
  stroke({from, to}, pen, only_in_front);
}

}  // namespace gltfaim::picture
