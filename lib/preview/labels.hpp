#pragma once

#include <optional>
#include <span>
#include <string>

#include "preview/shading.hpp"

namespace gltfaim::picture {

struct Label {
  Pixel anchor;
  std::string name;
  std::optional<double> angle_deg{};  ///< It follows the name, in `angle_color`.
  Color angle_color{1};
};

/// Puts each near its anchor, where it covers least of what matters. One with no room is dropped.
void draw_labels(Panel& panel, std::span<const Label> labels);

/// Returns "43°", or "0.4°" for a small angle.
[[nodiscard]] std::string degrees_text(double angle_deg);
/// Returns the node's name, or "node 7".
[[nodiscard]] std::string name_text(const Scene& scene, NodeId node);

}  // namespace gltfaim::picture
