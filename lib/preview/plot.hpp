#pragma once

#include <span>

#include "gltf/clips.hpp"
#include "preview/canvas.hpp"

namespace gltfaim::picture {

struct Series {
  std::span<const double> values;  ///< They are evenly spaced in time. One that is NaN is a gap.
  Pen pen;
};

/// A chart of quantities over time, from 0 up.
struct Plot {
  std::string title;
  TimeSpan span;
  std::vector<Series> series{};
  std::vector<double> marked_times_s{};
};

[[nodiscard]] Canvas draw_plot(const Plot& plot, Size size);

}  // namespace gltfaim::picture
