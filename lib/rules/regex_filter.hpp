#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/names.hpp"

namespace gltfaim {

/// Returns at least the nodes whose names a valid regex matches, found by the literal text in it.
/// There is no answer if it may match a name without any, or if the index is not built yet.
[[nodiscard]] std::optional<std::vector<NodeId>> candidates_for_regex(const std::string& pattern,
                                                                      NameIndex& names);

}  // namespace gltfaim
