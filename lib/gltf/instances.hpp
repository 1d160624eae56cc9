#pragma once

#include <vector>

#include "gltf/accessors.hpp"

namespace gltfaim {

/// Returns the `attributes` of a node's EXT_mesh_gpu_instancing.
[[nodiscard]] Json instance_attributes(const Document& document, NodeId node);

/// Returns the transform of each instance, in the node's space.
[[nodiscard]] std::vector<Transform> read_instances(NodeId node, Accessors& accessors);

}  // namespace gltfaim
