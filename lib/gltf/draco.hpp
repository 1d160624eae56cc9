#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "gltf/accessors.hpp"

namespace gltfaim {

struct DracoPrimitive {
  std::vector<std::uint32_t> corners;  ///< There are three to a triangle.
  std::map<std::string, std::vector<float>, std::less<>> attributes;
};

struct Attribute {
  std::string name;
  std::uint64_t width;
};

/// Decodes a primitive's KHR_draco_mesh_compression, keeping those `wanted` that it holds.
[[nodiscard]] DracoPrimitive decode_draco(const Json& primitive, std::span<const Attribute> wanted,
                                          Accessors& accessors);

}  // namespace gltfaim
