#include "math/rotation.hpp"

#include <algorithm>

namespace gltfaim {

double angle_between(const Quat& a, const Quat& b) {
  const Quat delta = conjugate(a) * b;
  return 2 * std::atan(length(Vec3(delta.x, delta.y, delta.z)) / std::abs(delta.w));
}

Vec3 rotation_vector(const Quat& q) {
  constexpr double half_turn_noise = 1e-6;
  const double sign = q.w < -half_turn_noise ? -1 : 1;
  const Vec3 axis(q.x, q.y, q.z);
  const double s2 = dot(axis, axis);
  if (s2 < 0.02) {
    // The series of asin(s) / s, which is exact in doubles here. Key fitting spends its time on it.
    const double s4 = s2 * s2;
    const double low = 1 + s2 * (1.0 / 6) + s4 * (3.0 / 40 + s2 * (5.0 / 112));
    const double high =
        35.0 / 1152 + s2 * (63.0 / 2816) + s4 * (231.0 / 13312 + s2 * (143.0 / 10240));
    return axis * (2 * sign * (low + s4 * s4 * high));
  }
  const double sine = std::sqrt(s2);
  return axis * (sign * 4 * std::atan(sine / (1 + sign * q.w)) / sine);
}

Quat from_rotation_vector(const Vec3& vector) {
  const double angle = length(vector);
  return angle == 0 ? identity : glm::angleAxis(angle, vector / angle);
}

Quat slerp(const Quat& from, const Quat& to, double share) {
  if (share == 1) return to;
  return from_rotation_vector(rotation_vector(to * conjugate(from)) * share) * from;
}

Quat swing(const Vec3& from, const Vec3& to, const Vec3& preferred_axis) {
  const Vec3 start = normalize(from);
  const Vec3 end = normalize(to);
  if (dot(start, end) < 0 && are_parallel(start, end)) {
    const Vec3 axis = are_parallel(preferred_axis, start)
                          ? any_perpendicular(start)
                          : normalize(across(preferred_axis, start));
    return swing(-start, end, axis) * Quat(0, axis);
  }
  // By way of the halfway vector: 1 + dot(start, end) would lose all its digits near a half turn.
  const Vec3 halfway = start + end;
  return normalize(Quat(dot(halfway, halfway) / 2, cross(start, halfway)));
}

Twists twist(const Vec3& axis, const Vec3& turning, const Vec3& fixed, double wanted) {
  // Rodrigues' formula turns the condition into a cos(angle) + b sin(angle) = c.
  const double a = dot(across(turning, axis), across(fixed, axis));
  const double b = dot(cross(axis, turning), fixed);
  const double c = wanted - dot(turning, axis) * dot(fixed, axis);
  const double amplitude = std::sqrt(a * a + b * b);
  if (amplitude == 0) return {{0, 0}, c == 0};
  const double peak = std::atan2(b, a);
  const double spread = std::acos(std::clamp(c / amplitude, -1.0, 1.0));
  return {{peak - spread, peak + spread}, std::abs(c) <= amplitude};
}

}  // namespace gltfaim
