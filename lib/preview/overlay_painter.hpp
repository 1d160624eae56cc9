#pragma once

#include <optional>
#include <span>

#include "preview/shading.hpp"

namespace gltfaim::picture {

/// Draws over a shaded panel in world space. Marks have a dark rim, so that they show against any
/// colour, and are fainter where a surface hides them.
class OverlayPainter {
 public:
  using Segment = std::pair<Vec3, Vec3>;

  OverlayPainter(Panel& panel, const Viewpoint& view) : panel_(panel), view_(view) {}

  [[nodiscard]] const Viewpoint& view() const { return view_; }
  [[nodiscard]] Canvas& canvas() { return panel_.canvas; }
  /// A small view, such as a frame of a film strip, gets smaller marks and no names.
  [[nodiscard]] bool is_small() const { return view_.size.x < 380; }
  /// Returns the length in the world that looks `pixels` long at `position`, in a view of full
  /// size.
  [[nodiscard]] double length_at(const Vec3& position, double pixels) const;

  void figure(std::span<const Segment> segments, const Pen& pen);
  void arrow(const Vec3& from, const Vec3& to, const Pen& pen);
  void ring(const Vec3& center, double radius_px, const Pen& pen);
  /// Draws a dot with no rim, which surfaces hide.
  void point(const Vec3& position, const Pen& pen);
  /// Draws a line with no rim.
  void thin_line(const Vec3& from, const Vec3& to, const Pen& pen);
  /// Draws a line that any surface hides, even one that it lies on.
  void grid_line(const Vec3& from, const Vec3& to, const Pen& pen);

 private:
  /// Says how much of a line at one depth shows, given that of the surface.
  using Showing = double (*)(double line_depth, double surface_depth);

  /// Returns the part that is ahead of the eye.
  [[nodiscard]] std::optional<Segment> clipped(Segment segment) const;
  void stroke(const Segment& segment, const Pen& pen, Showing showing);

  Panel& panel_;
  const Viewpoint& view_;
};

}  // namespace gltfaim::picture
