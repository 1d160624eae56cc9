#include "math/fit.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

// Keys and the sag between samples may take this share of the tolerance together. The rest is for
// filters and for rounding, so that a second bake changes nothing.
constexpr double fitted_share = 0.85;

// Kinks that bend opposite ways hide a part of each other's sag.
constexpr double sag_allowance = 1.25;

/// `ToleranceAt` gives the tolerance for the index of a sample.
template <class ToleranceAt>
class KeyReducer {
 public:
  KeyReducer(std::span<const Sample> samples, ToleranceAt tolerance_at, double most_arc_rad)
      : keys{samples.front()},
        samples_(samples),
        tolerance_at_(tolerance_at),
        most_arc_rad_(most_arc_rad) {}

  /// Adds keys up to the sample at `last`, which becomes one.
  void extend_to(std::size_t last) {
    while (key_ < last) {
      offsets_.clear();
      steps_ = at_breakpoint(longest_span(last - key_), last - key_);
      key_ += steps_;
      keys.push_back(samples_[key_]);
    }
  }

  std::vector<Sample> keys;

 private:
  struct Checkpoint {
    SampleOffset offset;
    Tolerance tolerance;
  };

  /// Says whether one pair of keys can span so many samples from the last key.
  [[nodiscard]] bool fits(std::size_t steps) {
    for (std::size_t i = key_ + offsets_.size() + 1; offsets_.size() < steps; ++i) {
      offsets_.push_back({{samples_[key_], samples_[i]}, tolerance_at_(i)});
    }
    const SampleOffset& end = offsets_[steps - 1].offset;
    const auto is_passed = [&](const Checkpoint& at) {
      return at.offset.lies_on_way_to(end, at.tolerance);
    };
    // The middle is the likeliest to fail.
    return dot(end.turn, end.turn) <= most_arc_rad_ * most_arc_rad_ &&
           is_passed(offsets_[(steps - 1) / 2]) &&
           std::ranges::all_of(std::span(offsets_).first(steps - 1), is_passed);
  }

  /// The search strides away from the length of the last span, twice as far each time, and then
  /// bisects.
  [[nodiscard]] std::size_t longest_span(std::size_t most) {
    std::size_t good = 1;
    std::size_t bad = most + 1;
    std::size_t steps = std::clamp<std::size_t>(steps_, std::min<std::size_t>(2, most), most);
    for (std::size_t stride = 1; good + 1 < bad; stride *= 2) {
      const bool is_good = fits(steps);
      (is_good ? good : bad) = steps;
      const std::size_t jump = std::min(stride, (bad - good) / 2);
      steps = is_good ? good + jump : bad - jump;
    }
    return good;
  }

  /// Gives up a little of a span to end on a breakpoint. Nodes that follow each other then share
  /// their key times, and the kinks of a long chain do not add up.
  [[nodiscard]] std::size_t at_breakpoint(std::size_t steps, std::size_t most) {
    for (std::size_t fewer = steps; steps < most && 4 * fewer >= 3 * steps; --fewer) {
      if (samples_[key_ + fewer].is_breakpoint) return fewer < steps && fits(fewer) ? fewer : steps;
    }
    return steps;
  }

  std::span<const Sample> samples_;
  ToleranceAt tolerance_at_;
  double most_arc_rad_;
  std::size_t key_ = 0;
  std::size_t steps_ = 1;
  std::vector<Checkpoint> offsets_;
};

}  // namespace

std::vector<Sample> reduce_keys(std::span<const Sample> samples, const Tolerance& tolerance,
                                double most_arc_rad) {
  KeyReducer reducer(
      samples, [&](std::size_t) { return tolerance; }, most_arc_rad);
  reducer.extend_to(samples.size() - 1);
  return std::move(reducer.keys);
}

std::vector<Sample> fit_keys(std::span<const Sample> samples, const Margin& margin,
                             std::span<const double> pinned_s) {
  // The bound may narrow on the way to either neighbour.
  const auto tolerance_at = [&](std::size_t i) {
    const Sample& next = samples[std::min(i + 1, samples.size() - 1)];
    return margin.times(fitted_share - sag_allowance * std::max(samples[i].sag, next.sag))
        .within(tighter(samples[i].bound, tighter(samples[i - 1].bound, next.bound)));
  };
  KeyReducer reducer(samples, tolerance_at, longest_arc_rad);
  std::size_t pin = 0;
  for (const double time_s : pinned_s) {
    while (pin + 1 < samples.size() && samples[pin].time_s < time_s) ++pin;
    reducer.extend_to(pin);
  }
  reducer.extend_to(samples.size() - 1);
  return std::move(reducer.keys);
}

}  // namespace gltfaim
