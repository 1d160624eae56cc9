#include "preview/material_sampler.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/parallel.hpp"

namespace gltfaim::picture {
namespace {

// These take a few seconds to decode. Further materials go without their textures.
constexpr std::uint64_t most_decoded_pixels = 300'000'000;
constexpr Rgba unknown_texture{0.4, 0.4, 0.4, 1};

/// Returns no bytes if the image cannot be read.
std::string image_file(Scene& scene, std::uint32_t index) {
  try {
    const Json image = scene.document().list("images")[index];
    if (const Json uri = image["uri"]) return scene.resources().open(uri).read();
    return scene.accessors().views().open(image.require("bufferView")).bytes.read();
  } catch (const Error&) {
    return {};
  }
}

bool is_plain_triangle_list(const Json& primitive) {
  constexpr std::uint64_t triangles = 4;
  return primitive["mode"].natural_or(triangles) == triangles &&
         !primitive["extensions"]["KHR_draco_mesh_compression"];
}

}  // namespace

Rgba MaterialSampler::Channel::at(std::size_t vertex) const {
  Rgba value(1);
  if ((vertex + 1) * width > numbers.size()) return value;
  std::copy_n(numbers.data() + vertex * width, width, &value.x);
  return value;
}

MaterialSampler::MaterialSampler(Scene& scene, const DrawList& list)
    : scene_(scene), primitives_(scene.document().list("meshes").size()) {
  std::map<std::uint32_t, const DrawItem*> by_mesh;
  for (const DrawItem& item : list.items) {
    if (!by_mesh.try_emplace(scene[item.node].mesh, &item).second) continue;
    for (const auto& [first_face, material, is_double_sided] : item.mesh->primitives) {
      if (!materials_.contains(material)) {
        materials_[material] = read_material(scene.document(), material);
      }
    }
  }
  read_textures(scene);
  for (const auto& [mesh, item] : by_mesh) primitives_[mesh] = read_primitives(*item, scene);
}

void MaterialSampler::read_textures(Scene& scene) {
  std::vector<std::pair<std::optional<Texture>*, std::string>> files;
  std::uint64_t pixels = 0;
  for (const auto& [index, material] : materials_) {
    if (material.image == none || textures_.contains(material.image)) continue;
    if (pixels > most_decoded_pixels) break;
    std::string file = image_file(scene, material.image);
    pixels += std::max<std::uint64_t>(count_pixels(file), file.size());
    files.emplace_back(&textures_[material.image], std::move(file));
  }
  parallel_for(files.size(), 1,
               [&](std::size_t i) { *files[i].first = Texture::decode(files[i].second); });
}

std::vector<MaterialSampler::PrimitiveMaterial> MaterialSampler::read_primitives(
    const DrawItem& item, Scene& scene) const {
  std::vector<PrimitiveMaterial> all;
  const Json mesh = scene.document().list("meshes")[scene[item.node].mesh];
  for (const Json& primitive : mesh["primitives"].elements()) {
    if (!primitive["attributes"]["POSITION"]) continue;  // A `Mesh` leaves it out.
    PrimitiveMaterial shading{&materials_.at(item.mesh->primitives[all.size()].material)};
    const auto texture = textures_.find(shading.material->image);
    if (texture != textures_.end() && texture->second) shading.texture = &*texture->second;
    try {
      if (is_plain_triangle_list(primitive)) read_vertices(primitive, scene.accessors(), shading);
    } catch (const Error&) {
      shading = {shading.material, shading.texture};
    }
    all.push_back(std::move(shading));
  }
  return all;
}

void MaterialSampler::read_vertices(const Json& primitive, Accessors& accessors,
                                    PrimitiveMaterial& shading) {
  const Json attributes = primitive["attributes"];
  const Json uvs = attributes[fmt::format("TEXCOORD_{}", shading.material->uv_set)];
  if (uvs && shading.texture != nullptr) shading.uvs = {accessors.floats(uvs, 2), 2};
  if (const Json colors = attributes["COLOR_0"]) {
    const std::size_t width = accessors.find(colors).require("type").string() == "VEC3" ? 3 : 4;
    shading.colors = {accessors.floats(colors, width), width};
  }
  if (shading.uvs.width == 0 && shading.colors.width == 0) return;
  if (const Json indices = primitive["indices"]) {
    shading.corners = accessors.indices(indices);
  } else {
    shading.corners.resize(accessors.floats(attributes["POSITION"], 3).size() / 3);
    std::iota(shading.corners.begin(), shading.corners.end(), 0);
  }
}

MaterialSample MaterialSampler::at(const Hit& hit) const {
  const std::vector<Mesh::Primitive>& primitives = hit.item->mesh->primitives;
  const auto primitive = std::prev(
      std::ranges::upper_bound(primitives, hit.facet.face, {}, &Mesh::Primitive::first_face));
  const PrimitiveMaterial& shading =
      primitives_[scene_[hit.item->node].mesh]
                 [static_cast<std::size_t>(primitive - primitives.begin())];
  const auto blend = [&](const Channel& channel) {
    const std::uint32_t* corners = &shading.corners[3 * (hit.facet.face - primitive->first_face)];
    return channel.at(corners[0]) * hit.weights.x + channel.at(corners[1]) * hit.weights.y +
           channel.at(corners[2]) * hit.weights.z;
  };

  const Material& material = *shading.material;
  Rgba color = material.color;
  if (shading.colors.width > 0) color *= clamp(blend(shading.colors), 0.0, 1.0);
  if (shading.uvs.width > 0) {
    color *= shading.texture->at(material.uv_transform * Vec3(glm::dvec2(blend(shading.uvs)), 1));
  } else if (shading.texture != nullptr) {
    color *= Rgba(Color(shading.texture->average()), 1);
  } else if (material.is_textured) {
    color *= unknown_texture;
  }
  return {color, material.opacity(color.a), &material};
}

}  // namespace gltfaim::picture
