#pragma once

#include <list>

#include "constraint/pick_planner.hpp"
#include "constraint/target_surface.hpp"
#include "rules/rule.hpp"
#include "scene/moving_box.hpp"

namespace gltfaim {

/// How one clip moves a target set. Each part is filled in when a task first needs it.
struct TargetMotion {
  struct Member {
    /// Skinned meshes ignore their nodes, so a member may be held here while its node moves.
    std::optional<Affine> held_world{};
    std::optional<MovingBox> box{};  ///< It is set if the member's shape changes.
  };

  std::uint64_t clip = 0;  ///< It is the `ClipTracks::serial`.
  bool moves_members = false;
  std::vector<Member> members{};  ///< It is empty unless geometry is read.

  bool are_boxes_known = false;
  bool changes_shapes = false;
  std::optional<MovingBox> joined_box{};
  std::vector<MovingSurface> surfaces{};
  /// There is one for each point that rules pick by. It is empty if planning would not pay.
  std::list<std::pair<Point, std::optional<PickPlanner>>> planners{};
};

}  // namespace gltfaim
