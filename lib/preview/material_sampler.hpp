#pragma once

#include <map>
#include <vector>

#include "preview/material.hpp"
#include "preview/ray_caster.hpp"

namespace gltfaim::picture {

/// A surface at one point, before light falls on it.
struct MaterialSample {
  Color color;  ///< It is in linear light.
  double opacity;
  const Material* material;
};

/// Gives the colours of a list's meshes, from their materials, textures and vertex colours. What
/// cannot be read is done without. Lookups are thread-safe.
class MaterialSampler {
 public:
  MaterialSampler(Scene& scene, const DrawList& list);

  /// The hit may be on that list, or on the other side's.
  [[nodiscard]] MaterialSample at(const Hit& hit) const;

 private:
  /// Holds numbers for each vertex of a primitive, or none if it lacks the attribute.
  struct Channel {
    std::span<const float> numbers{};
    std::size_t width = 0;

    [[nodiscard]] Rgba at(std::size_t vertex) const;
  };

  /// Says what covers one primitive.
  struct PrimitiveMaterial {
    const Material* material = nullptr;
    const Texture* texture = nullptr;
    std::vector<std::uint32_t> corners{};  ///< A face has three, or none if no attribute is read.
    Channel uvs{};
    Channel colors{};
  };

  void read_textures(Scene& scene);
  [[nodiscard]] std::vector<PrimitiveMaterial> read_primitives(const DrawItem& item,
                                                               Scene& scene) const;
  static void read_vertices(const Json& primitive, Accessors& accessors,
                            PrimitiveMaterial& shading);

  const Scene& scene_;
  std::map<std::uint32_t, Material> materials_;
  std::map<std::uint32_t, std::optional<Texture>> textures_;  // By image.
  std::vector<std::vector<PrimitiveMaterial>> primitives_;    // By mesh, then primitive.
};

}  // namespace gltfaim::picture
