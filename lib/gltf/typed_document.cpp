#include "gltf/typed_document.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace gltfaim {

TypedDocument::TypedDocument(const Document& document)
    : document_(document), reduced_(reduce_document(document)) {
  const std::string text = std::exchange(reduced_.text, {});
  if (text.size() > limits::json_bytes)
    throw Error(document.name(), "the scene's JSON is too large");
  std::string errors;
  std::string warnings;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &errors, &warnings, text.data(),
                                                static_cast<unsigned>(text.size()), "")) {
    throw Error(document.name(),
                "cannot read the descriptions of the data: " + std::string(trim(errors)));
  }
}

void TypedDocument::require_sound(const Json& object) const {
  const auto damage = reduced_.damaged_objects.find(object.raw().data());
  if (damage != reduced_.damaged_objects.end()) damage->second.fail();
}

void TypedDocument::require_sound(std::string_view list, std::size_t index) const {
  if (!reduced_.damaged_objects.empty()) require_sound(document_.list(list)[index]);
}

const tinygltf::BufferView& TypedDocument::view(std::size_t index) const {
  require_sound("bufferViews", index);
  return model_.bufferViews.at(index);
}

const tinygltf::Accessor& TypedDocument::accessor(int reference) const {
  if (reference < 0)
    reduced_.damaged_references.at(static_cast<std::size_t>(-2 - reference)).fail();
  const auto index = static_cast<std::size_t>(reference);
  require_sound("accessors", index);
  return model_.accessors.at(index);
}

bool TypedDocument::has_view(const tinygltf::Accessor& accessor) const {
  return std::cmp_less(accessor.bufferView, model_.bufferViews.size() - 1);
}

const tinygltf::Mesh& TypedDocument::mesh(std::size_t index) const {
  require_sound("meshes", index);
  return model_.meshes.at(index);
}

const tinygltf::Skin& TypedDocument::skin(std::size_t index) const {
  require_sound("skins", index);
  return model_.skins.at(index);
}

const tinygltf::AnimationSampler& TypedDocument::sampler(std::size_t clip, std::size_t index,
                                                         const Json& json) const {
  require_sound(json);
  return model_.animations.at(clip).samplers.at(index);
}

bool TypedDocument::is_double_sided(const tinygltf::Primitive& primitive) const {
  return primitive.material != no_reference &&
         model_.materials.at(static_cast<std::size_t>(primitive.material)).doubleSided;
}

}  // namespace gltfaim
