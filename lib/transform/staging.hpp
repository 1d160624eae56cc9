#pragma once

#include "scene/pose.hpp"
#include "transform/plan.hpp"
#include "transform/sight.hpp"
#include "transform/solution.hpp"

namespace gltfaim {

/// A scene before and after its edits, posed for a picture. If a clip changes, the poses are from
/// the moment at which it changes most; else they are the rest poses.
struct Staging {
  Staging(const Plan& plan, Scene& scene, const Solution& solution);

  RestPose before;
  RestPose after;
  std::vector<Sight> sights;
  std::vector<NodeId> changed;  ///< By index.
  std::string moment;           ///< "Patrol at 4 s"; empty at rest.
};

}  // namespace gltfaim
