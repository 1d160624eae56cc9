#pragma once

#include <algorithm>
#include <vector>

#include "math/fit.hpp"

namespace gltfaim::judge {

/// What a viewer shows for linear keys.
inline Placement play(const std::vector<Sample>& keys, double time_s) {
  const auto after = std::ranges::upper_bound(keys, time_s, {}, &Sample::time_s);
  if (after == keys.end()) return keys.back().placement;
  const Sample& before = *std::prev(after);
  const double share = (time_s - before.time_s) / (after->time_s - before.time_s);
  return {mix(before.placement.translation, after->placement.translation, share),
          slerp(before.placement.rotation, after->placement.rotation, share)};
}

}  // namespace gltfaim::judge
