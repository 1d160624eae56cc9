#pragma once

#include <optional>

#include "rules/rule.hpp"

namespace gltfaim {

/// Says where a normal is taken.
struct Normal {
  enum class Kind { automatic, plane, nearest, below, face, axis };

  Kind kind = Kind::automatic;
  Vec3 axis = y_axis;
  std::size_t face = 0;
  std::optional<Vec3> facing{};  ///< If it is set, a plane must face about this way.

  bool operator==(const Normal&) const = default;
};

/// Asks for a normal of the targets, and for the point where a source would touch them.
struct SurfaceQuery {
  Normal normal{};
  bool smooth = false;
  double radius = 0;
  bool contact = false;
  bool at_centroid = false;    ///< The contact is at the centroid of a plane or a face.
  bool reads_heights = false;  ///< The solver asks `PosedSurface` for many heights.
  double gap = 0;
  std::optional<double> max_gap{};
};

/// What a rule asks of its targets: a point, or else their surface.
struct TargetQuery {
  Point point{};
  bool reads_axes = false;  ///< The solver also reads the axes of the target that it picks.
  std::optional<SurfaceQuery> surface{};
};

}  // namespace gltfaim
