#include "scene/hierarchy.hpp"

#include <algorithm>
#include <utility>

namespace gltfaim {

Hierarchy::Hierarchy(const Document& document) : spans_(document.nodes().size()) {
  const std::span<const Node> nodes = document.nodes();
  struct Links {
    NodeId first_child = none;
    NodeId next_sibling = none;
  };
  std::vector<Links> links(nodes.size());
  NodeId first_root = none;
  for (auto node = static_cast<NodeId>(nodes.size()); node-- > 0;) {
    const NodeId parent = nodes[node].parent;
    links[node].next_sibling =
        std::exchange(parent == none ? first_root : links[parent].first_child, node);
  }

  order_.reserve(nodes.size());
  const auto reached = [&] { return static_cast<std::uint32_t>(order_.size()); };
  for (NodeId node = first_root; node != none;) {
    spans_[node].rank = reached();
    order_.push_back(node);
    NodeId next = links[node].first_child;
    for (; next == none && node != none; node = nodes[node].parent) {
      spans_[node].size = reached() - spans_[node].rank;
      next = links[node].next_sibling;
    }
    node = next;
  }
}

Nodes Hierarchy::within(NodeId top, Nodes nodes) const {
  const auto by_rank = [&](NodeId node) { return rank(node); };
  return {std::ranges::lower_bound(nodes, rank(top), {}, by_rank),
          std::ranges::lower_bound(nodes, rank(top) + spans_[top].size, {}, by_rank)};
}

std::vector<NodeId> Hierarchy::outermost(Nodes nodes) const {
  std::vector<NodeId> tops;
  for (const NodeId node : nodes) {
    if (tops.empty() || !contains(tops.back(), node)) tops.push_back(node);
  }
  return tops;
}

bool Hierarchy::is_listed(Nodes nodes, NodeId node) const {
  return std::ranges::binary_search(nodes, rank(node), {}, [&](NodeId id) { return rank(id); });
}

void Hierarchy::sort(std::vector<NodeId>& nodes) const {
  const auto by_rank = [&](NodeId node) { return rank(node); };
  if (!std::ranges::is_sorted(nodes, {}, by_rank)) std::ranges::sort(nodes, {}, by_rank);
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
}

}  // namespace gltfaim
