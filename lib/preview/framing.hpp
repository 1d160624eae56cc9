#pragma once

#include "preview/focus.hpp"
#include "preview/ray_caster.hpp"
#include "preview/viewpoint.hpp"

namespace gltfaim::picture {

/// A viewpoint, and how the scene is opened up for it.
struct Shot {
  Viewpoint view;
  /// Whether it is a camera's own, so that nothing may be seen through that it would not.
  bool is_scene_camera = false;
  /// Points that walls or a ceiling hide from every side; usually none.
  std::vector<Vec3> enclosed{};
  double least_wall_size = 0;  ///< A smaller item is taken for furniture, and left whole.

  /// Whether the face is a wall's, and stands between the eye and most of the enclosed points.
  [[nodiscard]] bool cuts_away(const Hit& hit) const;
};

/// A view from above that is filled by the focus, from the side that shows its lines best.
/// `caster` holds the last of the lists.
[[nodiscard]] Shot frame_overview(std::span<const DrawList> lists, const Focus& focus,
                                  const RayCaster& caster, Size size);

}  // namespace gltfaim::picture
