#include "bake/spin.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "bake/eased_motion.hpp"
#include "bake/sampling.hpp"
#include "math/cuts.hpp"

namespace gltfaim {
namespace {

/// Returns a track whose x passes all of `angles` within `tolerance_rad`. From each key, it narrows
/// the slopes that pass every angle so far, until the slope to the next angle is not among them.
Track thinned(std::span<const CountedAngle> angles, double tolerance_rad) {
  Track track;
  const auto add = [&](const CountedAngle& key) {
    track.times_s.push_back(key.time_s);
    track.values.emplace_back(key.angle_rad, 0, 0, 0);
  };
  add(angles[0]);
  Range slopes{-infinity, infinity};
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const auto slope = [&](double slack_rad) {
      return (angles[i].angle_rad + slack_rad - track.values.back().x) /
             (angles[i].time_s - track.times_s.back());
    };
    if (slope(0) < slopes.min || slope(0) > slopes.max) {
      add(angles[i - 1]);
      slopes = {-infinity, infinity};
    }
    slopes = {std::max(slopes.min, slope(-tolerance_rad)),
              std::min(slopes.max, slope(tolerance_rad))};
  }
  if (angles.size() > 1) add(angles.back());
  return track;
}

/// Returns how much of a corner of a linear track of angles is cut if its time has only 32 bits.
double rounding_error_rad(const Track& angles) {
  const auto rate_before = [&](std::size_t key) {
    return (angles.values[key].x - angles.values[key - 1].x) /
           (angles.times_s[key] - angles.times_s[key - 1]);
  };
  double most_rad = 0;
  for (std::size_t key = 1; key + 1 < angles.times_s.size(); ++key) {
    const double shift_s = angles.times_s[key] - static_cast<float>(angles.times_s[key]);
    most_rad = std::max(most_rad, std::abs(shift_s * (rate_before(key + 1) - rate_before(key))));
  }
  return most_rad;
}

class Spin final : public Motion {
 public:
  Spin(Layer& layer, const Vec3& hinge_local, std::span<const CountedAngle> angles,
       double tolerance_rad)
      : layer_(layer),
        rule_(layer.task().constraint()),
        hinge_local_(hinge_local),
        angles_(thinned(angles, tolerance_rad / 12)) {
    // The solver says whether the source can spin at all.
    std::ignore = std::ranges::any_of(angles, [&](const CountedAngle& at) {
      return layer.seek_input(at.time_s) && layer.solve(layer.input());
    });
    restrain(tolerance_rad);
    if (rule_.ease_s > 0) ease_angles(tolerance_rad);
    mark_quarter_turns();
    is_linear_ = layer.has_constant_input() && !rule_.moves() &&
                 angles_.interpolation == Interpolation::linear &&
                 rounding_error_rad(angles_) <= tolerance_rad / 20;
  }

  bool seek(double time_s) override {
    if (!layer_.seek_input(time_s)) return false;
    const Transform& local = layer_.local();
    const Quat turn =
        glm::angleAxis(angles_.vector_at(time_s, cursor_).x, spin_axis(local, hinge_local_));
    layer_.turn_to(rule_.rest.value_or(local.placement.rotation) * turn);
    return true;
  }

  void add_timing(Timing& timing) const override {
    layer_.add_input_timing(timing);
    timing.tracks.push_back(&marks_);
    timing.spin_axis = spin_axis(layer_.local(), hinge_local_);
    timing.is_linear = is_linear_;
  }

