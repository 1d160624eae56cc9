#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "core/log.hpp"
#include "gltf/json.hpp"
#include "gltf/node.hpp"

namespace gltfaim {

/// What one pass over a scene's JSON keeps of it.
struct Index {
  std::map<std::string, Json, std::less<>> root_members;
  /// Parents are linked. Other references are not yet checked against their lists.
  std::vector<Node> nodes;
  std::deque<std::string> unescaped_names;
};

/// So many readable bytes must follow the text.
inline constexpr std::size_t index_padding = 64;

/// Checks that all of the text is valid JSON, and builds the node table on the way.
[[nodiscard]] Index build_index(const JsonText& source, Log& log);

}  // namespace gltfaim
