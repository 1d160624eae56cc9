#pragma once

#include <optional>

#include "gltf/index.hpp"

namespace gltfaim {

/// What one pass finds in valid JSON. It takes the common spelling of a node itself, and notes any
/// other node as irregular. `read_node` reads those again, and can say exactly what is wrong.
struct Scan {
  Index index;
  std::vector<NodeId> irregular;
  std::vector<std::pair<NodeId, NodeId>> parents_and_children;
};

/// Text that is not JSON is an `Error`.
[[nodiscard]] Scan scan_text(const JsonText& source);

// These two scan a text in parts. If in doubt they return nothing, and `scan_text` decides.

/// Reads a part of the text as nodes with commas between them, and numbers them from 0.
[[nodiscard]] std::optional<Scan> scan_nodes(const JsonText& source, std::string_view part);

/// Scans all but `part`. That has to be the start of the scene's list of nodes, up to and including
/// a comma, and `nodes` is what it holds.
[[nodiscard]] std::optional<Scan> scan_around(const JsonText& source, std::string_view part,
                                              Scan nodes);

}  // namespace gltfaim
