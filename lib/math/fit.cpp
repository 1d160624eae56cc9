#include "math/fit.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

// The tolerance is shared out: a span counts as straight within the first share, and keys may
// stray from samples by the second. What is left covers rounding, so a second bake changes nothing.
constexpr double sampling_share = 0.25;
constexpr double reduction_share = 0.7;

// A span this short that is still not straight holds a jump.
constexpr double shortest_step_s = 3e-5;

// Playback takes the shorter arc, so keys stay well under a half turn apart.
constexpr double longest_arc_rad = 2.1;

// In smooth motion, after probing a span this short, so many like it may go unprobed.
constexpr double dense_step_s = 0.05;
constexpr int trusted_spans = 7;

double as_float(double value) { return static_cast<float>(value); }

/// A sample relative to an earlier one. Linear playback is a straight line in these terms, and
/// two rotations are never further apart than their rotation vectors.
struct Offset {
  double time_s;
  Vec3 turn;
  Vec3 move;

  Offset(const Sample& from, const Sample& to)
      : time_s(to.time_s - from.time_s),
        turn(rotation_vector(to.placement.rotation * conjugate(from.placement.rotation))),
        move(to.placement.translation - from.placement.translation) {}

  [[nodiscard]] bool lies_on_way_to(const Offset& end, const Tolerance& tolerance) const {
    const double share = time_s / end.time_s;
    const Vec3 turn_error = turn - share * end.turn;
    const Vec3 move_error = move - share * end.move;
    return dot(turn_error, turn_error) <= tolerance.angle_rad * tolerance.angle_rad &&
           dot(move_error, move_error) <= tolerance.distance * tolerance.distance;
  }
};

Tolerance share_of(const Tolerance& tolerance, double share) {
  return {tolerance.angle_rad * share, tolerance.distance * share};
}

class Sampler {
 public:
  Sampler(PlacementAt motion, const Sampling& sampling)
      : motion_(motion),
        tolerance_(share_of(sampling.tolerance, sampling_share)),
        most_(sampling.most_samples),
        is_smooth_(sampling.is_smooth) {
    samples.push_back(sample(as_float(sampling.breakpoints_s.front())));
  }

  void extend_to(double time_s) {
    if (as_float(time_s) <= samples.back().time_s) return;
    const std::size_t start = samples.size() - 1;
    const Sample end = sample(as_float(time_s));
    const Offset step(samples[start], end);
    const bool is_dense =
        is_smooth_ && step.time_s <= dense_step_s && samples[start].solved && end.solved;
    if (is_dense && trust_ > 0 && keeps_pace(step)) {
      --trust_;
      samples.push_back(end);
    } else {
      refine(end);
      const bool is_plainly_straight =
          samples.size() == start + 4 && Offset(samples[start], samples[start + 1])
                                             .lies_on_way_to(step, share_of(tolerance_, 0.5));
      trust_ = is_dense && is_plainly_straight ? trusted_spans : 0;
    }
    last_step_ = step;
  }

  std::vector<Sample> samples;

 private:
  [[nodiscard]] Sample sample(double time_s) const {
    const std::optional<Placement> placement = motion_(time_s);
    return {time_s, placement.value_or(Placement{}), placement.has_value()};
  }

  /// An even bend strays from its chord by an eighth of the change between two steps.
  [[nodiscard]] bool keeps_pace(const Offset& step) const {
    return step.time_s <= 1.5 * last_step_->time_s &&
           step.lies_on_way_to(*last_step_, share_of(tolerance_, 4));
  }

  [[nodiscard]] bool is_straight(const Sample& start, const Sample& first, const Sample& second,
                                 const Sample& end) const {
    if (!start.solved || !first.solved || !second.solved || !end.solved) {
      return !start.solved && !first.solved && !second.solved && !end.solved;
    }
    const Offset whole(start, end);
    return Offset(start, first).lies_on_way_to(whole, tolerance_) &&
           Offset(start, second).lies_on_way_to(whole, tolerance_);
  }

