#pragma once

#include <array>

#include "modes/stand/body.hpp"

namespace gltfaim::stand {

/// What speaks for standing a body on one of the six sides of its box.
struct Side {
  Vec3 up = y_axis;

  /// Where the origin lies, from 0 to 1 across the box: y is its height over this side.
  Vec3 origin = zero;
  /// The share of the footprint that lies between the points that touch the floor.
  double support = 0;
  /// Whether the centre of the surface lies over that area.
  bool is_stable = false;
  /// Whether it is stable on three or more small, separate patches.
  bool has_feet = false;
  /// The share of the view from below that shows the backs of faces, as modellers leave out
  /// what nobody sees.
  double open_share = 0;
  /// The share of the view from below that shows level faces clear of the floor.
  double raised_share = 0;
  /// The share of the surface that has no counterpart when top and bottom are swapped.
  double mirror_asymmetry = 0;
  /// The share of the surface that has no counterpart after a quarter turn about `up`.
  double turn_asymmetry = 0;
};

using Sides = std::array<Side, 6>;

/// It fails as `Body::outermost_vertices` does.
[[nodiscard]] Solved<Sides> measure_sides(const Body& body);

}  // namespace gltfaim::stand
