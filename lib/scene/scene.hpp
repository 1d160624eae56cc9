#pragma once

#include <array>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gltf/clips.hpp"
#include "gltf/model_root.hpp"
#include "gltf/vrm.hpp"
#include "scene/hierarchy.hpp"

namespace gltfaim {

class Skeletons;

/// The kinds are in the order in which they describe a node best. A node may be of several.
enum class Kind { camera, spot, directional, light, point, mesh, joint, empty };
inline constexpr std::array<std::string_view, 8> kind_names{
    "camera", "spot", "directional", "light", "point", "mesh", "joint", "empty"};

/// A scene is loaded as its file has it. What is not in the node table is read on first use, so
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

  /// Puts the default scene under one node, which is appended unless an earlier run has left one.
  /// Call it once, before anything else is read of the scene.
  void gather_model();
  /// Its node is `none` until `gather_model` is called.
  [[nodiscard]] const ModelRoot& model_root() const { return model_root_; }

  [[nodiscard]] Accessors& accessors() { return accessors_; }
  [[nodiscard]] std::span<const Clip> clips();
  /// A skin whose list of joints is damaged has none here.
  [[nodiscard]] Nodes joints(std::uint32_t skin);
  [[nodiscard]] Skeletons& skeletons();
  /// Returns null for a file that is no VRM.
  [[nodiscard]] const Vrm* vrm();
  [[nodiscard]] bool is(NodeId node, Kind kind);
  [[nodiscard]] Kind kind_of(NodeId node);

  /// Poses call this for each node whose transform they read. While a `DamageGuard` lives, a
  /// damaged node is an `Error`.
  void require_sound(NodeId node) const {
    if ((*this)[node].is_damaged && guard_log_ != nullptr) document_.damage_of(node).fail();
  }
  /// Does the same for a node whose mesh and children are read too.
  void require_sound_contents(NodeId node) const;
  /// Warns of vertices that a mesh has lost, if a `DamageGuard` lives.
  void warn_of_skipped_vertices(std::uint32_t mesh, std::size_t count);

  /// Returns the camera, light or audio cone inside an exporter's wrapper node, or else `none`.
  [[nodiscard]] NodeId wrapped_by(NodeId node) const;

  /// Names a node for messages, as "'Lamp'", or "node 7" if it has no name.
  [[nodiscard]] std::string label(NodeId node) const;
  /// Names a node for messages, as "Left/Lamp (node 7)".
  [[nodiscard]] std::string path_label(NodeId node) const;

 private:
  friend class DamageGuard;

  Document document_;
  Resources resources_;
  Hierarchy hierarchy_;
  Accessors accessors_;
  ModelRoot model_root_;
  std::optional<std::vector<Clip>> clips_;
  std::map<std::uint32_t, std::vector<NodeId>> joints_;
  std::vector<bool> is_joint_;
  std::unique_ptr<Skeletons> skeletons_;
  std::optional<std::optional<Vrm>> vrm_;
  Log* guard_log_ = nullptr;
  std::set<std::uint32_t> warned_meshes_;
};

/// While this lives, rules are being solved, and damage that is read gets reported. At other times
/// defaults stand in for it, so that a damaged scene can be listed and drawn.
class DamageGuard {
 public:
  DamageGuard(Scene& scene, Log& log)
      : scene_(scene), outer_log_(std::exchange(scene.guard_log_, &log)) {}
  DamageGuard(const DamageGuard&) = delete;
  DamageGuard& operator=(const DamageGuard&) = delete;
  ~DamageGuard() { scene_.guard_log_ = outer_log_; }

 private:
  Scene& scene_;
  Log* outer_log_;
};

}  // namespace gltfaim