 private:
  void restrain(double tolerance_rad) {
    const std::optional<Track>& weights = rule_.weight_over_time;
    if (!weights && rule_.weight == 1 && rule_.limit.form == Limit::Form::unlimited) return;
    std::array<std::size_t, 2> cursors{};
    const auto angle_at = [&](double time_s) {
      const double weight = weights ? weights->vector_at(time_s, cursors[0]).x : rule_.weight;
      const double whole_rad = angles_.vector_at(time_s, cursors[1]).x;
      const double angle_rad = restrained_angle(rule_, whole_rad, weight);
      if (angle_rad != whole_rad * weight) layer_.note_limited();
      return CountedAngle{time_s, angle_rad};
    };
    const auto is_straight = [&](const CountedAngle& start, const CountedAngle& middle,
                                 const CountedAngle& end) {
      return !(std::abs(middle.angle_rad - (start.angle_rad + end.angle_rad) / 2) >
               tolerance_rad / 30);
    };
    const Track steps{.times_s = tracing_times(layer_, {})};
    std::vector<CountedAngle> restrained;
    trace_curve(layer_.pose().breakpoints(std::array{&steps, &std::as_const(angles_)},
                                          layer_.pose().span.end_s),
                angle_at, is_straight, [&](const CountedAngle& at) {
                  restrained.push_back(at);
                  if (restrained.size() > layer_.most_samples()) layer_.fail_on_length();
                });
    angles_ = thinned(restrained, tolerance_rad / 50);
  }

  void ease_angles(double tolerance_rad) {
    const std::vector<TimeSpan> cuts = find_cuts(layer_.pose().own_tracks());
    Easing easing = easing_of(layer_, cuts, tolerance_rad);
    const double turned_rad = angles_.values.back().x - angles_.values.front().x;
    easing.loops = std::abs(std::remainder(turned_rad, 2 * pi)) <= loop_seam_rad;
    angles_ = ease(angles_, easing);
  }

  /// Samples that are whole turns apart would look as if nothing had turned between them.
  void mark_quarter_turns() {
    constexpr double instant_s = 1e-4;
    // A spin this fast looks like a jump to the sampler. That is right for a cut, which is brief.
    constexpr double shortest_quarter_s = 8e-5;
    const double longest_blur_s = std::max(0.1, layer_.pose().span.length_s() / 4);
    double blur_s = 0;
    const std::vector<double>& times_s = angles_.times_s;
    marks_.times_s = {times_s[0]};
    for (std::size_t key = 1; key < times_s.size(); ++key) {
      const double span_s = times_s[key] - times_s[key - 1];
      const double parts =
          span_s < instant_s ? 1 : std::ceil(angles_.change(key - 1, key) / (pi / 2));
      if (angles_.change(key - 1, key) * shortest_quarter_s > span_s * pi / 2) blur_s += span_s;
      if (blur_s > longest_blur_s) fail_on_speed(times_s[key]);
      if (!(parts + static_cast<double>(marks_.times_s.size()) <=
            static_cast<double>(layer_.most_samples()))) {
        layer_.fail_on_length();
      }
      for (int left = std::max(1, static_cast<int>(parts)); left-- > 0;) {
        marks_.times_s.push_back(times_s[key] - (left == 0 ? 0 : span_s * left / parts));
      }
    }
  }

  [[noreturn]] void fail_on_speed(double time_s) const {
    layer_.task().rule->at.fail(
        fmt::format(
            "{} spins over 3,000 times a second by {:.4g} s of a clip, which is too fast to bake",
            layer_.job().scene->label(layer_.task().source), time_s),
        "check its 'radius' or 'ratio'");
  }

  Layer& layer_;
  const Constraint& rule_;
  Vec3 hinge_local_;
  Track angles_;
  Track marks_;  // It has times only.
  bool is_linear_ = false;
  std::size_t cursor_ = 0;
};

}  // namespace

Vec3 spin_axis(const Transform& local, const Vec3& hinge_local) {
  if (local.scale == Vec3(1) && local.shear == zero) return hinge_local;
  const Vec3 axle = local.stretch() * hinge_local;
  if (axle == zero) return hinge_local;
  return renormalize(dot(axle, hinge_local) < 0 ? -axle : axle);
}

double restrained_angle(const Settings& rule, double angle_rad, double weight) {
  if (rule.limit.form == Limit::Form::unlimited) return angle_rad * weight;
  return std::clamp(angle_rad * weight, rule.limit.turn.min, rule.limit.turn.max);
}

std::unique_ptr<Motion> spin(Layer& layer, const Vec3& hinge_local,
                             std::span<const CountedAngle> angles, double tolerance_rad) {
  return std::make_unique<Spin>(layer, hinge_local, angles, tolerance_rad);
}

}  // namespace gltfaim
