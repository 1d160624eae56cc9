#include "math/rotation_limit.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {

using enum Limit::Form;

namespace {

/// A range of a full turn stops nothing, so its ends are no barrier.
bool is_free(const Range& range) { return range.max - range.min >= 2 * pi - 1e-9; }

/// The step between two sets of coordinates. Angles that nothing limits go the shorter way.
Vec3 way_between(const Vec3& from, const Vec3& to, const Limit& limit) {
  Vec3 way = to - from;
  if (limit.form != yaw_pitch) return way;
  if (is_free(limit.yaw)) way.x = std::remainder(way.x, 2 * pi);
  if (is_free(limit.roll)) way.z = std::remainder(way.z, 2 * pi);
  return way;
}

}  // namespace

double Range::unwrap(double angle) const {
  const double middle = (min + max) / 2;
  return middle + std::remainder(angle - middle, 2 * pi);
}

RotationLimit::RotationLimit(const Limit& limit, const Quat& rest, const Axes& axes)
    : limit_(limit), rest_(rest) {
  if (limit.form == cone && is_free(limit.turn)) limit_.form = unlimited;
  if (limit_.form == unlimited) return;
  forward_ = rest * axes.forward;
  const Vec3 up = rest * axes.up;
  turn_axis_ = up * axes.handedness;
  pitch_axis_ = cross(forward_, up);
  roll_axis_ = forward_ * axes.handedness;
  if (!axes.hinge) return;

  Vec3 hinge = *axes.hinge * axes.handedness;
  if (limit.form == yaw_pitch) {
    // A hinge makes only one of the two motions, so that one's range applies.
    const bool yaws = std::abs(dot(hinge, turn_axis_)) >= std::abs(dot(hinge, pitch_axis_));
    limit_.turn = yaws ? limit.yaw : limit.pitch;
    if (dot(hinge, yaws ? turn_axis_ : pitch_axis_) < 0) hinge = -hinge;
  }
  limit_.form = is_free(limit_.turn) ? unlimited : about_hinge;
  turn_axis_ = hinge;
}

Vec3 RotationLimit::coordinates(const Quat& rotation) const {
  const Quat turn = rotation * conjugate(rest_);
  if (limit_.form == yaw_pitch) {
    const Vec3 sight = turn * forward_;
    const Vec3 level = across(sight, turn_axis_);
    // At a pole the line of sight has no bearing, so the yaw is read from the sideways axis.
    const Vec3 gauge = are_parallel(sight, turn_axis_) ? pitch_axis_ : forward_;
    const Vec3 turned = turn * gauge;
    const double yaw = std::atan2(dot(turned, cross(turn_axis_, gauge)), dot(turned, gauge));
    const double pitch = std::atan2(dot(sight, cross(pitch_axis_, forward_)), length(level));
    const Quat roll = conjugate(rotation_at({yaw, pitch, 0}) * conjugate(rest_)) * turn;
    return {limit_.yaw.unwrap(yaw), pitch, dot(rotation_vector(roll), roll_axis_)};
  }
  const Vec3 vector = rotation_vector(turn);
  if (limit_.form != about_hinge) return vector;
  const double angle = dot(vector, turn_axis_);
  const double unwrapped = limit_.turn.unwrap(angle);
  if (std::abs(unwrapped - angle) < pi) return vector;
  return length(vector) < 1e-9 ? turn_axis_ * unwrapped : vector * (1 - 2 * pi / length(vector));
}

Quat RotationLimit::rotation_at(const Vec3& coordinates) const {
  if (limit_.form != yaw_pitch) return from_rotation_vector(coordinates) * rest_;
  return glm::angleAxis(coordinates.x, turn_axis_) * glm::angleAxis(coordinates.y, pitch_axis_) *
         glm::angleAxis(coordinates.z, roll_axis_) * rest_;
}

std::optional<Quat> RotationLimit::clamp(const Quat& rotation) const {
  if (limit_.form == unlimited) return std::nullopt;
  const auto within = [](double angle, const Range& range) {
    return std::clamp(angle, range.min, range.max);
  };
  const Vec3 wanted = coordinates(rotation);
  Vec3 allowed = wanted;
  if (limit_.form == yaw_pitch) {
    allowed = {within(wanted.x, limit_.yaw), within(wanted.y, limit_.pitch),
               is_free(limit_.roll) ? wanted.z : within(wanted.z, limit_.roll)};
  } else if (limit_.form == about_hinge) {
    allowed = turn_axis_ * within(dot(wanted, turn_axis_), limit_.turn);
  } else if (length(wanted) > limit_.turn.max) {
    allowed = normalize(wanted) * limit_.turn.max;
  }
  constexpr double noise_rad = 1e-9;
  if (distance(wanted, allowed) <= noise_rad) return std::nullopt;
  return rotation_at(allowed);
}

double RotationLimit::gap(const Quat& from, const Quat& to) const {
  if (limit_.form == unlimited) return angle_between(from, to);
  const Vec3 way = way_between(coordinates(from), coordinates(to), limit_);
  return std::max(length(way), angle_between(from, to));
}

Quat RotationLimit::advance(const Quat& from, const Quat& to, double step_rad) const {
  const double whole_rad = gap(from, to);
  if (step_rad >= whole_rad) return to;
  if (limit_.form == unlimited) return slerp(from, to, step_rad / whole_rad);
  const Vec3 start = coordinates(from);
  const Vec3 way = way_between(start, coordinates(to), limit_);
  const Quat next = rotation_at(start + way * (step_rad / whole_rad));
  // Yaw and roll add up near the poles, where a step in coordinates is a longer one in truth.
  const double turned_rad = angle_between(from, next);
  return turned_rad > step_rad ? slerp(from, next, step_rad / turned_rad) : next;
}

}  // namespace gltfaim
