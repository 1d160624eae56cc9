#include "gltf/index.hpp"

#include <span>

#include <fmt/format.h>

#include "gltf/parallel_scan.hpp"

namespace gltfaim {
namespace {

Json json_of_node(const JsonText& source, const Node& node) {
  return {source, source.text.substr(node.begin, node.end - node.begin)};
}

void read_irregular_node(NodeId id, const JsonText& source, Scan& scan, Log& log) {
  Index& index = scan.index;
  const Json json = json_of_node(source, index.nodes[id]);
  const auto note = [&](std::optional<Damage> damage) {
    if (damage) index.mark_damaged(id, *damage);
  };
  note(read_node(json, source, index.nodes[id], log));
  const Json children = json.find("children");
  if (!children || children.is_null()) return;
  if (!children.is_array()) return note(Damage{children, "expected an array"});
  for (const Json& element : children.elements()) {
    note(element.try_read([&](const Json& child) {
      scan.parents_and_children.emplace_back(id, child.index(index.nodes.size(), "node"));
    }));
  }
}

/// A node with several parents stays with the first of them.
void link_parents(std::span<const std::pair<NodeId, NodeId>> links, const JsonText& source,
                  Index& index) {
  std::vector<Node>& nodes = index.nodes;
  std::map<NodeId, Json> lists;  // A long list of faulty children is searched for only once.
  for (const auto& [parent, child] : links) {
    if (child < nodes.size() && (nodes[child].parent == none || nodes[child].parent == parent)) {
      nodes[child].parent = parent;
      continue;
    }
    Json& list = lists[parent];
    if (!list) list = json_of_node(source, nodes[parent])["children"];
    if (child >= nodes.size()) {
      index.mark_damaged(parent, {list, fmt::format("there is no node {}: the scene has {}", child,
                                                    nodes.size())});
      continue;
    }
    index.mark_damaged(child, {list, fmt::format("node {} is already a child of node {}", child,
                                                 nodes[child].parent)});
    index.shared_children.try_emplace(parent, child);
    nodes[parent].shares_child = true;
  }
}

/// One node of each cycle becomes a damaged root.
void break_cycles(const JsonText& source, Index& index) {
  std::vector<NodeId> first_reached_from(index.nodes.size(), none);
  for (NodeId start = 0; start < index.nodes.size(); ++start) {
    NodeId node = start;
    for (; node != none && first_reached_from[node] == none; node = index.nodes[node].parent) {
      first_reached_from[node] = start;
    }
    if (node == none || first_reached_from[node] != start) continue;
    index.nodes[node].parent = none;
    index.mark_damaged(node,
                       {json_of_node(source, index.nodes[node]),
                        fmt::format("node {} is its own ancestor: the nodes form a cycle", node)});
  }
}

}  // namespace

Index build_index(const JsonText& source, Log& log) {
  std::optional<Scan> quick = scan_in_parallel(source);
  Scan scan = quick ? std::move(*quick) : scan_text(source);
  for (const NodeId id : scan.irregular) read_irregular_node(id, source, scan, log);
  link_parents(scan.parents_and_children, source, scan.index);
  break_cycles(source, scan.index);
  return std::move(scan.index);
}

}  // namespace gltfaim
