#include "gltf/model_root.hpp"

#include <algorithm>

#include "gltf/vrm.hpp"

namespace gltfaim {
namespace {

constexpr std::string_view model_root_name = "gltfaim_root";

/// Returns the index of the scene that viewers show, of which the file must have some.
std::size_t default_scene(const Document& document) {
  const Json choice = document["scene"];
  return choice ? choice.index(document.list("scenes").size(), "scene") : 0;
}

std::vector<NodeId> listed_roots(const Document& document, const Json& scene) {
  std::vector<NodeId> roots;
  for (const Json& root : scene["nodes"].elements()) {
    roots.push_back(root.index(document.nodes().size(), "node"));
  }
  return roots;
}

std::string_view obstacle_to_new_root(const Document& document) {
  if (read_vrm(document)) return "the file is a VRM, which must stand and face as its format says";
  if (has_single_root(document)) return "the root of a GODOT_single_root file may not be replaced";
  const std::span<const Json> scenes = document.list("scenes");
  if (scenes.empty()) return "the file has no default scene";

  const std::size_t shown = default_scene(document);
  std::vector<NodeId> roots = listed_roots(document, scenes[shown]);
  if (roots.empty()) return "the default scene is empty";
  std::ranges::sort(roots);
  const auto has_parent = [&](NodeId node) { return document.nodes()[node].parent != none; };
  if (std::ranges::any_of(roots, has_parent) || std::ranges::adjacent_find(roots) != roots.end()) {
    return "the default scene lists a node twice, or one that has a parent";
  }
  const auto is_ours = [&](NodeId node) { return std::ranges::binary_search(roots, node); };
  for (std::size_t other = 0; other < scenes.size(); ++other) {
    if (other != shown && std::ranges::any_of(listed_roots(document, scenes[other]), is_ours))
      return "another scene shares a root with the default scene";
  }
  return {};
}

}  // namespace

ModelRoot add_model_root(Document& document, FunctionRef<bool(NodeId)> carries_nothing) {
  if (const std::string_view obstacle = obstacle_to_new_root(document); !obstacle.empty()) {
    return {document.add_root(model_root_name, {}), obstacle};
  }
  const Json scene = document.list("scenes")[default_scene(document)];
  const std::vector<NodeId> roots = listed_roots(document, scene);
  AddedRoot added{.list = scene["nodes"]};
  for (const NodeId id : roots) {
    const Node& node = document.nodes()[id];
    const bool stays = node.skin != none && !node.has_camera_or_light() && carries_nothing(id);
    (stays ? added.other_roots : added.children).push_back(id);
  }
  if (added.children.empty()) {
    return {document.add_root(model_root_name, {}),
            "the default scene has only skinned meshes, and not their joints"};
  }

  NodeId root = added.children[0];
  const Node& first = document.nodes()[root];
  if (added.children.size() > 1 || first.name != model_root_name || first.mesh != none) {
    root = document.add_root(model_root_name, std::move(added));
  }
  for (const NodeId id : roots) {
    if (id != root) document.set_parent(id, root);
  }
  return {root};
}

bool has_single_root(const Document& document) {
  return std::ranges::any_of(document.list("extensionsUsed"),
                             [](const Json& name) { return name.spells("GODOT_single_root"); });
}

}  // namespace gltfaim
