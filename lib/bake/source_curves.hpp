#pragma once

#include "bake/edited_clip.hpp"
#include "solve/solution.hpp"

namespace gltfaim {

/// How one source plays in a clip, at times that are evenly spaced from its start to its end.
struct SourceCurves {
  struct Side {
    /// Each is the angle by which the source misses its last rule's goal, or NaN if that has none.
    std::vector<double> errors_deg;
    std::vector<double> speeds_deg_per_s;  ///< They are taken in the world.
  };

  NodeId source = none;
  Side before{};
  Side after{};
};

/// Returns the curves of the few sources that change most, in that order.
[[nodiscard]] std::vector<SourceCurves> measure_sources(EditedClip& clip, const Solution& solution);

/// Returns the time at which the edits take most off the error of one of those sources.
[[nodiscard]] double time_of_largest_gain(EditedClip& clip, const Solution& solution);

}  // namespace gltfaim
