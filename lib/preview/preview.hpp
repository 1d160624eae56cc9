#pragma once

#include <span>
#include <string>

#include "bake/preview_poses.hpp"
#include "gltfaim/preview.hpp"

namespace gltfaim {

/// Says what a picture shows, whichever way it is laid out.
struct Preview {
  std::span<PreviewPoses* const> moments{};
  bool has_after = false;  ///< Without rules, only the poses before are drawn.
  Nodes changed{};         ///< These nodes were turned or moved. They are sorted by index.
  std::string clip{};      ///< It is empty at rest.
  NodeId camera = none;    ///< This node has the camera to look through.
  std::optional<Viewpoint> view{};
};

/// Returns the bytes of a PNG that shows one moment, before and after, side by side.
[[nodiscard]] std::string draw_preview(Scene& scene, const Preview& preview, Log& log);

}  // namespace gltfaim
