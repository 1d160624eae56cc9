#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "scene/scene.hpp"

namespace gltfaim {

/// Returns the value under `key` in a node's extras, which is absent if there is none. A key with
/// dots is tried whole, and then as a way into nested objects.
[[nodiscard]] Json find_extra(const Scene& scene, NodeId node, std::string_view key);

/// Returns the value under `key` if it is a list of three numbers.
[[nodiscard]] std::optional<Vec3> find_extra_vector(const Scene& scene, NodeId node,
                                                    std::string_view key);

/// Finds nodes by their extras, reading the scene once for each key.
class ExtrasIndex {
 public:
  explicit ExtrasIndex(const Scene& scene) : scene_(scene) {}

  /// Returns the nodes whose value is `typed`, as text or as a number, or is a list that holds it.
  /// `true` also finds 1, and `false` 0, which is how Blender exports them.
  [[nodiscard]] Nodes find(const std::string& key, const std::string& typed);
  [[nodiscard]] Nodes having(const std::string& key) { return table_for(key)["any"]; }

 private:
  using Table = std::unordered_map<std::string, std::vector<NodeId>>;

  [[nodiscard]] Table& table_for(const std::string& key);

  const Scene& scene_;
  std::map<std::string, Table> tables_;
};

}  // namespace gltfaim
