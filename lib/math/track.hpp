#pragma once

#include <cstddef>
#include <vector>

#include "math/vectors.hpp"

namespace gltfaim {

enum class Interpolation { linear, step, cubic_spline };

/// The keys of one animated property, played as the glTF specification defines.
/// Outside its keys, a track holds the first or the last.
struct Track {
  Interpolation interpolation = Interpolation::linear;
  std::vector<double> times_s{};  ///< Ascending, and at least one.
  std::vector<Vec4> values{};     ///< Per key; for a spline: in-tangent, value, out-tangent.

  /// `cursor` remembers the last key found, which makes playing forward cheap. Start it at 0.
  [[nodiscard]] Vec3 vector_at(double time_s, std::size_t& cursor) const;
  [[nodiscard]] Quat rotation_at(double time_s, std::size_t& cursor) const;
};

}  // namespace gltfaim
