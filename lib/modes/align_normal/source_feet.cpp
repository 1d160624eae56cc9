#include "modes/align_normal/source_feet.hpp"

namespace gltfaim {
namespace {

FootNode read_foot_node(NodeId node, NodeId source, SceneCache& cache) {
  Affine placement;
  for (NodeId link = node; link != source; link = cache.scene()[link].parent) {
    placement = cache.input().local(link).affine() * placement;
  }
  std::vector<Part> parts = cache.shapes().parts(node, cache.input(), [](NodeId) { return false; });
  for (Part& part : parts) part.placement = placement * part.placement;
  return {&cache.shapes().geometry(std::move(parts)), placement.origin};
}

Box box_around(const FootNode& foot) {
  return foot.geometry->box().empty() ? Box{foot.origin, foot.origin} : foot.geometry->box();
}

/// The members of a group lie apart and make up most of it, which a tyre and its rim do not.
bool is_group_of(const FootNode& whole, Nodes members, NodeId source, SceneCache& cache) {
  if (members.empty()) return false;
  Box all;
  double largest = 0;
  for (const NodeId member : members) {
    const Box box = box_around(read_foot_node(member, source, cache));
    all.include(box);
    largest = std::max(largest, length(box.size()));
  }
  const double size = length(all.size());
  return size > 1.5 * largest && size >= 0.7 * length(box_around(whole).size());
}

}  // namespace

std::vector<FootNode> find_foot_nodes(const Task& task, SceneCache& cache) {
  const Hierarchy& hierarchy = cache.scene().hierarchy();
  std::vector<FootNode> feet;
  for (std::size_t i = 0; i < task.landmarks.size(); ++i) {
    const FootNode foot = read_foot_node(task.landmarks[i], task.source, cache);
    const Nodes inner = hierarchy.within(task.landmarks[i], task.landmarks).subspan(1);
    if (is_group_of(foot, hierarchy.outermost(inner), task.source, cache)) continue;
    feet.push_back(foot);
    i += inner.size();
  }
  return feet;
}

}  // namespace gltfaim
