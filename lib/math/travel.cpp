#include "math/travel.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace gltfaim {
namespace {

// The cosine of 135 degrees.
constexpr double doubling_back = -0.70710678;

/// Tells forward steps from backward ones. It compares each with the last stretch of the way, and
/// not with the last step, which near a standstill may point anywhere.
class Reversals {
 public:
  explicit Reversals(double memory) : memory_(memory) {}

  /// Returns 1 or -1. The sign changes if the step's cosine to the way so far is below `least`.
  double sign_of(const Vec3& step, double least = doubling_back) {
    const double size = length(step);
    if (size == 0) return sign_;
    if (sign_ * dot(step, way_) < least * size * length(way_)) sign_ = -sign_;
    way_ = mix(way_, step * (sign_ / size), -std::expm1(-size / memory_));
    return sign_;
  }

  [[nodiscard]] double sign() const { return sign_; }

 private:
  double memory_;
  double sign_ = 1;
  Vec3 way_ = zero;
};

/// A path without its cuts, as the way that has been covered by each time.
class Odometer {
 public:
  /// With a `memory`, backward steps count as forward ones.
  Odometer(std::span<const Waypoint> path, bool loops, std::optional<double> memory)
      : span_{path.front().time_s, path.back().time_s}, loops_(loops) {
    Reversals own(memory.value_or(1));
    Reversals vehicle(memory.value_or(1));
    const auto sign_at = [&](std::size_t i) {
      const Vec3 carried = path[i].vehicle - path[i - 1].vehicle;
      // A steered wheel that backs up on the other lock turns by less than its vehicle does.
      const bool lags = carried != zero && vehicle.sign_of(carried) != own.sign();
      return own.sign_of(path[i].position - path[i - 1].position, lags ? 0 : doubling_back);
    };
    Vec3 covered = zero;
    for (std::size_t i = 0; i < path.size(); ++i) {
      if (i > 0 && !path[i].is_cut) {
        covered += (memory ? sign_at(i) : 1) * (path[i].position - path[i - 1].position);
      }
      way_.times_s.push_back(path[i].time_s);
      way_.values.emplace_back(covered, 0);
    }
    for (std::size_t i = 1; loops && memory && i < path.size(); ++i) {
      if (path[i].is_cut || path[i].position == path[i - 1].position) continue;
      lap_sign_ = sign_at(i);
      break;
    }
  }

  /// Returns the way covered by `time_s`, which may be up to a lap beyond the path.
  [[nodiscard]] Vec3 at(double time_s, std::size_t& cursor) const {
    const Vec3 lap = way_.values.back();
    if (loops_ && time_s > span_.end_s) {
      return lap + lap_sign_ * way_.vector_at(time_s - span_.length_s(), cursor);
    }
    if (loops_ && time_s < span_.start_s) {
      return lap_sign_ * (way_.vector_at(time_s + span_.length_s(), cursor) - lap);
    }
    return way_.vector_at(time_s, cursor);
  }

  /// Returns the ends of `range`, and the times in it from which an offset leads to a waypoint.
  [[nodiscard]] std::vector<double> times_for(std::initializer_list<double> offsets_s,
                                              const TimeSpan& range) const {
    std::vector<double> times_s{range.start_s};
    for (const double offset_s : offsets_s) {
      const auto sorted = static_cast<std::ptrdiff_t>(times_s.size());
      for (int lap = loops_ ? -1 : 0; lap <= (loops_ ? 1 : 0); ++lap) {
        for (const double key_s : way_.times_s) {
          const double time_s = key_s + lap * span_.length_s() - offset_s;
          if (time_s > range.start_s && time_s < range.end_s) times_s.push_back(time_s);
        }
      }
      std::ranges::inplace_merge(times_s, times_s.begin() + sorted);
    }
    times_s.push_back(range.end_s);
    return times_s;
  }

