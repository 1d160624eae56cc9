#pragma once

#include "preview/focus.hpp"
#include "preview/ray_caster.hpp"
#include "preview/viewpoint.hpp"

namespace gltfaim::picture {

/// A viewpoint, and how the scene is opened up for it.
struct Shot {
  Viewpoint view;
  /// A scene camera's view shows only what that camera would see.
  bool is_scene_camera = false;
  /// Walls or a ceiling hide these points from the eye. There are usually none.
  std::vector<Vec3> enclosed{};
  double least_wall_size = 0;  ///< A smaller item is taken for furniture, and left whole.

  /// Says whether the face is a wall's, and stands between the eye and most of the enclosed points.
  [[nodiscard]] bool cuts_away(const Hit& hit) const;
};

/// Says from where a scene is seen.
struct Vantage {
  Vec3 backward;  ///< It leads toward the eye, and has unit length.
  bool is_orthographic = false;
};

/// Returns the view from above, the front and a little to the right.
[[nodiscard]] Vantage usual_vantage();

/// Returns the nearest viewpoint that has all of the focus in its frame.
[[nodiscard]] Viewpoint fit_view(const Focus& focus, const Vantage& vantage, Size size);

/// Returns the view from above that shows the lines best. `caster` holds the last of the lists.
[[nodiscard]] Vantage best_vantage(std::span<const DrawList> lists, const Focus& focus,
                                   const RayCaster& caster, Size size);

/// Cuts open the walls that hide most of the focus from a viewpoint.
[[nodiscard]] Shot open_up(const Viewpoint& view, const DrawList& list, const Focus& focus,
                           const RayCaster& caster);

}  // namespace gltfaim::picture
