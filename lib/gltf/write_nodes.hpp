#pragma once

#include "gltf/edits.hpp"
#include "gltf/patch.hpp"

namespace gltfaim {

/// Writes new rest poses, and makes TRS of each `matrix` node that gets a channel.
void write_nodes(const Document& document, const Edits& edits, Patch& patch);

}  // namespace gltfaim
