#pragma once

#include <cmath>
#include <limits>
#include <numbers>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace gltfaim {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Vec4 = glm::dvec4;
using Mat3 = glm::dmat3;
using Quat = glm::dquat;

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr Vec3 zero{0, 0, 0};
inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 y_axis{0, 1, 0};
inline constexpr Vec3 z_axis{0, 0, 1};
inline constexpr Quat identity{1, 0, 0, 0};

/// glTF orders a quaternion x, y, z, w; GLM's constructor starts with w.
[[nodiscard]] inline Quat quat_from_xyzw(const Vec4& v) { return {v.w, v.x, v.y, v.z}; }
[[nodiscard]] inline Vec4 xyzw(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

[[nodiscard]] inline bool is_finite(const Vec3& v) { return std::isfinite(v.x + v.y + v.z); }

[[nodiscard]] inline double largest_part(const Vec3& v) {
  return glm::max(std::abs(v.x), glm::max(std::abs(v.y), std::abs(v.z)));
}

/// 0, 1 or 2 for the axis that `v` most nearly follows.
[[nodiscard]] inline int dominant_axis(const Vec3& v) {
  const Vec3 size = glm::abs(v);
  if (size.x >= size.y && size.x >= size.z) return 0;
  return size.y >= size.z ? 1 : 2;
}

/// `normalize`, without a root where only rounding keeps a vector or a rotation from unit length.
template <class Vector>
[[nodiscard]] inline Vector renormalize(const Vector& v) {
  const double excess = dot(v, v) - 1;
  return std::abs(excess) < 1e-8 ? v * (1 - excess / 2) : normalize(v);
}

/// The part of `v` at right angles to the unit vector `axis`.
[[nodiscard]] inline Vec3 across(const Vec3& v, const Vec3& axis) {
  return v - axis * dot(v, axis);
}

/// Some unit vector at right angles to the unit vector `v`.
[[nodiscard]] inline Vec3 any_perpendicular(const Vec3& v) {
  return normalize(across(std::abs(v.x) < 0.9 ? x_axis : z_axis, v));
}

/// In radians. Unlike acos, accurate near 0 and pi.
[[nodiscard]] inline double angle_between(const Vec3& a, const Vec3& b) {
  const double sine = length(cross(a, b));
  const double cosine = dot(a, b);
  return cosine > 0 ? std::atan(sine / cosine) : std::atan2(sine, cosine);
}

/// Directions that are closer than this are the same, as nearly as 32-bit files can say.
inline constexpr double direction_noise_rad = 1e-6;

/// Whether a part of a vector is too small to have a direction of its own.
[[nodiscard]] inline bool is_rounding_of(const Vec3& part, const Vec3& whole) {
  return dot(part, part) <= direction_noise_rad * direction_noise_rad * dot(whole, whole);
}

/// Whether `a` and `b` lie on one line, but for noise. Zero lies on any.
[[nodiscard]] inline bool are_parallel(const Vec3& a, const Vec3& b) {
  const Vec3 normal = cross(a, b);
  return dot(normal, normal) <= direction_noise_rad * direction_noise_rad * dot(a, a) * dot(b, b);
}

struct Box {
  Vec3 min{infinity};
  Vec3 max{-infinity};

  void include(const Vec3& point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  void include(const Box& box) {
    min = glm::min(min, box.min);
    max = glm::max(max, box.max);
  }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] Vec3 center() const { return (min + max) / 2.0; }
  [[nodiscard]] Vec3 size() const { return max - min; }
};

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Distances along the ray are in multiples of it.
};

}  // namespace gltfaim
