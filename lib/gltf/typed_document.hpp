#pragma once

#include "gltf/reduced_document.hpp"
#include "gltf/tinygltf.hpp"

namespace gltfaim {

/// This holds a scene's descriptions of its data in tinygltf's types. Asking for an object that is
/// damaged, or through a reference that is, gives an `Error` with its place in the scene's file.
class TypedDocument {
 public:
  explicit TypedDocument(const Document& document);

  [[nodiscard]] const tinygltf::BufferView& view(std::size_t index) const;
  /// `reference` is an index, or any accessor of a typed object.
  [[nodiscard]] const tinygltf::Accessor& accessor(int reference) const;
  [[nodiscard]] bool has_view(const tinygltf::Accessor& accessor) const;
  [[nodiscard]] const tinygltf::Mesh& mesh(std::size_t index) const;
  [[nodiscard]] const tinygltf::Skin& skin(std::size_t index) const;
  /// `json` is the sampler's own.
  [[nodiscard]] const tinygltf::AnimationSampler& sampler(std::size_t clip, std::size_t index,
                                                          const Json& json) const;
  [[nodiscard]] bool is_double_sided(const tinygltf::Primitive& primitive) const;

 private:
  void require_sound(const Json& object) const;
  void require_sound(std::string_view list, std::size_t index) const;

  const Document& document_;
  ReducedDocument reduced_;
  tinygltf::Model model_;
};

/// tinygltf gives this for a reference that an object does not have.
inline constexpr int no_reference = -1;

}  // namespace gltfaim
