#pragma once

#include <span>
#include <string>

#include "constraint/guide.hpp"
#include "scene/pose.hpp"

namespace gltfaim {

struct Preview {
  RestPose* before = nullptr;
  RestPose* after = nullptr;  ///< Null when there are no rules: one view fills the picture.
  std::span<const AimGuide> guides{};  ///< One for each solved source or instance, turned or not.
  Nodes changed{};                     ///< The nodes that were turned or moved, by index.
  std::string moment{};  ///< "Patrol at 4 s" if the poses are from a clip; else empty.
  NodeId camera = none;  ///< A node with a camera, to look through.
};

/// The bytes of a PNG that shows the scene before and after, side by side.
[[nodiscard]] std::string draw_preview(Scene& scene, const Preview& preview, Log& log);

}  // namespace gltfaim
