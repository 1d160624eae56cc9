#include "support/measure.hpp"

#include <cmath>
#include <ostream>

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

namespace gltfaim::test {
namespace {

template <typename Value>
struct Within {
  using is_gtest_matcher = void;

  Value expected;
  double tolerance;
  const char* unit;
  double (*gap)(const Value&, const Value&);

  // NOLINTBEGIN(readability-identifier-naming): GoogleTest's names
  bool MatchAndExplain(const Value& actual, std::ostream* out) const {
    if (out != nullptr) *out << "which is " << gap(actual, expected) << ' ' << unit << " off";
    return gap(actual, expected) <= tolerance;
  }
  void DescribeTo(std::ostream* out) const {
    *out << "within " << tolerance << ' ' << unit << " of " << testing::PrintToString(expected);
  }
  void DescribeNegationTo(std::ostream* out) const { DescribeTo(&(*out << "not ")); }
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace

Mat4 Trs::matrix() const {
  const Mat4 turn = glm::mat4_cast(glm::normalize(rotation));
  return glm::scale(glm::translate(Mat4{1}, translation) * turn, scale);
}

Trs Trs::of(const Mat4& matrix) {
  glm::dmat3 axes{matrix};
  Vec3 size{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
  if (glm::determinant(axes) < 0) size.x = -size.x;
  for (int i = 0; i < 3; ++i) axes[i] /= size[i];
  return {Vec3{matrix[3]}, glm::quat_cast(axes), size};
}

Quat rx(double degrees) { return glm::angleAxis(glm::radians(degrees), Vec3{1, 0, 0}); }
Quat ry(double degrees) { return glm::angleAxis(glm::radians(degrees), Vec3{0, 1, 0}); }
Quat rz(double degrees) { return glm::angleAxis(glm::radians(degrees), Vec3{0, 0, 1}); }

Quat shortest_arc(const Vec3& from, const Vec3& to) {
  const Vec3 start = glm::normalize(from);
  const Vec3 halfway = glm::normalize(start + glm::normalize(to));
  return {glm::dot(start, halfway), glm::cross(start, halfway)};
}

double degrees_between(const Vec3& a, const Vec3& b) {
  const Vec3 u = glm::normalize(a);
  const Vec3 v = glm::normalize(b);
  return glm::degrees(std::atan2(glm::length(glm::cross(u, v)), glm::dot(u, v)));
}

double degrees_between(const Quat& a, const Quat& b) {
  const Quat delta = glm::conjugate(a) * b;
  return glm::degrees(2 * std::atan2(std::hypot(delta.x, delta.y, delta.z), std::abs(delta.w)));
}

Vec3 across(const Vec3& axis, const Vec3& vector) {
  return vector - axis * glm::dot(axis, vector) / glm::dot(axis, axis);
}

testing::Matcher<Quat> is_turn(const Quat& expected, double degrees) {
  const auto gap = [](const Quat& actual, const Quat& wanted) {
    return std::abs(glm::length(actual) - 1) < 1e-5 ? degrees_between(actual, wanted) : HUGE_VAL;
  };
  return Within<Quat>{expected, degrees, "degrees", gap};
}

testing::Matcher<Vec3> is_along(const Vec3& expected, double degrees) {
  return Within<Vec3>{expected, degrees, "degrees", degrees_between};
}

testing::Matcher<Vec3> is_at(const Vec3& expected, double distance) {
  const auto gap = [](const Vec3& a, const Vec3& b) { return glm::distance(a, b); };
  return Within<Vec3>{expected, distance, "units", gap};
}

}  // namespace gltfaim::test

void glm::PrintTo(const dvec3& vector, std::ostream* out) {
  *out << fmt::format("({:.9g}, {:.9g}, {:.9g})", vector.x, vector.y, vector.z);
}

void glm::PrintTo(const dquat& rotation, std::ostream* out) {
  *out << fmt::format("[{:.7g}, {:.7g}, {:.7g}, {:.7g}]", rotation.x, rotation.y, rotation.z,
                      rotation.w);
}
