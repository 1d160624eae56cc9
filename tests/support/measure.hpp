#pragma once

#include <iosfwd>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <gtest/gtest.h>

namespace gltfaim::test {

using Vec3 = glm::dvec3;
using Quat = glm::dquat;
using Mat4 = glm::dmat4;

inline const Vec3 x_axis{1, 0, 0};
inline const Vec3 y_axis{0, 1, 0};
inline const Vec3 z_axis{0, 0, 1};
inline const Quat no_turn{1, 0, 0, 0};

/// The accuracy that the product promises for a static rule.
inline constexpr double exact_deg = 0.001;

struct Trs {
  Vec3 translation{0};
  Quat rotation = no_turn;
  Vec3 scale{1};

  [[nodiscard]] Mat4 matrix() const;
  /// Splits a matrix that has no shear. A mirror goes into the scale's x.
  [[nodiscard]] static Trs of(const Mat4& matrix);
};

/// Right-handed turns about the axes.
[[nodiscard]] Quat rx(double degrees);
[[nodiscard]] Quat ry(double degrees);
[[nodiscard]] Quat rz(double degrees);

/// The smallest turn from one direction to another, which must not be its opposite.
[[nodiscard]] Quat shortest_arc(const Vec3& from, const Vec3& to);

/// Angles from 0 to 180, accurate near both ends. Vectors need not be unit length; the angle to a
/// zero vector is NaN, so that no comparison passes by accident.
[[nodiscard]] double degrees_between(const Vec3& a, const Vec3& b);
[[nodiscard]] double degrees_between(const Quat& a, const Quat& b);

/// The part of `vector` at right angles to `axis`.
[[nodiscard]] Vec3 across(const Vec3& axis, const Vec3& vector);

/// A unit quaternion with the effect of `expected`.
[[nodiscard]] testing::Matcher<Quat> is_turn(const Quat& expected, double degrees = exact_deg);
[[nodiscard]] testing::Matcher<Vec3> is_along(const Vec3& expected, double degrees = exact_deg);
[[nodiscard]] testing::Matcher<Vec3> is_at(const Vec3& expected, double distance = 1e-5);

}  // namespace gltfaim::test

namespace glm {

void PrintTo(const dvec3& vector, std::ostream* out);
void PrintTo(const dquat& rotation, std::ostream* out);

}  // namespace glm
