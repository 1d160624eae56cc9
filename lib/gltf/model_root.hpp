#pragma once

#include "core/function_ref.hpp"
#include "gltf/document.hpp"

namespace gltfaim {

/// The node that carries all of the default scene.
struct ModelRoot {
  NodeId node = none;
  /// It says why the file cannot have such a node, in which case this one carries nothing.
  std::string_view obstacle{};
};

/// Finds the root that an earlier run has added, or else adds one. glTF wants a skinned mesh to be
/// a root, so one that `carries_nothing` is a child only in the node table.
[[nodiscard]] ModelRoot add_model_root(Document& document,
                                       FunctionRef<bool(NodeId)> carries_nothing);

/// Says whether the file promises, by GODOT_single_root, that node 0 is its root and stays put.
[[nodiscard]] bool has_single_root(const Document& document);

}  // namespace gltfaim
