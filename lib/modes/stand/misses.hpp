#pragma once

#include "math/solve_status.hpp"

/// The causes for which a source cannot stand.
namespace gltfaim::stand {

inline constexpr SolveStatus no_geometry = mode_status(0);
inline constexpr SolveStatus no_volume = mode_status(1);
inline constexpr SolveStatus no_footprint = mode_status(2);
inline constexpr SolveStatus vertical_forward = mode_status(3);
inline constexpr SolveStatus foreign_joints = mode_status(4);

}  // namespace gltfaim::stand