 private:
  TimeSpan span_;
  bool loops_;
  double lap_sign_ = 1;
  Track way_;
};

/// Returns nothing if no window covers more than `least`.
std::optional<Track> directions(const Odometer& odometer, std::vector<double> times_s,
                                double half_s, double least) {
  Track track{.times_s = std::move(times_s)};
  track.values.reserve(track.times_s.size());
  std::size_t behind = 0;
  std::size_t ahead = 0;
  for (const double time_s : track.times_s) {
    track.values.emplace_back(
        odometer.at(time_s + half_s, ahead) - odometer.at(time_s - half_s, behind), 0);
  }
  const auto travels = [&](const Vec4& way) { return dot(way, way) > least * least; };
  const auto first = std::ranges::find_if(track.values, travels);
  if (first == track.values.end()) return std::nullopt;
  Vec4 held = *first;
  for (Vec4& way : track.values) {
    // What is held is so short that it does not bend the way on from here.
    if (travels(way)) {
      held = way;
    } else {
      way = held * (1e-6 * least / length(held));
    }
  }
  return track;
}

/// A vehicle that has stopped still settles on its heading, which swings a point on it sideways.
/// This marks such steps as no travel, if they cover less than `most`, and returns those stops.
std::vector<TimeSpan> drop_settling(std::span<Waypoint> path, double most) {
  const auto stands = [&](std::size_t i) {
    const Vec3 carried = path[i].vehicle - path[i - 1].vehicle;
    return distance(path[i].position - path[i - 1].position, carried) >= 3 * length(carried);
  };
  std::vector<TimeSpan> stops;
  for (std::size_t first = 1, end = 1; first < path.size(); first = ++end) {
    double swing = 0;
    for (; end < path.size() && stands(end); ++end) {
      swing += distance(path[end - 1].position, path[end].position);
    }
    if (end == first || swing >= most || end - first + 1 == path.size()) continue;
    for (Waypoint& step : path.subspan(first, end - first)) step.is_cut = true;
    stops.push_back({path[first - 1].time_s, path[end - 1].time_s});
  }
  return stops;
}

/// Returns the part of a stop in which the direction steers to the new one.
TimeSpan steering_part(const TimeSpan& stop, double half_s) {
  return {std::max(stop.start_s, stop.end_s - half_s), stop.end_s};
}

/// Adds the keys that the steering at stops needs, so that it does not depend on those of the path.
void add_steering_times(std::span<const TimeSpan> stops, double half_s,
                        std::vector<double>& times_s) {
  constexpr int steps = 100;
  const auto sorted = std::ssize(times_s);
  for (const TimeSpan& stop : stops) {
    const TimeSpan part = steering_part(stop, half_s);
    times_s.push_back(stop.start_s);
    for (int step = 0; step <= steps; ++step) {
      times_s.push_back(std::lerp(part.start_s, part.end_s, static_cast<double>(step) / steps));
    }
  }
  std::ranges::inplace_merge(times_s, times_s.begin() + sorted);
}

/// Holds the direction through a stop, and then steers to the new one.
void steer_through(const TimeSpan& stop, double half_s, Track& direction) {
  const std::vector<double>& times_s = direction.times_s;
  std::size_t cursor = 0;
  Vec3 from = direction.vector_at(stop.start_s, cursor);
  Vec3 to = direction.vector_at(stop.end_s, cursor);
  if (stop.start_s == times_s.front()) from = to;
  if (stop.end_s == times_s.back()) to = from;
  if (from == zero || to == zero) return;
  const TimeSpan part = steering_part(stop, half_s);
  for (auto key = std::ranges::lower_bound(times_s, stop.start_s);
       key != times_s.end() && *key <= stop.end_s; ++key) {
    const double share = glm::smoothstep(part.start_s, part.end_s, *key);
    const Vec3 way = mix(normalize(from), normalize(to), share);
    direction.values[static_cast<std::size_t>(key - times_s.begin())] =
        Vec4(way * std::lerp(length(from), length(to), share), 0);
  }
}

Track accelerations(const Odometer& odometer, const TimeSpan& range, double half_s) {
  Track track{.times_s = odometer.times_for({-half_s, 0, half_s}, range)};
  std::array<std::size_t, 3> cursors{};
  for (const double time_s : track.times_s) {
    const Vec3 bend = odometer.at(time_s - half_s, cursors[0]) -
                      2.0 * odometer.at(time_s, cursors[1]) +
                      odometer.at(time_s + half_s, cursors[2]);
    track.values.emplace_back(bend / (half_s * half_s), 0);
  }
  return track;
}

}  // namespace

