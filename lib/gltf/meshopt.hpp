#pragma once

#include <cstdint>
#include <string>

#include "gltf/json.hpp"

namespace gltfaim {

struct MeshoptStream {
  std::uint64_t count = 0;
  std::uint64_t stride = 0;
  std::string mode;
  std::string filter;
};

/// Checks all that meshoptimizer would only assert.
[[nodiscard]] MeshoptStream read_meshopt_stream(const Json& extension);

[[nodiscard]] std::string decode_meshopt(const MeshoptStream& stream, std::string_view bytes,
                                         const Json& extension);

}  // namespace gltfaim
