#include "constraint/task.hpp"

#include <algorithm>

namespace gltfaim {

NodeId Task::node_in(std::uint8_t role) const {
  const auto found = std::ranges::find(reads, role, &Read::role);
  return found == reads.end() ? none : found->node;
}

std::size_t place_in(std::span<const Write> limb, NodeId node) {
  return static_cast<std::size_t>(std::ranges::find(limb, node, &Write::node) - limb.begin());
}

Affine limb_world(const Scene& scene, std::span<const Write> limb, const Affine& parent,
                  std::span<const Transform> locals, std::size_t place) {
  Affine below = locals[place].affine();
  NodeId above = scene[limb[place].node].parent;
  while (place-- > 0) {
    if (limb[place].node != above) continue;
    below = locals[place].affine() * below;
    above = scene[above].parent;
  }
  return parent * below;
}

}  // namespace gltfaim
