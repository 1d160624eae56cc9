#pragma once

#include "support/files.hpp"

namespace gltfaim::test {

/// Whether tinygltf, as an ordinary client, opens the scene and its buffers.
[[nodiscard]] bool tinygltf_loads(const fs::path& scene);

}  // namespace gltfaim::test
