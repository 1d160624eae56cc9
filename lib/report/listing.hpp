#pragma once

#include <string>

#include "scene/scene.hpp"

namespace gltfaim {

// What `gltfaim list` shows of `nodes`, which are in tree order.

/// A table for a terminal. With `is_whole_tree`, names are indented by depth.
[[nodiscard]] std::string text_listing(Scene& scene, Nodes nodes, bool is_whole_tree);
[[nodiscard]] std::string json_listing(Scene& scene, Nodes nodes);

}  // namespace gltfaim
