#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "math/vectors.hpp"

namespace gltfaim {

enum class Property : std::uint8_t { translation, rotation, scale };
enum class Interpolation { linear, step, cubic_spline };

struct TimeSpan {
  double start_s = 0;
  double end_s = 0;

  [[nodiscard]] double length_s() const { return end_s - start_s; }
};

/// The keys of one animated property, played as the glTF specification defines.
/// Outside its keys, a track holds the first or the last. Rotations have unit length, except in a
/// spline.
struct Track {
  Interpolation interpolation = Interpolation::linear;
  std::vector<double> times_s{};  ///< Ascending, and at least one.
  std::vector<Vec4> values{};     ///< Per key; for a spline: in-tangent, value, out-tangent.
  Property property = Property::translation;

  /// Returns the value at a key, without its tangents.
  [[nodiscard]] const Vec4& value(std::size_t key) const {
    return values[interpolation == Interpolation::cubic_spline ? 3 * key + 1 : key];
  }
  /// Says whether all keys have one value, as they do in the tracks that exporters add unasked.
  [[nodiscard]] bool is_constant() const;
  /// Returns the angle in radians between the rotations at two keys, or else the distance.
  [[nodiscard]] double change(std::size_t from, std::size_t to) const;

  /// `cursor` remembers the last key found, which makes playing forward cheap. Start it at 0.
  [[nodiscard]] Vec3 vector_at(double time_s, std::size_t& cursor) const;
  [[nodiscard]] Quat rotation_at(double time_s, std::size_t& cursor) const;
};

}  // namespace gltfaim
