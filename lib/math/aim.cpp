#include "math/aim.hpp"

#include "math/rotation.hpp"
#include "math/transform.hpp"

namespace gltfaim {
namespace {

/// The point of a line of sight along the unit vector `forward` that is as far from the pivot as
/// the target is.
std::optional<Vec3> sight_point(const Vec3& eye, const Vec3& forward, const Vec3& target) {
  if (eye == zero) return forward;
  const Vec3 nearest = across(eye, forward);
  const double beyond_squared = dot(target, target) - dot(nearest, nearest);
  if (beyond_squared < 0) return std::nullopt;
  const double beyond = std::sqrt(beyond_squared);
  if (beyond <= dot(eye, forward)) return std::nullopt;  // Behind the eye.
  return nearest + beyond * forward;
}

/// Twists `aimed` about the line from pivot to target, which keeps it on target, until its up
/// lies in the plane of the line of sight and `up`, on the side of `up`.
Quat upright(const Aim& problem, const Quat& aimed, const Vec3& up) {
  const Vec3 axis = normalize(problem.target);
  const Vec3 side = cross(problem.forward, problem.up);
  Quat best = aimed;
  double best_agreement = -infinity;
  for (const double angle : twist(axis, aimed * side, up, 0).angles_rad) {
    const Quat candidate = glm::angleAxis(angle, axis) * aimed;
    const double agreement = dot(candidate * side, cross(candidate * problem.forward, up));
    if (agreement <= best_agreement) continue;
    best = candidate;
    best_agreement = agreement;
  }
  return best;
}

/// How far the world roll of `rotation` is from the wanted one, from -pi to pi.
double roll_error(const Aim& problem, const Quat& rotation) {
  const Vec3 sight = normalize(problem.to_world * (rotation * problem.forward));
  const Vec3 level = across(*problem.up_world, sight);
  const Vec3 up = problem.to_world * (rotation * problem.up);
  const double roll = std::atan2(dot(cross(level, up), sight), dot(level, up));
  return std::remainder(roll - problem.roll_rad, 2 * pi);
}

/// An offset eye tilts the line of sight as the source twists, so a roll about that line has no
/// closed form. This brackets the root nearest to `guess` and bisects it.
Quat refine_roll(const Aim& problem, const Quat& guess) {
  const Vec3 axis = normalize(problem.target);
  const auto twisted = [&](double angle) { return glm::angleAxis(angle, axis) * guess; };
  const auto error = [&](double angle) { return roll_error(problem, twisted(angle)); };
  constexpr int brackets = 90;
  for (int i = 0; i < 2 * brackets; ++i) {
    const int step = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
    double low = step * pi / brackets;
    double high = low + pi / brackets;
    const bool rising = error(low) < 0;
    if (rising == (error(high) < 0)) continue;
    while (high - low > 1e-14) {
      const double middle = (low + high) / 2;
      ((error(middle) < 0) == rising ? low : high) = middle;
    }
    if (std::abs(error(low)) < 1) return twisted(low);  // Else it was the jump from pi to -pi.
  }
  return guess;
}

/// A right-handed basis whose z is `forward`, and whose y leans toward `up`.
Mat3 basis(const Vec3& forward, const Vec3& up) {
  const Vec3 z = normalize(forward);
  const Vec3 x = normalize(cross(up, forward));
  return {x, cross(z, x), z};
}

Solved<Quat> aim_freely(const Aim& problem) {
  const Vec3 target_world = problem.to_world * problem.target;
  std::optional<Vec3> up;
  if (problem.up_world && !are_parallel(*problem.up_world, target_world)) {
    Vec3 up_world = *problem.up_world;
    if (problem.roll_rad != 0) {
      const Vec3 axis_world = normalize(target_world);
      up_world = glm::angleAxis(problem.roll_rad, axis_world) * across(up_world, axis_world);
    }
    up = problem.from_world * up_world;
  }
  if (up && problem.eye == zero) {
    const Mat3 axes(cross(problem.up, problem.forward), problem.up, problem.forward);
    return glm::quat_cast(basis(problem.target, *up) * transpose(axes));
  }

  const std::optional<Vec3> sight = sight_point(problem.eye, problem.forward, problem.target);
  if (!sight) return SolveStatus::out_of_reach;
  const Quat aimed =
      swing(problem.rest * *sight, problem.target, problem.rest * problem.up) * problem.rest;
  if (!up) return aimed;
  const Quat twisted = upright(problem, aimed, *up);
  return problem.roll_rad == 0 ? twisted : refine_roll(problem, twisted);
}

Solved<Quat> aim_about_hinge(const Aim& problem) {
  const Vec3& hinge = *problem.hinge;
  // Seen along the hinge, this is free aiming in a plane.
  const Vec3 forward = problem.rest * problem.forward;
  const Vec3 target = across(problem.target, hinge);
  Vec3 sight = across(forward, hinge);
  if (is_rounding_of(sight, forward) || is_rounding_of(target, problem.target)) {
    return SolveStatus::hinge_along_sight;
  }
  if (problem.eye != zero) {
    const Vec3 eye = across(problem.rest * problem.eye, hinge);
    const std::optional<Vec3> point = sight_point(eye, normalize(sight), target);
    if (!point) return SolveStatus::out_of_reach;
    sight = *point;
  }
  const double sine = dot(cross(sight, target), hinge);
  const double cosine = dot(sight, target);
  const double size = length(Vec2(sine, cosine));
  // A target straight behind is always reached the same way round, whatever the rounding.
  const double way = sine < -1e-6 * size ? -1 : 1;
  // Both are in the ratio of half the angle, and each keeps its digits in one half of the circle.
  const Vec2 half = cosine >= 0 ? Vec2(size + cosine, sine) : way * Vec2(sine, size - cosine);
  const Vec2 unit = normalize(half);
  return Quat(unit.x, unit.y * hinge) * problem.rest;
}

}  // namespace

Solved<Quat> aim(const Aim& problem) {
  return problem.hinge ? aim_about_hinge(problem) : aim_freely(problem);
}

Quat blend_upright(const Aim& problem, const Quat& aimed, double share) {
  const auto upright_along = [&](const Vec3& sight) {
    return *aim_freely({.to_world = problem.to_world,
                        .from_world = problem.from_world,
                        .rest = slerp(problem.rest, aimed, share),
                        .forward = problem.forward,
                        .up = problem.up,
                        .target = sight,
                        .up_world = problem.up_world});
  };
  const auto roll_of = [&](const Quat& rotation) {
    return conjugate(upright_along(rotation * problem.forward)) * rotation;
  };
  const Vec3 from = problem.rest * problem.forward;
  const Quat whole = swing(from, aimed * problem.forward, problem.from_world * *problem.up_world);
  return upright_along(slerp(identity, whole, share) * from) *
         slerp(roll_of(problem.rest), roll_of(aimed), share);
}

Solved<Quat> match_axes(const Mat3& parent_world, const Mat3& stretch, const Mat3& wanted_world) {
  const std::optional<Mat3> from_world = invert(parent_world);
  if (!from_world) return SolveStatus::zero_scale;
  const Mat3 turn = basis(*from_world * wanted_world[2], *from_world * wanted_world[1]) *
                    transpose(basis(stretch[2], stretch[1]));
  if (!is_finite(turn[0])) return SolveStatus::zero_scale;
  return glm::quat_cast(turn);
}

}  // namespace gltfaim
