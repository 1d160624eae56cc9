#pragma once

#include "preview/palette.hpp"
#include "preview/shading.hpp"

namespace gltfaim::picture {

inline constexpr Pen meeting_pen{.color = palette::meets, .width = 3};
inline constexpr Pen missing_pen{.color = palette::misses, .width = 3, .dash = 12};
inline constexpr Pen held_back_pen{.color = palette::held_back, .width = 3, .dash = 12};
inline constexpr Pen wanted_pen{.color = palette::ink, .width = 1.5, .opacity = 0.85, .dash = 5};
inline constexpr Pen target_pen{.color = palette::ink, .width = 2};

struct Overlays {
  const Scene& scene;
  const DrawList& list;
  const Focus& focus;
  const Shot& shot;
  /// Once the rules have run, a line that misses is one that its rule holds back.
  bool is_after;
};

/// Draws markers, lines, targets and names over a panel, and aids to getting one's bearings.
void draw_overlays(Panel& panel, const Overlays& overlays);

}  // namespace gltfaim::picture
