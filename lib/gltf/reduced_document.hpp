#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "gltf/document.hpp"

namespace gltfaim {

/// This is the part of a scene that tinygltf is given: the members of its views, accessors, meshes,
/// materials, skins and samplers that say where data is and how to read it. Every index is kept.
///
/// Given the file itself, tinygltf would copy every buffer, refuse all of it for one bad object or
/// for a count spelled "3.0", and pass over a member of the wrong type without a word.
struct ReducedDocument {
  std::string text;
  /// A placeholder stands in for each of these objects, which are listed by their place in the
  /// text.
  std::unordered_map<const char*, Damage> damaged_objects;
  /// A reference to an accessor that does not exist is spelled as -2 minus its place in this list.
  std::vector<Damage> damaged_references;
};

/// The result has one view more than the scene. Accessors that have none are given that one, since
/// tinygltf refuses indices without a view, and Draco's have none.
[[nodiscard]] ReducedDocument reduce_document(const Document& document);

}  // namespace gltfaim
