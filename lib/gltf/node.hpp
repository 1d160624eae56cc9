#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/log.hpp"
#include "gltf/json.hpp"
#include "math/transform.hpp"

namespace gltfaim {

using NodeId = std::uint32_t;

/// This stands for a missing index of any kind.
inline constexpr std::uint32_t none = 0xFFFF'FFFF;

/// A row of the node table holds what every run needs of a node, and where its text is.
struct Node {
  Transform local{};  ///< Its rotation has unit length.
  std::string_view name{};
  NodeId parent = none;
  std::uint32_t mesh = none;
  std::uint32_t skin = none;
  std::uint32_t camera = none;
  std::uint32_t light = none;  ///< It indexes the lights of KHR_lights_punctual.

  // These are offsets into the JSON text. Those of missing members are 0.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t rotation_at = 0;
  std::uint32_t translation_at = 0;

  bool has_matrix = false;
  bool has_extras = false;
  bool has_weights = false;
  bool is_instanced = false;    ///< It has EXT_mesh_gpu_instancing.
  bool is_hidden = false;       ///< KHR_node_visibility hides it, with its descendants.
  bool has_lods = false;        ///< It has MSFT_lod.
  bool has_ies_light = false;   ///< It has EXT_lights_ies.
  bool has_audio_cone = false;  ///< It has an audio emitter that is louder toward one side.
  bool is_damaged = false;      ///< Defaults stand in for the members that cannot be read.
  bool shares_child = false;    ///< It lists a child that the tree gives to another parent.

  /// Damage may have hidden a node's mesh, or that of a child.
  [[nodiscard]] bool may_hold_mesh() const { return mesh != none || is_damaged || shares_child; }
  [[nodiscard]] bool has_light() const { return light != none || has_ies_light; }
  [[nodiscard]] bool has_camera_or_light() const { return camera != none || has_light(); }
  /// Cameras, lights and audio cones point along -z, and all else faces +z.
  [[nodiscard]] bool faces_minus_z() const { return has_camera_or_light() || has_audio_cone; }
};

/// The Khronos validator lets the length of a rotation be this far from 1.
inline constexpr double unit_length_slack = 0.00769;

/// Fills in `node` from its JSON, however that is spelled, except for its name, parent and span.
/// It returns the first member that cannot be read.
[[nodiscard]] std::optional<Damage> read_node(const Json& json, const JsonText& source, Node& node,
                                              Log& log);

}  // namespace gltfaim
