#include "math/bind_limit.hpp"

#include <algorithm>

#include "math/rotation.hpp"
#include "math/transform.hpp"

namespace gltfaim {
namespace {

constexpr double fade_behind_rad = pi / 4;
constexpr double fade_overhead_rad = pi / 12;

void widen(Range& range, double angle_rad) {
  range = {std::min(range.min, angle_rad), std::max(range.max, angle_rad)};
}

}  // namespace

BindLimit::BindLimit(const Limit& limit, const Quat& bind, const Aim& start)
    : limit_(limit),
      bind_(bind),
      axes_{start.forward, start.up, std::nullopt, handedness(start.to_world)},
      angles_({Limit::Form::yaw_pitch}, bind, axes_),
      start_(angles_.coordinates(start.rest)) {
  widen(limit_.yaw, start_.x);
  widen(limit_.pitch, start_.y);
  widen(limit_.roll, start_.z);
}

Vec3 BindLimit::clamp(const Vec3& angles) const {
  return glm::clamp(angles, Vec3(limit_.yaw.min, limit_.pitch.min, limit_.roll.min),
                    Vec3(limit_.yaw.max, limit_.pitch.max, limit_.roll.max));
}

/// A target that passes straight overhead changes its bearing at once. Where it is out of view
/// anyway, its bearing counts for less and less, from 1 down to 0.
double BindLimit::bearing_trust(double pitch_rad) const {
  const double in_view_rad = pitch_rad > 0 ? limit_.pitch.max : -limit_.pitch.min;
  const double cone_rad = std::min(fade_overhead_rad, pi / 2 - in_view_rad);
  return cone_rad > 0 ? glm::smoothstep(0.0, cone_rad, pi / 2 - std::abs(pitch_rad)) : 1;
}

Solved<BindLimit::Result> BindLimit::aim(const Aim& problem, double weight) const {
  const Aim level{.rest = bind_,
                  .forward = problem.forward,
                  .up = problem.up,
                  .eye = problem.eye,
                  .target = problem.target,
                  .up_world = bind_ * problem.up};
  const Solved<Quat> direct = gltfaim::aim(problem.hinge ? problem : level);
  if (!direct) return direct.status;
  const Vec3 whole = angles_.coordinates(*direct);
  const Vec3 wanted = glm::mix(start_, whole, weight);
  const double trust = bearing_trust(whole.y);
  Vec3 sight = clamp(wanted);
  sight.x = glm::mix(start_.x, sight.x, trust);
  sight.z = wanted.z;

  Aim in_view = problem;
  in_view.target = angles_.rotation_at(sight) * (conjugate(*direct) * problem.target);
  const Solved<Quat> aimed = gltfaim::aim(in_view);
  if (!aimed) return aimed.status;

  constexpr double noise_rad = 1e-9;
  const double in_front = glm::smoothstep(0.0, fade_behind_rad, pi - std::abs(whole.x));
  const double fade = limit_.fades_behind ? glm::mix(1.0, in_front, trust) : 1;
  const bool is_limited = fade < 1 || distance(sight, wanted) > noise_rad;
  if (problem.hinge) return Result{slerp(problem.rest, *aimed, fade), is_limited};

  Vec3 angles = angles_.coordinates(*aimed);
  if (problem.up_world) angles.z = glm::mix(start_.z, angles.z, weight);
  const Vec3 allowed = clamp(angles);
  return Result{angles_.rotation_at(glm::mix(start_, allowed, fade)),
                is_limited || distance(allowed, angles) > noise_rad};
}

}  // namespace gltfaim
