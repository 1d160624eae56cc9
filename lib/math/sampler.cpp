#include "math/sampler.hpp"

#include <algorithm>

namespace gltfaim {
namespace {

// A sample may lie this share of the tolerance off the line between its neighbours. The motion
// between samples then strays by a quarter of that where it is smooth, and twice that at a kink.
constexpr double straight_share = 0.15;

// A span this short that is still not straight holds a jump.
constexpr double shortest_span_s = 4e-5;

double as_float(double value) { return static_cast<float>(value); }

/// Splits each span in halves until it is straight. The moments that wait for their turn are kept
/// in a stack, and are named by their place in it.
class Sampler {
 public:
  Sampler(SampleAt motion, const Sampling& sampling, std::size_t expected)
      : samples(sampling.node_count),
        motion_(motion),
        sampling_(sampling),
        margin_(sampling.margin.times(straight_share)),
        width_(sampling.node_count),
        moments_(2 * width_) {
    for (std::vector<Sample>& node : samples) node.reserve(expected);
    take(0, as_float(sampling.breakpoints_s.front()));
    keep(0);
  }

  void extend_to(double time_s, bool is_breakpoint) {
    if (as_float(time_s) <= time_of(0)) return;
    take(1, as_float(time_s));
    for (Sample& sample : at(1)) sample.is_breakpoint = is_breakpoint;
    if (take_middle(2, 0, 1)) {
      refine(0, 2, 1, 3);
    } else {
      keep_close(0, 1);
    }
    std::ranges::copy(at(1), at(0).begin());
  }

  LimbSamples samples;

 private:
  using Place = std::size_t;

  [[nodiscard]] std::span<Sample> at(Place place) { return {&moments_[place * width_], width_}; }
  [[nodiscard]] const Sample& at(Place place, std::size_t node) const {
    return moments_[place * width_ + node];
  }
  [[nodiscard]] double time_of(Place place) const { return at(place, 0).time_s; }

  void take(Place place, double time_s) {
    if (moments_.size() <= place * width_) moments_.resize(2 * place * width_);
    const bool is_solved = motion_(time_s, at(place));
    for (Sample& sample : at(place)) {
      sample.time_s = time_s;
      sample.solved = is_solved;
      sample.jump = sample.is_breakpoint = false;
    }
  }

  /// Returns false if the span is too short to have a middle.
  bool take_middle(Place middle, Place start, Place end) {
    const double time_s = as_float((time_of(start) + time_of(end)) / 2);
    const bool fits = time_of(end) - time_of(start) >= shortest_span_s && time_of(start) < time_s &&
                      time_s < time_of(end);
    if (fits) take(middle, time_s);
    return fits;
  }

  void keep(Place place) {
    for (std::size_t node = 0; node < width_; ++node) samples[node].push_back(at(place, node));
  }

  /// Keeps the end of a span that cannot be split, and notes whether the motion jumps in it.
  void keep_close(Place start, Place end) {
    bool jumps = at(start, 0).solved != at(end, 0).solved;
    for (std::size_t node = 0; node < width_; ++node) {
      const SampleOffset step(at(start, node), at(end, node));
      const Tolerance tolerance = margin_.within(at(end, node).bound);
      jumps |= at(end, 0).solved &&
               (length(step.turn) > tolerance.angle_rad || length(step.move) > tolerance.distance);
    }
    keep(end);
    for (std::vector<Sample>& node : samples) node.back().jump = jumps;
  }

  /// A gentle span also turns so little that it cannot hide an S-curve, which would pass through
  /// the middle. The height of such a curve goes with the cube of the angles.
  [[nodiscard]] bool is_straight(Place start, Place middle, Place end, bool gently = false) const {
    const bool is_solved = at(middle, 0).solved;
    if (at(start, 0).solved != is_solved || at(end, 0).solved != is_solved) return false;
    for (std::size_t node = 0; is_solved && node < width_; ++node) {
      const Tolerance tolerance = margin_.within(at(middle, node).bound);
      const SampleOffset whole(at(start, node), at(end, node));
      if (gently) {
        const double turn = length(whole.turn) + sampling_.input_speed_rad_per_s * whole.time_s;
        if (turn * turn * turn > 2 * tolerance.angle_rad) return false;
      }
      if (!SampleOffset(at(start, node), at(middle, node)).lies_on_way_to(whole, tolerance)) {
        return false;
      }
    }
    return true;
  }

  /// Keeps the samples after `start`, up to `end`. The places from `free` on are not in use.
  void refine(Place start, Place middle, Place end, Place free) {
    if (samples[0].size() > sampling_.most_samples) return;
    const bool may_be_gentle = sampling_.input_speed_rad_per_s < infinity &&
                               time_of(end) - time_of(start) <= 2 * sampling_.longest_step_s;
    if (may_be_gentle && is_straight(start, middle, end, true)) {
      for (const Place place : {middle, end}) keep(place);
      return;
    }
    const Place early = free;
    const Place late = free + 1;
    const bool has_early = take_middle(early, start, middle);
    const bool has_late = take_middle(late, middle, end);
    if (has_early && has_late && is_straight(start, early, middle) &&
        is_straight(early, middle, late) && is_straight(middle, late, end)) {
      for (const Place place : {early, middle, late, end}) keep(place);
      return;
    }
    has_early ? refine(start, early, middle, free + 2) : keep_close(start, middle);
    has_late ? refine(middle, late, end, free + 2) : keep_close(middle, end);
  }

  SampleAt motion_;
  const Sampling& sampling_;
  Margin margin_;
  std::size_t width_;
  std::vector<Sample> moments_;
};

void hold_through_misses(std::vector<Sample>& samples) {
  const auto first_solved = std::ranges::find_if(samples, &Sample::solved);
  if (first_solved == samples.end()) return;
  const Sample* held = &*first_solved;
  for (Sample& sample : samples) {
    if (sample.solved) {
      held = &sample;
    } else {
      sample.placement = held->placement;
    }
  }
}

}  // namespace

LimbSamples sample_motion(SampleAt motion, const Sampling& sampling) {
  const std::span<const double> breakpoints_s = sampling.breakpoints_s;
  // Each part of a span is probed at its quarters.
  const auto parts_before = [&](std::size_t i) {
    const double steps = (breakpoints_s[i] - breakpoints_s[i - 1]) / sampling.longest_step_s;
    return std::max(1.0, std::ceil(std::min(steps, sampling.most_steps_per_span) / 4 - 1e-3));
  };
  double parts = 0;
  for (std::size_t i = 1; i < breakpoints_s.size(); ++i) parts += parts_before(i);
  if (!(2 * parts <= static_cast<double>(sampling.most_samples))) return {};

  Sampler sampler(motion, sampling, static_cast<std::size_t>(4 * parts) + 1);
  for (std::size_t i = 1; i < breakpoints_s.size(); ++i) {
    const double span_s = breakpoints_s[i] - breakpoints_s[i - 1];
    const auto count = static_cast<int>(parts_before(i));
    for (int left = count - 1; left >= 0; --left) {
      sampler.extend_to(breakpoints_s[i] - span_s * left / count, left == 0);
    }
  }
  if (sampler.samples[0].size() > sampling.most_samples) return {};
  for (std::vector<Sample>& node : sampler.samples) hold_through_misses(node);
  return std::move(sampler.samples);
}

}  // namespace gltfaim
