#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gltf/document.hpp"

namespace gltfaim {

/// The humanoid of a VRM avatar or a VRM animation.
struct Vrm {
  struct HumanBone {
    std::string role;
    NodeId node;
  };

  enum class Format { avatar_0, avatar_1, animation };

  Format format;
  std::vector<HumanBone> bones{};

  /// The way that the avatar faces in its file.
  [[nodiscard]] Vec3 front() const { return format == Format::avatar_0 ? -z_axis : z_axis; }
};

/// Returns nothing for a file that is no VRM. An entry of the map that names no node is left out.
[[nodiscard]] std::optional<Vrm> read_vrm(const Document& document);

}  // namespace gltfaim
