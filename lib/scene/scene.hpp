#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gltf/clips.hpp"
#include "scene/hierarchy.hpp"

namespace gltfaim {

class Skeletons;

/// In the order in which they describe a node best. A node may be of several.
enum class Kind { camera, spot, directional, light, mesh, joint, empty };
inline constexpr std::array<std::string_view, 7> kind_names{
    "camera", "spot", "directional", "light", "mesh", "joint", "empty"};

/// A loaded scene as it is in its file. What is not in the node table is read on first use, so
/// only the `const` members may be called from several threads.
class Scene {
 public:
  Scene(const Blob& file, std::string name, Resources resources, Log& log);
  ~Scene();

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Resources& resources() const { return resources_; }
  [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
  [[nodiscard]] std::size_t size() const { return document_.nodes().size(); }
  [[nodiscard]] const Node& operator[](NodeId node) const { return document_.nodes()[node]; }

  [[nodiscard]] Accessors& accessors() { return accessors_; }
  [[nodiscard]] std::span<const Clip> clips();
  [[nodiscard]] Nodes joints(std::uint32_t skin);
  [[nodiscard]] Skeletons& skeletons();
  [[nodiscard]] bool is(NodeId node, Kind kind);
  [[nodiscard]] Kind kind_of(NodeId node);

  /// The camera or light inside an exporter's wrapper node; `none` for any other node.
  [[nodiscard]] NodeId wrapped_by(NodeId node) const;

  /// For messages: "'Lamp'", or "node 7" if it has no name.
  [[nodiscard]] std::string label(NodeId node) const;
  /// For messages: "Left/Lamp (node 7)".
  [[nodiscard]] std::string path_label(NodeId node) const;

 private:
  Document document_;
  Resources resources_;
  Hierarchy hierarchy_;
  Accessors accessors_;
  std::optional<std::vector<Clip>> clips_;
  std::map<std::uint32_t, std::vector<NodeId>> joints_;
  std::vector<bool> is_joint_;
  std::unique_ptr<Skeletons> skeletons_;
};

}  // namespace gltfaim
