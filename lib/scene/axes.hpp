#pragma once

#include <string>

#include "math/vectors.hpp"

namespace gltfaim {

/// The local axes of a node, such as "-y", that face most nearly along world +z and world +y:
/// what a rule needs as `forward` and `up` to leave it standing as it is.
struct StandingAxes {
  std::string forward;
  std::string up;
};

[[nodiscard]] StandingAxes standing_axes(const Mat3& to_world);

// These spell values for people to read, to a thousandth and without trailing zeros.

[[nodiscard]] std::string number_text(double value);
/// Returns "[1, 0.5, 0]".
[[nodiscard]] std::string vector_text(const Vec3& vector);
/// Returns "-z" for a direction along an axis, and else the unit vector.
[[nodiscard]] std::string axis_text(const Vec3& direction);
/// Returns "90°".
[[nodiscard]] std::string angle_text(double angle_rad);

}  // namespace gltfaim
