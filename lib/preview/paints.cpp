#include "preview/paints.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "core/error.hpp"
#include "core/parallel.hpp"

namespace gltfaim::picture {
namespace {

// A few seconds of decoding. Further materials go without their textures.
constexpr std::uint64_t most_decoded_pixels = 300'000'000;
constexpr Rgba unknown_texture{0.4, 0.4, 0.4, 1};

/// Empty if it cannot be read.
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

Rgba Paints::Channel::at(std::size_t vertex) const {
  Rgba value(1);
  if ((vertex + 1) * width > numbers.size()) return value;
  std::copy_n(numbers.data() + vertex * width, width, &value.x);
  return value;
}

Paints::Paints(Scene& scene, const Stage& stage)
    : scene_(scene), coats_(scene.document().list("meshes").size()) {
  std::map<std::uint32_t, const Piece*> by_mesh;
  for (const Piece& piece : stage.pieces) {
    if (!by_mesh.try_emplace(scene[piece.node].mesh, &piece).second) continue;
    for (const auto& [first_face, material] : piece.mesh->primitives) {
      if (!materials_.contains(material)) {
        materials_[material] = read_material(scene.document(), material);
      }
    }
  }
  read_textures(scene);
  for (const auto& [mesh, piece] : by_mesh) coats_[mesh] = read_coats(*piece, scene);
}

void Paints::read_textures(Scene& scene) {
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

std::vector<Paints::Coat> Paints::read_coats(const Piece& piece, Scene& scene) const {
  std::vector<Coat> coats;
  const Json mesh = scene.document().list("meshes")[scene[piece.node].mesh];
  for (const Json& primitive : mesh["primitives"].elements()) {
    if (!primitive["attributes"]["POSITION"]) continue;  // A `Mesh` leaves it out.
    Coat coat{&materials_.at(piece.mesh->primitives[coats.size()].material)};
    const auto texture = textures_.find(coat.material->image);
    if (texture != textures_.end() && texture->second) coat.texture = &*texture->second;
    try {
      if (is_plain_triangle_list(primitive)) read_vertices(primitive, scene.accessors(), coat);
    } catch (const Error&) {
      coat = {coat.material, coat.texture};
    }
    coats.push_back(std::move(coat));
  }
  return coats;
}

void Paints::read_vertices(const Json& primitive, Accessors& accessors, Coat& coat) {
  const Json attributes = primitive["attributes"];
  const Json uvs = attributes[fmt::format("TEXCOORD_{}", coat.material->uv_set)];
  if (uvs && coat.texture != nullptr) coat.uvs = {accessors.floats(uvs, 2), 2};
  if (const Json colors = attributes["COLOR_0"]) {
    const std::size_t width = accessors.find(colors).require("type").string() == "VEC3" ? 3 : 4;
    coat.colors = {accessors.floats(colors, width), width};
  }
  if (coat.uvs.width == 0 && coat.colors.width == 0) return;
  if (const Json indices = primitive["indices"]) {
    coat.corners = accessors.indices(indices);
  } else {
    coat.corners.resize(accessors.floats(attributes["POSITION"], 3).size() / 3);
    std::iota(coat.corners.begin(), coat.corners.end(), 0);
  }
}

Paint Paints::at(const Hit& hit) const {
  const std::vector<Mesh::Primitive>& primitives = hit.piece->mesh->primitives;
  const auto primitive = std::prev(
      std::ranges::upper_bound(primitives, hit.facet.face, {}, &Mesh::Primitive::first_face));
  const Coat& coat = coats_[scene_[hit.piece->node].mesh]
                           [static_cast<std::size_t>(primitive - primitives.begin())];
  const auto blend = [&](const Channel& channel) {
    const std::uint32_t* corners = &coat.corners[3 * (hit.facet.face - primitive->first_face)];
    return channel.at(corners[0]) * hit.weights.x + channel.at(corners[1]) * hit.weights.y +
           channel.at(corners[2]) * hit.weights.z;
  };

  const Material& material = *coat.material;
  Rgba color = material.color;
  if (coat.colors.width > 0) color *= clamp(blend(coat.colors), 0.0, 1.0);
  if (coat.uvs.width > 0) {
    color *= coat.texture->at(material.uv_transform * Vec3(glm::dvec2(blend(coat.uvs)), 1));
  } else if (coat.texture != nullptr) {
    color *= Rgba(Color(coat.texture->average()), 1);
  } else if (material.is_textured) {
    color *= unknown_texture;
  }
  return {color, material.opacity(color.a), &material};
}

}  // namespace gltfaim::picture