std::optional<Travel> find_travel(std::vector<Waypoint> path, const TravelWindow& window) {
  double covered = 0;
  double moving_s = 0;
  Box box;
  box.include(path[0].position);
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double step = path[i].is_cut ? 0 : distance(path[i - 1].position, path[i].position);
    covered += step;
    moving_s += step > 0 ? path[i].time_s - path[i - 1].time_s : 0;
    box.include(path[i].position);
  }
  // Less than this is the noise of keys that stand still.
  const double noise = 1e-4 + 1e-12 * largest_part(path[0].position);
  if (!(covered > noise && largest_part(box.size()) > noise)) return std::nullopt;

  const TimeSpan span{path.front().time_s, path.back().time_s};
  const bool loops = distance(path.front().position, path.back().position) <=
                     noise + 1e-4 * largest_part(box.size());
  const double half_s = std::min(window.width_s / 2, span.length_s());
  const double usual = covered * std::min(1.0, 2 * half_s / moving_s);
  const bool is_carried = std::ranges::any_of(
      path, [&](const Waypoint& point) { return point.vehicle != path[0].vehicle; });
  const std::vector<TimeSpan> stops =
      is_carried ? drop_settling(path, usual) : std::vector<TimeSpan>();
  // A stop may start or end at a spare waypoint.
  if (stops.empty()) std::erase_if(path, [](const Waypoint& point) { return point.is_spare; });
  const Odometer odometer(path, loops, window.reverses ? std::optional(usual / 4) : std::nullopt);
  std::vector<double> times_s = odometer.times_for({-half_s, half_s}, span);
  add_steering_times(stops, half_s, times_s);
  // At a thousandth of its usual speed, the source stands.
  std::optional<Track> direction = directions(odometer, std::move(times_s), half_s, usual / 1000);
  if (!direction) return std::nullopt;
  for (const TimeSpan& stop : stops) steer_through(stop, half_s, *direction);

  Travel travel{std::move(*direction)};
  if (window.has_acceleration) {
    const double reach_s = loops ? half_s : std::min(half_s, span.length_s() / 2);
    const TimeSpan range = loops ? span : TimeSpan{span.start_s + reach_s, span.end_s - reach_s};
    travel.acceleration = accelerations(Odometer(path, loops, std::nullopt), range, reach_s);
  }
  return travel;
}

void mark_corners(Travel& travel, double least_rad_per_s) {
  std::vector<double>& corners_s = travel.corners.times_s;
  const auto mark = [&](const Track& track, const auto& size_at) {
    const auto rate = [&](std::size_t key) {
      return (track.values[key + 1] - track.values[key]) /
             (track.times_s[key + 1] - track.times_s[key]);
    };
    for (std::size_t key = 1; key + 1 < track.times_s.size(); ++key) {
      // Of two keys that only rounding parts, the first stands for both.
      constexpr double instant_s = 1e-5;
      const std::size_t first = key;
      while (key + 2 < track.times_s.size() &&
             track.times_s[key + 1] - track.times_s[first] < instant_s) {
        ++key;
      }
      const double rad_per_s = distance(rate(first - 1), rate(key)) / size_at(track.values[key]);
      if (rad_per_s > least_rad_per_s) {
        corners_s.push_back(track.times_s[first]);
      } else if (rad_per_s > 0) {
        travel.slight_corners.push_back({track.times_s[first], rad_per_s});
      }
    }
  };
  mark(travel.direction, [](const Vec4& way) { return length(way); });
  if (!travel.acceleration) return;
  mark(*travel.acceleration, [](const Vec4&) { return gravity; });
  std::ranges::sort(corners_s);
  std::ranges::sort(travel.slight_corners, {}, &Corner::time_s);
}

double bank_angle(const Vec3& heading, const Vec3& up, const Vec3& acceleration) {
  if (are_parallel(heading, up)) return 0;
  return std::atan(dot(acceleration, normalize(cross(heading, up))) / gravity);
}

}  // namespace gltfaim
