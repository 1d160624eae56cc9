#pragma once

#include <glm/mat3x2.hpp>

#include "gltf/document.hpp"
#include "preview/texture.hpp"

namespace gltfaim::picture {

/// The part of a glTF material that tells things apart: its base colour, and what shows through.
struct Material {
  enum class Alpha { opaque, mask, blend };

  Rgba color{0.6, 0.6, 0.6, 1};
  Color emissive{0};
  Alpha alpha = Alpha::opaque;
  double cutoff = 0.5;
  double transmission = 0;
  bool is_double_sided = false;

  bool is_textured = false;
  std::uint32_t image = none;  ///< It is `none` if only an extension gives it, as for KTX2.
  std::uint64_t uv_set = 0;
  glm::dmat3x2 uv_transform{1};

  /// Returns the opacity at a point whose colour has this alpha.
  [[nodiscard]] double opacity(double color_alpha) const;
};

/// It never fails. What is missing, or follows a fault, keeps its default.
[[nodiscard]] Material read_material(const Document& document, std::uint32_t index);

}  // namespace gltfaim::picture
