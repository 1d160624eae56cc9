#include "math/steer.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

using HeadingAt = FunctionRef<std::optional<Heading>(double)>;

// Above the rounding of 32-bit keys, so that a source stopped at the zone's edge stays stopped.
constexpr double noise_rad = 1e-6;

class Pursuit {
 public:
  Pursuit(const Steering& steering, const Sample& start, HeadingAt heading_at)
      : path{start}, steering_(steering), heading_at_(heading_at) {}

  /// One short step after a heading that may be moving.
  void follow_until(double time_s) {
    if (time_s <= now_s()) return;
    const std::optional<Heading> heading = heading_at_(time_s);
    if (!heading || has_finished(*heading)) turning_ = false;
    if (heading && !turning_ && is_called(heading)) start_before(time_s);
    if (turning_) turn_toward(*heading, time_s);
    if (heading) last_goal_ = heading->goal;
    wait_until(time_s);
  }

  /// The rest of the way, to a heading that no longer moves.
  void finish(std::optional<double> end_s) {
    // Short enough to follow the bends of a limit.
    constexpr double step_rad = 0.02;
    // Far longer than any way between two rotations.
    constexpr int most_steps = 2000;
    if (const std::optional<Heading> heading = heading_at_(now_s())) {
      turning_ = turning_ || is_called(heading);
      last_goal_ = heading->goal;
      for (int i = 0; i < most_steps && turning_ && now_s() < end_s.value_or(infinity); ++i) {
        const double next_s = now_s() + step_rad / steering_.speed_rad_per_s;
        turn_toward(*heading, std::min(next_s, end_s.value_or(infinity)));
      }
    }
    if (end_s) wait_until(*end_s);
  }

  std::vector<Sample> path;

 private:
  [[nodiscard]] double now_s() const { return path.back().time_s; }
  [[nodiscard]] const Quat& rotation() const { return path.back().placement.rotation; }

  void wait_until(double time_s) {
    if (time_s > now_s()) path.push_back({time_s, path.back().placement});
  }

  [[nodiscard]] bool is_called(const std::optional<Heading>& heading) const {
    return heading &&
           heading->limit.gap(rotation(), heading->goal) > steering_.dead_zone_rad + noise_rad;
  }

  /// A source that has caught up keeps pace with a goal that moves on, and rests when it turns
  /// back. So it neither stutters after a slow target nor shakes with a trembling one.
  [[nodiscard]] bool has_finished(const Heading& heading) const {
    return caught_up_ &&
           dot(rotation_vector(heading.goal * conjugate(rotation())), last_turn_) <= 0;
  }

  /// Waits for the very moment when the goal leaves the dead zone.
  void start_before(double called_s) {
    double quiet_s = now_s();
    if (is_called(heading_at_(quiet_s))) called_s = quiet_s;
    for (int i = 0; i < 20 && quiet_s < called_s; ++i) {
      const double middle_s = (quiet_s + called_s) / 2;
      (is_called(heading_at_(middle_s)) ? called_s : quiet_s) = middle_s;
    }
    wait_until(called_s);
    turning_ = true;
  }

  void turn_toward(const Heading& heading, double time_s) {
    const double gap_rad = heading.limit.gap(rotation(), heading.goal);
    const double needed_rad = gap_rad - (steering_.settle ? 0 : steering_.dead_zone_rad);
    const double allowed_rad = steering_.speed_rad_per_s * (time_s - now_s());
    caught_up_ = needed_rad <= allowed_rad;
    if (needed_rad <= 0 || (caught_up_ && angle_between(last_goal_, heading.goal) < 1e-12)) {
      turning_ = false;
      time_s = now_s() + needed_rad / steering_.speed_rad_per_s;
    }
    if (time_s <= now_s()) return;
    const Quat next = normalize(
        heading.limit.advance(rotation(), heading.goal, std::min(needed_rad, allowed_rad)));
    last_turn_ = rotation_vector(next * conjugate(rotation()));
    path.push_back({time_s, {.rotation = next}});
  }

  Steering steering_;
  HeadingAt heading_at_;
  bool turning_ = false;
  bool caught_up_ = false;
  Quat last_goal_ = identity;
  Vec3 last_turn_ = zero;
};

}  // namespace

std::vector<Sample> steer(const Steering& steering, const Course& course, HeadingAt heading) {
  // A goal that jumps at a corner must not be pursued a whole step early.
  constexpr double just_before_s = 1e-5;
  Pursuit pursuit(steering, {course.breakpoints_s.front(), {.rotation = course.start}}, heading);
  for (std::size_t i = 1; i < course.breakpoints_s.size(); ++i) {
    const double from_s = course.breakpoints_s[i - 1];
    const double to_s = std::min(course.breakpoints_s[i], course.end_s.value_or(infinity));
    const int steps = static_cast<int>(std::ceil((to_s - from_s) / steering_step_s));
    for (int step = 1; step < steps; ++step) {
      pursuit.follow_until(from_s + (to_s - from_s) * step / steps);
    }
    pursuit.follow_until(to_s - just_before_s);
    pursuit.follow_until(to_s);
  }
  pursuit.finish(course.end_s);
  return std::move(pursuit.path);
}

}  // namespace gltfaim
