#include "math/sampler.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace gltfaim {
namespace {

// Between samples, the motion may sag by this share of the tolerance. Keys get most of the rest.
constexpr double most_sag = 0.45;

// A step of this share of the tolerance is a jump, if it takes no time.
constexpr double least_jump = 0.15;

// With steps up to this long, a straight half of a span is trusted although the other is not.
constexpr double fine_step_s = 0.011;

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
        margin_(sampling.margin),
        width_(sampling.node_count),
        moments_(2 * width_),
        bends_(width_) {
    reserve(expected);
    take(0, as_float(sampling.breakpoints_s.front()));
    keep(0);
    sight_ = last_sight(0);
  }

  void extend_to(double time_s, bool is_breakpoint, const std::optional<InputSpan>& input) {
    if (as_float(time_s) <= time_of(0)) return;
    take(1, as_float(time_s));
    for (Sample& sample : at(1)) sample.is_breakpoint = is_breakpoint;
    const Sight sight = std::exchange(sight_, last_sight(1));
    if (!keep_if_bounded(1, known_sag_rad(sight))) probe(input);
    std::ranges::copy(at(1), at(0).begin());
  }

  void reserve(std::size_t count) {
    for (std::vector<Sample>& node : samples) node.reserve(std::min(count, sampling_.most_samples));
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
      sample.sag = 0;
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
      const Tolerance tolerance = margin_.times(least_jump).within(at(end, node).bound);
      jumps |= at(end, 0).solved &&
               (length(step.turn) > tolerance.angle_rad || length(step.move) > tolerance.distance);
    }
    keep(end);
    for (std::vector<Sample>& node : samples) {
      node.back().sag = 0;
      node.back().jump = jumps;
    }
  }

  [[nodiscard]] bool are_solved_alike(std::initializer_list<Place> places) const {
    const bool is_solved = at(*places.begin(), 0).solved;
    return std::ranges::all_of(places,
                               [&](Place place) { return at(place, 0).solved == is_solved; });
  }

  /// Notes the sag of one node on the way to each of two samples, and says whether it is small.
  bool note_sag(Place middle, Place end, std::size_t node, double sag) {
    at(middle)[node].sag = at(end)[node].sag = static_cast<float>(sag);
    return !(sag > most_sag);
  }

  [[nodiscard]] Sight last_sight(Place place) const {
    return sampling_.sight != nullptr && at(place, 0).solved ? *sampling_.sight : Sight{};
  }

  /// Returns a bound on the sag between the first two places, for which no probe is needed.
  [[nodiscard]] double known_sag_rad(const Sight& start) const {
    const bool may_jump = time_of(1) - time_of(0) < 4 * shortest_span_s;
    return sampling_.is_linear && !may_jump ? 0 : start.sag_rad(sight_);
  }

  bool keep_if_bounded(Place end, double sag_rad) {
    const double sag = sag_rad / margin_.within(at(end, 0).bound).angle_rad;
    // With more sag than this, the probe saves enough keys to be worth its time.
    if (!(sag <= most_sag / 2)) return false;
    at(end)[0].sag = static_cast<float>(sag);
    keep(end);
    return true;
  }

  /// Keeps the samples after the first place, up to the second.
  void probe(const std::optional<InputSpan>& input) {
    if (!take_middle(2, 0, 1)) return keep_close(0, 1);
    if (!input || !keep_if_gentle(0, 2, 1, *input)) refine(0, 2, 1, 3);
  }

  /// One probe is enough for a span that turns so little that it cannot hide an S-curve, which
  /// would pass through the middle. The height of such a curve goes with the cube of the angles.
  bool keep_if_gentle(Place start, Place middle, Place end, const InputSpan& input) {
    const double span_s = time_of(end) - time_of(start);
    if (span_s > 2 * sampling_.longest_step_s || !are_solved_alike({start, middle, end})) {
      return false;
    }
    // The bones of a chain share one turn, so the angles are summed over all nodes.
    const std::size_t judged = at(start, 0).solved ? width_ : 0;
    double turn = input.turn_rad;
    for (std::size_t node = 0; node < judged; ++node) {
      const SampleOffset whole(at(start, node), at(end, node));
      bends_[node] = SampleOffset(at(start, node), at(middle, node)).from_line({}, whole);
      turn += length(across(whole.turn, at(start, node).placement.rotation * sampling_.spin_axis));
    }
    // Corners may hide each other from the probe too. Each shows in one half of the span.
    const double hidden_rad = turn * turn * turn + input.corners_rad_per_s * span_s / 8;
    for (std::size_t node = 0; node < judged; ++node) {
      const Tolerance tolerance = margin_.within(at(middle, node).bound);
      const double sag = 2 * bends_[node].share_of(tolerance) + hidden_rad / tolerance.angle_rad;
      if (!note_sag(middle, end, node, sag)) return false;
    }
    for (const Place place : {middle, end}) keep(place);
    return true;
  }

  /// Says for each half of a span whether it sags little. `places` are the ends and the quarters.
  std::pair<bool, bool> judge_halves(const std::array<Place, 5>& places) {
    const auto [start, early, middle, late, end] = places;
    if (!are_solved_alike({start, early, middle, late, end})) return {false, false};
    std::pair are_straight{true, true};
    for (std::size_t node = 0; at(start, 0).solved && node < width_; ++node) {
      const auto offset = [&](Place place) {
        return SampleOffset(at(places[0], node), at(place, node));
      };
      const std::array offsets{offset(early), offset(middle), offset(late), offset(end)};
      const Deviation first = offsets[0].from_line({}, offsets[1]);
      const Deviation centre = offsets[1].from_line(offsets[0], offsets[2]);
      const Deviation last = offsets[2].from_line(offsets[1], offsets[3]);
      const Tolerance tolerance = tightest_of({early, middle, late}, node);

      // A kink sags by up to twice what the next sample shows of it. A curve that bends evenly sags
      // by a quarter of that, and by half if it is really a row of small kinks.
      const double at_centre = centre.share_of(tolerance);
      const double if_even = at_centre / 2 + 2 * std::max((first - centre).share_of(tolerance),
                                                          (last - centre).share_of(tolerance));
      const auto sag = [&](const Deviation& bend) {
        return std::min(if_even, std::max(2 * bend.share_of(tolerance), at_centre));
      };
      are_straight.first &= note_sag(early, middle, node, sag(first));
      are_straight.second &= note_sag(late, end, node, sag(last));
      if (!are_straight.first && !are_straight.second) break;
    }
    // Kinks come in groups, and two of them can hide each other between samples that are far apart.
    const bool is_coarse = time_of(early) - time_of(start) > fine_step_s;
    return is_coarse && are_straight.first != are_straight.second ? std::pair{false, false}
                                                                  : are_straight;
  }

  [[nodiscard]] Tolerance tightest_of(std::initializer_list<Place> places, std::size_t node) const {
    Tolerance bound{infinity};
    for (const Place place : places) bound = tighter(bound, at(place, node).bound);
    return margin_.within(bound);
  }

  /// Keeps the samples after `start`, up to `end`. The places from `free` on are not in use.
  void refine(Place start, Place middle, Place end, Place free) {
    if (samples[0].size() > sampling_.most_samples) return;
    const Place early = free;
    const Place late = free + 1;
    const bool has_early = take_middle(early, start, middle);
    const bool has_late = take_middle(late, middle, end);
    const auto [is_early_straight, is_late_straight] =
        has_early && has_late ? judge_halves({start, early, middle, late, end})
                              : std::pair{false, false};
    const auto keep_half = [&](Place from, Place quarter, Place to, bool has_quarter,
                               bool is_straight) {
      if (!has_quarter) return keep_close(from, to);
      if (!is_straight) return refine(from, quarter, to, free + 2);
      for (const Place place : {quarter, to}) keep(place);
    };
    keep_half(start, early, middle, has_early, is_early_straight);
    keep_half(middle, late, end, has_late, is_late_straight);
  }

  SampleAt motion_;
  const Sampling& sampling_;
  Margin margin_;
  std::size_t width_;
  std::vector<Sample> moments_;
  std::vector<Deviation> bends_;
  Sight sight_;  // It is that of the last sample that was kept.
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
  const double fewest = (sampling.inputs.empty() ? 4 : 2) * parts;
  if (!(fewest <= static_cast<double>(sampling.most_samples))) return {};

  Sampler sampler(motion, sampling, static_cast<std::size_t>(4 * parts) + 1);
  for (std::size_t i = 1; i < breakpoints_s.size(); ++i) {
    // The first sixteenth shows how much room the rest needs, which saves moving it as it grows.
    if (i == breakpoints_s.size() / 16) sampler.reserve(22 * sampler.samples[0].size());
    const double span_s = breakpoints_s[i] - breakpoints_s[i - 1];
    const auto count = static_cast<int>(parts_before(i));
    std::optional<InputSpan> input;
    if (!sampling.inputs.empty()) {
      input = {sampling.inputs[i - 1].turn_rad / count, sampling.inputs[i - 1].corners_rad_per_s};
    }
    for (int left = count - 1; left >= 0; --left) {
      sampler.extend_to(breakpoints_s[i] - span_s * left / count, left == 0, input);
    }
  }
  if (sampler.samples[0].size() > sampling.most_samples) return {};
  for (std::vector<Sample>& node : sampler.samples) hold_through_misses(node);
  return std::move(sampler.samples);
}

}  // namespace gltfaim
