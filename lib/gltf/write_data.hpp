#pragma once

#include "gltf/buffer_appender.hpp"
#include "gltf/edits.hpp"

namespace gltfaim {

/// Appends baked keys and instance attributes, and points their users at them.
void write_data(const Document& document, const Edits& edits, BufferAppender& appender,
                Patch& patch);

}  // namespace gltfaim
