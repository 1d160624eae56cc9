#include "math/ease.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

// A window over more turns of a loop than this gives the mean of the loop in any case.
constexpr double most_laps = 16;

// These are the first and second integrals of the window, which spans -1/2 to 1/2.
double window_area(double x) { return x + std::sin(2 * pi * x) / (2 * pi); }
double window_moment(double x) { return x * x / 2 - std::cos(2 * pi * x) / (4 * pi * pi); }

/// Spells each rotation on the side of the one before, so that the track counts full turns.
Track continuous(Track track) {
  for (std::size_t key = 1; track.property == Property::rotation && key < track.values.size();
       ++key) {
    if (dot(track.values[key - 1], track.values[key]) < 0) track.values[key] *= -1;
  }
  return track;
}

/// Returns the track with so many laps before and after it. Each starts where the last one ends.
Track with_laps(const Track& track, int laps) {
  const double period_s = track.times_s.back() - track.times_s.front();
  const Vec4& first = track.values.front();
  const Vec4& last = track.values.back();
  const Quat lap_turn = conjugate(quat_from_xyzw(first)) * quat_from_xyzw(last);
  Quat turn = identity;
  for (int lap = 0; lap < laps; ++lap) turn *= conjugate(lap_turn);

  Track lapped{.property = track.property};
  for (int lap = -laps; lap <= laps; ++lap, turn *= lap_turn) {
    for (std::size_t key = lap == -laps ? 0 : 1; key < track.values.size(); ++key) {
      lapped.times_s.push_back(track.times_s[key] + lap * period_s);
      lapped.values.push_back(track.property == Property::rotation
                                  ? xyzw(quat_from_xyzw(track.values[key]) * turn)
                                  : track.values[key] + static_cast<double>(lap) * (last - first));
    }
  }
  return lapped;
}

/// Takes the mean of a track in the window around any time.
class WindowMean {
 public:
  WindowMean(Track track, double width_s) : track_(std::move(track)), width_s_(width_s) {}

  /// The window does not reach beyond `reach`.
  [[nodiscard]] Vec4 at(double time_s, const TimeSpan& reach) {
    weigh(time_s, std::max(time_s - width_s_ / 2, reach.start_s),
          std::min(time_s + width_s_ / 2, reach.end_s));
    Vec4 mean(0);
    for (const Point& point : points_) mean += point.weight * point.value;
    return track_.property == Property::rotation ? mean_rotation(mean) : mean;
  }

 private:
  struct Point {
    double x;
    Vec4 value;
    double weight = 0;
  };

  [[nodiscard]] Vec4 value_at(double time_s, std::size_t& cursor) const {
    return track_.property == Property::rotation ? xyzw(track_.rotation_at(time_s, cursor))
                                                 : Vec4(track_.vector_at(time_s, cursor), 0);
  }

  /// Lists the keys in the window, with the weights that integrate the lines between them exactly.
  void weigh(double time_s, double from_s, double to_s) {
    const auto x_of = [&](double at_s) { return (at_s - time_s) / width_s_; };
    points_.assign({{x_of(from_s), value_at(from_s, cursors_[0])}});
    const double before = window_area(x_of(from_s));
    const double after = window_area(x_of(to_s));
    if (after - before < 1e-9) {
      points_[0].weight = 1;
      return;
    }
    const std::vector<double>& times_s = track_.times_s;
    for (std::size_t key = cursors_[0] + 1; key < times_s.size() && times_s[key] < to_s; ++key) {
      points_.push_back({x_of(times_s[key]), track_.values[key]});
    }
    points_.push_back({x_of(to_s), value_at(to_s, cursors_[1])});

    double area = before;
    double moment = window_moment(points_[0].x);
    for (std::size_t i = 0; i + 1 < points_.size(); ++i) {
      const double width = points_[i + 1].x - points_[i].x;
      const double last_moment = std::exchange(moment, window_moment(points_[i + 1].x));
      const double mean_area =
          width < 1e-5 ? window_area(points_[i].x + width / 2) : (moment - last_moment) / width;
      points_[i].weight = (mean_area - area) / (after - before);
      area = mean_area;
    }
    points_.back().weight = (after - area) / (after - before);
  }

  /// The mean of the components would ease a large turn too steeply, so it only serves as the
  /// rotation that the angles are measured from.
  [[nodiscard]] Vec4 mean_rotation(const Vec4& components) const {
    const Quat near = normalize(
        quat_from_xyzw(length(components) > 1e-6 ? components : points_[points_.size() / 2].value));
    Vec3 mean = zero;
    Vec3 turn = zero;
    for (const Point& point : points_) {
      const Vec3 last = turn;
      turn = rotation_vector(quat_from_xyzw(point.value) * conjugate(near));
      if (&point != points_.data()) turn = with_full_turns(turn, last);
      mean += point.weight * turn;
    }
    return xyzw(from_rotation_vector(mean) * near);
  }

