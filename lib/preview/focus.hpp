#pragma once

#include <array>
#include <vector>

#include "preview/draw_list.hpp"

namespace gltfaim::picture {

/// What a picture is about.
struct Focus {
  std::vector<std::size_t> lines;  ///< Those to draw: all, unless that would be illegible.
  std::vector<Vec3> points;        ///< What must be in the frame; at least two, and finite.
  Box box;                         ///< Around the points.

  [[nodiscard]] double size() const { return length(box.size()); }
};

[[nodiscard]] std::array<Vec3, 8> corners_of(const Box& box);

/// The sources, their targets and what stands close by; or, with no rules, the scene without any
/// outsized ground or sky. A crowd of sources too small to see gets a close-up of some of them.
[[nodiscard]] Focus find_focus(std::span<const DrawList> lists);

}  // namespace gltfaim::picture
