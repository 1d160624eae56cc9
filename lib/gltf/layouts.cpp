#include "gltf/layouts.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>

#include "core/text.hpp"
#include "gltf/tinygltf.hpp"

namespace gltfaim {
namespace {

/// Respells an object with only the members that describe a layout. Left to itself, tinygltf
/// would refuse "3.0", skip an offset of the wrong type, and cut a large one to 32 bits.
std::string reduced(const Json& object, bool is_nested = false) {
  constexpr std::array<std::string_view, 4> small{"buffer", "bufferView", "byteStride",
                                                  "componentType"};
  constexpr std::array<std::string_view, 3> sizes{"byteLength", "byteOffset", "count"};
  std::string text;
  for (const auto& [quoted_key, value] : object.members()) {
    const std::string key = quoted_key.string();
    const bool is_size = std::ranges::count(sizes, key) > 0;
    std::string spelled;
    if (is_size && !is_nested) {
      spelled = std::to_string(value.natural());
    } else if (is_size || std::ranges::count(small, key) > 0) {
      spelled = std::to_string(value.natural(std::numeric_limits<int>::max()));
    } else if (key == "sparse" || key == "indices" || key == "values") {
      spelled = reduced(value, true);
    } else if (key == "type") {
      spelled = json_quoted(value.string());
    } else if (key == "normalized") {
      spelled = value.boolean() ? "true" : "false";
    } else {
      continue;
    }
    text += fmt::format(R"({}"{}":{})", text.empty() ? "" : ",", key, spelled);
  }
  return '{' + text + '}';
}

tinygltf::Model load_alone(const Json& object, std::string_view list) {
  const std::string text =
      fmt::format(R"({{"asset":{{"version":"2.0"}},"{}":[{}]}})", list, reduced(object));
  tinygltf::Model model;
  std::string errors;
  std::string warnings;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, &warnings, text.data(),
                                                static_cast<unsigned>(text.size()), "")) {
    object.fail(std::string(trim(split(errors, '\n').front())));
  }
  return model;
}

Storage storage_of(const Json& owner, std::uint64_t offset, int component, bool normalized) {
  if (component < TINYGLTF_COMPONENT_TYPE_BYTE || component > TINYGLTF_COMPONENT_TYPE_FLOAT ||
      component == TINYGLTF_COMPONENT_TYPE_INT) {
    owner.fail(fmt::format("{} is not a componentType of glTF", component));
  }
  const int bytes = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(component));
  return {offset, static_cast<Component>(component), static_cast<std::uint64_t>(bytes), normalized};
}

}  // namespace

ViewLayout load_view_layout(const Json& view) {
  const tinygltf::BufferView typed = load_alone(view, "bufferViews").bufferViews.at(0);
  return {typed.byteOffset, typed.byteLength, typed.byteStride};
}

AccessorLayout load_accessor_layout(const Json& accessor) {
  const tinygltf::Accessor typed = load_alone(accessor, "accessors").accessors.at(0);
  const int width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(typed.type));
  AccessorLayout layout{
      .count = typed.count,
      .width = static_cast<std::uint64_t>(width),
      .storage = storage_of(accessor, typed.byteOffset, typed.componentType, typed.normalized)};
  if (!typed.sparse.isSparse) return layout;

  const auto& [count, is_sparse, indices, values] = typed.sparse;
  layout.sparse = {.count = static_cast<std::uint64_t>(count),
                   .indices = storage_of(accessor, static_cast<std::uint64_t>(indices.byteOffset),
                                         indices.componentType, false),
                   .values = layout.storage};
  layout.sparse->values.offset = static_cast<std::uint64_t>(values.byteOffset);
  return layout;
}

}  // namespace gltfaim
