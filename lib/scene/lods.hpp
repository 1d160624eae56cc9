#pragma once

#include "gltf/edits.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Extends `edits` so that the MSFT_lod alternates of each edited node move with it, at rest, in
/// its instances and in its baked clips. An alternate that `has_own_rule` is left to that rule.
void turn_lods(const Scene& scene, Edits& edits, FunctionRef<bool(NodeId)> has_own_rule);

}  // namespace gltfaim
