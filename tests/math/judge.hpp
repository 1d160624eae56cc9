#pragma once

#include <random>

#include <gtest/gtest.h>

#include "math/vectors.hpp"

/// Inputs and measures for the maths tests, built on GLM alone.
namespace gltfaim::judge {

inline constexpr int trials = 300;
inline constexpr double degree = pi / 180;

inline Quat about(const Vec3& axis, double degrees) {
  return glm::angleAxis(degrees * degree, axis);
}

/// In degrees, from the chord between two directions.
inline double apart(const Vec3& a, const Vec3& b) {
  return 2 * std::asin(glm::min(distance(normalize(a), normalize(b)) / 2, 1.0)) / degree;
}

/// In degrees, from the chord between two rotations.
inline double apart(const Quat& a, const Quat& b) {
  return 4 * std::asin(glm::min(length(a - b), length(a + b)) / 2) / degree;
}

inline Mat3 scaling(const Vec3& scale) { return {scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z}; }

class Dice {
 public:
  double number(double low, double high) {
    return std::uniform_real_distribution(low, high)(engine_);
  }
  Vec3 point(double reach) { return Vec3{number(-1, 1), number(-1, 1), number(-1, 1)} * reach; }
  Vec3 direction() { return normalize(point(1)); }
  Quat rotation() {
    const Vec3 axis = direction();
    return about(axis, number(-360, 360));
  }
  /// Rotated, stretched, sheared and, half of the time, mirrored.
  Mat3 matrix() {
    const Mat3 outer = mat3_cast(rotation());
    const Vec3 scale{number(0.5, 3), number(0.5, 3), number(0, 1) < 0.5 ? -1 : 1};
    return outer * scaling(scale) * mat3_cast(rotation());
  }

 private:
  std::mt19937_64 engine_{1};
};

}  // namespace gltfaim::judge
