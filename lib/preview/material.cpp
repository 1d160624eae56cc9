#include "preview/material.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace gltfaim::picture {
namespace {

double number_or(const Json& json, double fallback) { return json ? json.number() : fallback; }

template <class Vector>
Vector vector_or(const Json& json, Vector vector) {
  int i = 0;
  for (const Json& part : json.elements()) {
    if (i < Vector::length()) vector[i++] = part.number();
  }
  return vector;
}

void read_base_texture(const Document& document, const Json& use, Material& material) {
  material.is_textured = true;
  const Json transform = use["extensions"]["KHR_texture_transform"];
  const glm::dvec2 scale = vector_or(transform["scale"], glm::dvec2(1));
  const double angle = number_or(transform["rotation"], 0);
  material.uv_transform = {scale.x * glm::dvec2(std::cos(angle), -std::sin(angle)),
                           scale.y * glm::dvec2(std::sin(angle), std::cos(angle)),
                           vector_or(transform["offset"], glm::dvec2(0))};
  material.uv_set = transform["texCoord"].natural_or(use["texCoord"].natural_or(0));
  const Json source = document.follow(use.require("index"), "textures", "texture")["source"];
  if (source) material.image = source.index(document.list("images").size(), "image");
}

void read_into(const Document& document, const Json& json, Material& material) {
  const Json extensions = json["extensions"];
  const Json glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
  const Json base = glossy ? glossy : json["pbrMetallicRoughness"];
  material.color =
      clamp(vector_or(base[glossy ? "diffuseFactor" : "baseColorFactor"], Rgba(1)), 0.0, 1.0);
  material.is_double_sided = json["doubleSided"].raw() == "true";
  if (const Json mode = json["alphaMode"]) {
    if (mode.string() == "MASK") material.alpha = Material::Alpha::mask;
    if (mode.string() == "BLEND") material.alpha = Material::Alpha::blend;
  }
  material.cutoff = number_or(json["alphaCutoff"], material.cutoff);
  material.transmission = std::clamp(
      number_or(extensions["KHR_materials_transmission"]["transmissionFactor"], 0), 0.0, 1.0);
  if (!json["emissiveTexture"]) {
    material.emissive = clamp(vector_or(json["emissiveFactor"], Color(0)), 0.0, 1.0);
  }
  if (const Json use = base[glossy ? "diffuseTexture" : "baseColorTexture"]) {
    read_base_texture(document, use, material);
  }
}

}  // namespace

double Material::opacity(double color_alpha) const {
  if (alpha == Alpha::mask && color_alpha < cutoff) return 0;
  constexpr double clearest_glass = 0.6;
  return (alpha == Alpha::blend ? color_alpha : 1) * (1 - clearest_glass * transmission);
}

Material read_material(const Document& document, std::uint32_t index) {
  Material material;
  try {
    const std::span<const Json> all = document.list("materials");
    if (index < all.size()) read_into(document, all[index], material);
  } catch (const Error&) {
    // A wrong colour is better than no picture.
  }
  return material;
}

}  // namespace gltfaim::picture
