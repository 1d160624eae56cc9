#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <string>
#include <vector>

#include "core/log.hpp"
#include "gltf/json.hpp"
#include "gltf/node.hpp"

namespace gltfaim {

/// One pass over a scene's JSON keeps this much of it.
struct Index {
  std::map<std::string, Json, std::less<>> root_members;
  /// The parents form a forest. Other references are not yet checked against their lists.
  std::vector<Node> nodes;
  std::list<std::string> unescaped_names;
  /// Each node that `is_damaged` has its first fault here.
  std::map<NodeId, Damage> damage;
  /// Each node that `shares_child` has the first such child here.
  std::map<NodeId, NodeId> shared_children;

  void mark_damaged(NodeId node, const Damage& fault) {
    nodes[node].is_damaged = true;
    damage.try_emplace(node, fault);
  }
};

/// So many readable bytes must follow the text.
inline constexpr std::size_t index_padding = 64;

/// Checks that all of the text is valid JSON, and builds the node table on the way.
/// As in viewers, strings may hold bytes that are not UTF-8.
[[nodiscard]] Index build_index(const JsonText& source, Log& log);

}  // namespace gltfaim
