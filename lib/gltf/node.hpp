#pragma once

#include <cstdint>
#include <string_view>

#include "core/log.hpp"
#include "gltf/json.hpp"
#include "math/transform.hpp"

namespace gltfaim {

using NodeId = std::uint32_t;

/// Stands for a missing index of any kind.
inline constexpr std::uint32_t none = 0xFFFF'FFFF;

/// A row of the node table: what every run needs of a node, and where its text is.
struct Node {
  Transform local;  ///< Its rotation has unit length.
  std::string_view name;
  NodeId parent = none;
  std::uint32_t mesh = none;
  std::uint32_t skin = none;
  std::uint32_t camera = none;
  std::uint32_t light = none;

  // Offsets into the JSON text. Those of missing members are 0.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t rotation_at = 0;
  std::uint32_t translation_at = 0;

  bool has_matrix = false;
  bool has_extras = false;
  bool has_weights = false;
  bool is_instanced = false;  ///< By EXT_mesh_gpu_instancing.

  [[nodiscard]] bool has_camera_or_light() const { return camera != none || light != none; }
};

/// The Khronos validator's bound on the length of a rotation.
inline constexpr double unit_length_slack = 0.00769;

/// Fills in `node` from its JSON, however that is spelled: all but the name, parent and span.
void read_node(const Json& json, const JsonText& source, Node& node, Log& log);

}  // namespace gltfaim
