#pragma once

#include <array>
#include <vector>

#include "preview/draw_list.hpp"

namespace gltfaim::picture {

/// Says what a picture is about.
struct Focus {
  std::vector<std::size_t> lines;  ///< These are drawn: all, unless that would be illegible.
  std::vector<Vec3> points;        ///< These two or more finite points must be in the frame.
  Box box;                         ///< It lies around the points.

  [[nodiscard]] double size() const { return length(box.size()); }
};

[[nodiscard]] std::array<Vec3, 8> corners_of(const Box& box);

/// Frames the sources, their targets and what stands close by; or, with no rules, the scene without
/// any outsized ground or sky. A crowd of sources too small to see gets a close-up of some of them.
[[nodiscard]] Focus find_focus(std::span<const DrawList> lists);

}  // namespace gltfaim::picture