  // Probes at the thirds: an S-curve, such as a fly-by, passes through its own midpoint.
  void refine(Sample end) {
    if (samples.size() > most_) return;
    const Sample start = samples.back();
    const double span_s = end.time_s - start.time_s;
    const double first_s = as_float(start.time_s + span_s / 3);
    const double second_s = as_float(end.time_s - span_s / 3);
    if (span_s < shortest_step_s || first_s <= start.time_s || second_s <= first_s ||
        end.time_s <= second_s) {
      const Offset step(start, end);
      end.jump = start.solved != end.solved || length(step.turn) > tolerance_.angle_rad ||
                 length(step.move) > tolerance_.distance;
      samples.push_back(end);
      return;
    }
    const Sample first = sample(first_s);
    const Sample second = sample(second_s);
    if (is_straight(start, first, second, end)) {
      samples.insert(samples.end(), {first, second, end});
    } else {
      for (const Sample& next : {first, second, end}) refine(next);
    }
  }

  PlacementAt motion_;
  Tolerance tolerance_;
  std::size_t most_;
  bool is_smooth_;
  int trust_ = 0;
  std::optional<Offset> last_step_;
};

/// How many steps of `samples` one pair of keys can span. The search strides away from `guess`,
/// twice as far each time, and then bisects.
std::size_t longest_span(std::span<const Sample> samples, const Tolerance& tolerance,
                         std::size_t guess, std::vector<Offset>& offsets) {
  offsets.clear();
  const auto fits = [&](std::size_t steps) {
    while (offsets.size() < steps) offsets.emplace_back(samples[0], samples[offsets.size() + 1]);
    const Offset& end = offsets[steps - 1];
    return length(end.turn) <= longest_arc_rad &&
           std::ranges::all_of(std::span(offsets).first(steps - 1),
                               [&](const Offset& at) { return at.lies_on_way_to(end, tolerance); });
  };
  std::size_t good = 1;
  std::size_t bad = samples.size();
  std::size_t steps = std::min(guess, bad - 1);
  for (std::size_t stride = 1; good + 1 < bad; stride *= 2) {
    const bool is_good = fits(steps);
    (is_good ? good : bad) = steps;
    const std::size_t jump = std::min(stride, (bad - good) / 2);
    steps = is_good ? good + jump : bad - jump;
  }
  return good;
}

}  // namespace

void hold_through_misses(std::vector<Sample>& samples) {
  const auto first_solved = std::ranges::find_if(samples, &Sample::solved);
  if (first_solved == samples.end()) return;
  Placement held = first_solved->placement;
  for (Sample& sample : samples) {
    if (sample.solved) held = sample.placement;
    sample.placement = held;
  }
}

std::vector<Sample> sample_motion(PlacementAt motion, const Sampling& sampling) {
  const std::span<const double> breakpoints_s = sampling.breakpoints_s;
  const double probed_step_s = 3 * sampling.longest_step_s;
  const double fewest = (breakpoints_s.back() - breakpoints_s.front()) / sampling.longest_step_s;
  if (!(fewest <= static_cast<double>(sampling.most_samples))) return {};

  Sampler sampler(motion, sampling);
  sampler.samples.reserve(static_cast<std::size_t>(fewest) + 3 * breakpoints_s.size());
  for (std::size_t i = 1; i < breakpoints_s.size(); ++i) {
    const double span_s = breakpoints_s[i] - breakpoints_s[i - 1];
    const int steps = static_cast<int>(std::ceil(span_s / probed_step_s));
    for (int left = steps - 1; left >= 0; --left) {
      sampler.extend_to(breakpoints_s[i] - span_s * left / steps);
    }
  }
  if (sampler.samples.size() > sampling.most_samples) return {};
  hold_through_misses(sampler.samples);
  return std::move(sampler.samples);
}

std::vector<Sample> reduce_keys(std::span<const Sample> samples, const Tolerance& tolerance) {
  std::vector<Sample> keys{samples.front()};
  std::vector<Offset> offsets;
  for (std::size_t steps = 1; samples.size() > 1;) {
    steps = longest_span(samples, tolerance, steps, offsets);
    samples = samples.subspan(steps);
    keys.push_back(samples.front());
  }
  return keys;
}

std::vector<Sample> fit_keys(std::span<const Sample> samples, const Tolerance& tolerance) {
  return reduce_keys(samples, share_of(tolerance, reduction_share));
}

}  // namespace gltfaim