  /// Returns the rotation vector for the same rotation that lies nearest to `last`.
  static Vec3 with_full_turns(const Vec3& turn, const Vec3& last) {
    if (dot(turn - last, turn - last) <= pi * pi) return turn;
    const double angle = length(turn);
    const Vec3 axis = angle > 1e-3 ? turn / angle : normalize(last);
    return turn + axis * (2 * pi * std::round(dot(last - turn, axis) / (2 * pi)));
  }

  Track track_;
  double width_s_;
  std::array<std::size_t, 2> cursors_{};
  std::vector<Point> points_;
};

/// Returns the parts of `span` between its cuts. There is at least one.
std::vector<TimeSpan> shots_of(const TimeSpan& span, std::span<const TimeSpan> cuts) {
  std::vector<TimeSpan> shots{span};
  for (const TimeSpan& cut : cuts) {
    if (cut.end_s <= span.start_s || cut.start_s >= span.end_s) continue;
    shots.back().end_s = std::max(cut.start_s, span.start_s);
    shots.push_back({std::min(cut.end_s, span.end_s), span.end_s});
  }
  return shots;
}

/// Appends a smooth curve through values that are spread evenly over `shot`.
void append_spline(std::span<const Vec4> values, const TimeSpan& shot, Track& spline) {
  const std::size_t last = values.size() - 1;
  const double step_s = shot.length_s() / static_cast<double>(last);
  for (std::size_t i = 0; i <= last; ++i) {
    const Vec4 rise = i == 0      ? 4.0 * values[1] - 3.0 * values[0] - values[2]
                      : i == last ? 3.0 * values[i] - 4.0 * values[i - 1] + values[i - 2]
                                  : values[i + 1] - values[i - 1];
    const Vec4 slope = step_s > 0 ? rise / (2 * step_s) : Vec4(0);
    spline.times_s.push_back(i == last ? shot.end_s
                                       : shot.start_s + step_s * static_cast<double>(i));
    spline.values.insert(spline.values.end(),
                         {i == 0 ? Vec4(0) : slope, values[i], i == last ? Vec4(0) : slope});
  }
}

/// A spline through quaternions follows a steady turn only in small steps.
double step_for(const Track& track, const Easing& easing) {
  constexpr double widest_step_rad = 0.2;
  double turned_rad = 0;
  for (std::size_t key = 1; track.property == Property::rotation && key < track.values.size();
       ++key) {
    turned_rad += track.change(key - 1, key);
  }
  const double length_s = track.times_s.back() - track.times_s.front();
  return std::min(easing.step_s(), length_s / std::max(8.0, turned_rad / widest_step_rad));
}

}  // namespace

double Easing::step_s() const {
  // The spline's error is at most twice the cube of the step, as a share of the window.
  return width_s * std::min(std::cbrt(tolerance_rad / 2), 1.0 / 16);
}

Track ease(const Track& track, const Easing& easing) {
  const TimeSpan span{track.times_s.front(), track.times_s.back()};
  if (span.length_s() == 0) return track;
  const std::vector<TimeSpan> shots = shots_of(span, easing.cuts);
  std::vector<TimeSpan> reaches = shots;
  Track input = continuous(track);
  double width_s = easing.width_s;
  if (easing.loops) {
    width_s = std::min(width_s, most_laps * span.length_s());
    input = with_laps(input, static_cast<int>(std::ceil(width_s / 2 / span.length_s())));
    const bool is_uncut = shots.size() == 1;
    reaches.front().start_s = is_uncut ? -infinity : shots.back().start_s - span.length_s();
    reaches.back().end_s = is_uncut ? infinity : shots.front().end_s + span.length_s();
  }

  const double step_s = step_for(track, easing);
  WindowMean mean(std::move(input), width_s);
  Track spline{.interpolation = Interpolation::cubic_spline, .property = track.property};
  std::vector<Vec4> values;
  Vec4 last = track.values.front();
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const int steps = std::max(2, static_cast<int>(std::ceil(shots[i].length_s() / step_s)));
    values.clear();
    for (int step = 0; step <= steps; ++step) {
      const Vec4 value = mean.at(shots[i].start_s + shots[i].length_s() * step / steps, reaches[i]);
      last = track.property == Property::rotation && dot(value, last) < 0 ? -value : value;
      values.push_back(last);
    }
    append_spline(values, shots[i], spline);
  }
  return spline;
}

}  // namespace gltfaim
