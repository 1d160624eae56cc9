#include "scene/hierarchy.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace gltfaim {
namespace {

[[noreturn]] void fail_on_cycle(const Document& document, Nodes reached) {
  const std::span<const Node> nodes = document.nodes();
  std::vector<bool> is_reached(nodes.size());
  for (const NodeId node : reached) is_reached[node] = true;
  auto node = static_cast<NodeId>(std::ranges::find(is_reached, false) - is_reached.begin());
  for (; !is_reached[node]; node = nodes[node].parent) is_reached[node] = true;
  document.json_of(node).fail(
      fmt::format("node {} is its own ancestor: the nodes form a cycle", node));
}

}  // namespace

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
  if (order_.size() < nodes.size()) fail_on_cycle(document, order_);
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
