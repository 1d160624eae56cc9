#pragma once

#include "support/asset.hpp"

namespace gltfaim::test {

/// Stores every accessor's data as an EXT_meshopt_compression stream, with no fallback.
void compress_with_meshopt(Asset& asset);

/// Stores the positions and indices of the first mesh with Draco, quantised to 20 bits.
void compress_with_draco(Asset& asset);

}  // namespace gltfaim::test
