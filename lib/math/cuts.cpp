#include "math/cuts.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

// The slack is for the rounding of 32-bit times.
constexpr double longest_cut_s = 1.0 / 20 + 1e-5;
constexpr double cut_speed_ratio = 10;

double instant_before(double time_s) {
  const float previous = std::nextafter(static_cast<float>(time_s), -1.0F);
  return std::min(previous, static_cast<float>(time_s - 2e-5));
}

/// Exporters leave noise in tracks that stand still, and nobody would call that a cut.
bool is_visible(const Track& track, std::size_t key, double change) {
  if (track.property == Property::rotation) return change > glm::radians(1.0);
  return change > 1e-5 * length(track.value(key)) + 1e-4;
}

void add_cuts(const Track& track, std::vector<TimeSpan>& cuts) {
  const std::vector<double>& times_s = track.times_s;
  // Each key has the speed of the span that ends there. A track stands still beyond its keys.
  std::vector<double> speeds(times_s.size() + 1);
  for (std::size_t key = 1; key < times_s.size(); ++key) {
    const double change = track.change(key - 1, key);
    if (track.interpolation != Interpolation::step && times_s[key] > times_s[key - 1]) {
      speeds[key] = change / (times_s[key] - times_s[key - 1]);
    } else if (is_visible(track, key, change)) {
      cuts.push_back({instant_before(times_s[key]), times_s[key]});
    }
  }
  // A cut may hold several spans, since baking puts keys inside those that it finds.
  for (std::size_t first = 0; first + 1 < times_s.size(); ++first) {
    double slowest = infinity;
    for (std::size_t last = first + 1;
         last < times_s.size() && times_s[last] - times_s[first] <= longest_cut_s; ++last) {
      slowest = std::min(slowest, speeds[last]);
      if (slowest <= cut_speed_ratio * speeds[first]) break;
      if (slowest > cut_speed_ratio * speeds[last + 1] &&
          is_visible(track, first, track.change(first, last))) {
        cuts.push_back({times_s[first], times_s[last]});
        break;
      }
    }
  }
}

}  // namespace

std::vector<TimeSpan> find_cuts(std::span<const Track* const> tracks) {
  std::vector<TimeSpan> all;
  for (const Track* track : tracks) add_cuts(*track, all);
  std::ranges::sort(all, {}, &TimeSpan::start_s);
  std::vector<TimeSpan> joined;
  for (const TimeSpan& cut : all) {
    if (joined.empty() || cut.start_s > joined.back().end_s) joined.push_back(cut);
    joined.back().end_s = std::max(joined.back().end_s, cut.end_s);
  }
  return joined;
}

bool has_cut(std::span<const TimeSpan> cuts, const TimeSpan& span) {
  const auto next = std::ranges::lower_bound(cuts, span.start_s, {}, &TimeSpan::end_s);
  return next != cuts.end() && next->start_s <= span.end_s;
}

}  // namespace gltfaim
