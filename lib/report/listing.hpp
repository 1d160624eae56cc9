#pragma once

#include <string>

#include "scene/scene.hpp"

/// These functions give what `gltfaim list` shows of `nodes`, which are in tree order.
namespace gltfaim {

struct TableStyle {
  bool is_indented = false;  ///< Names are indented by their depth.
  bool is_long = false;      ///< The table adds the columns that need the meshes read.
};

[[nodiscard]] std::string text_listing(Scene& scene, Nodes nodes, const TableStyle& style,
                                       Log& log);
[[nodiscard]] std::string json_listing(Scene& scene, Nodes nodes, Log& log);

}  // namespace gltfaim
