#pragma once

#include "constraint/layer.hpp"
#include "math/sampler.hpp"

namespace gltfaim {

/// Samples `motion` through the clip of `layer`, where `timing` says so and at the edges of `cuts`.
/// Too many samples are an `Error` of the layer's rule.
[[nodiscard]] LimbSamples sample_clip(const Layer& layer, const Timing& timing,
                                      std::span<const TimeSpan> cuts, std::size_t node_count,
                                      const Margin& margin, SampleAt motion);

/// Returns the times from which to trace the input of `layer`: the keys of its tracks and the edges
/// of `cuts`, with more between them unless the input moves along straight lines.
[[nodiscard]] std::vector<double> tracing_times(const Layer& layer, std::span<const TimeSpan> cuts);

/// Follows a curve through `times_s`, and halves each step until `is_straight` accepts its start,
/// middle and end. `visit` gets each point in order. A point has a `time_s`.
void trace_curve(std::span<const double> times_s, const auto& point_at, const auto& is_straight,
                 const auto& visit) {
  constexpr double shortest_step_s = 4e-5;
  auto start = point_at(times_s[0]);
  visit(start);
  std::vector<decltype(start)> ends;
  for (const double time_s : times_s.subspan(1)) {
    for (ends.push_back(point_at(time_s)); !ends.empty();) {
      const double step_s = ends.back().time_s - start.time_s;
      if (step_s >= shortest_step_s + 1e-12 * start.time_s) {
        const auto middle = point_at(start.time_s + step_s / 2);
        if (!is_straight(start, middle, ends.back())) {
          ends.push_back(middle);
          continue;
        }
        visit(middle);
      }
      visit(start = ends.back());
      ends.pop_back();
    }
  }
}

}  // namespace gltfaim
