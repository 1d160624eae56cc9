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

}  // namespace gltfaim
