#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "core/log.hpp"
#include "gltf/container.hpp"
#include "gltf/index.hpp"

namespace gltfaim {

/// The file does not have this node, and gets it only if it turns or moves.
struct AddedRoot {
  NodeId node = none;
  Json list{};  ///< It takes the place of its children in this list of a scene's roots.
  std::vector<NodeId> children{};
  std::vector<NodeId> other_roots{};
};

/// A document is a scene file's JSON, checked and indexed. It touches no binary data.
/// A damaged node is logged as a warning, and loads with defaults for what cannot be read.
class Document {
 public:
  /// `name` stands for the file in messages.
  Document(const Blob& file, std::string name, Log& log);

  [[nodiscard]] const std::string& name() const { return source_.name; }
  [[nodiscard]] const Container& container() const { return container_; }
  /// Returns all of the JSON, without a GLB's padding.
  [[nodiscard]] std::string_view text() const { return source_.text; }

  [[nodiscard]] Json root() const;
  /// `span` must be the text of one value.
  [[nodiscard]] Json value_at(std::string_view span) const { return {source_, span}; }
  /// Finds a member of the root without a search.
  [[nodiscard]] Json operator[](std::string_view key) const;
  /// Returns the elements of a member of the root, such as "accessors", if it is an array.
  [[nodiscard]] std::span<const Json> list(std::string_view key) const;
  /// Returns the element of such a list that `reference` names.
  [[nodiscard]] Json follow(const Json& reference, std::string_view key,
                            std::string_view noun) const;

  [[nodiscard]] std::span<const Node> nodes() const { return index_.nodes; }
  /// The added root has none.
  [[nodiscard]] Json json_of(NodeId id) const;
  [[nodiscard]] std::span<const Json> lights() const { return lights_; }

  /// Returns the fault of a node that `is_damaged`.
  [[nodiscard]] const Damage& damage_of(NodeId id) const { return index_.damage.at(id); }
  /// Returns the child that a node shares with another parent. It must have one.
  [[nodiscard]] NodeId shared_child_of(NodeId id) const { return index_.shared_children.at(id); }

  /// Appends a node to the table. `name` must outlive the document.
  NodeId add_root(std::string_view name, AddedRoot root);
  [[nodiscard]] const AddedRoot& added_root() const { return added_root_; }
  /// Changes the table alone.
  void set_parent(NodeId node, NodeId parent) { index_.nodes[node].parent = parent; }

 private:
  void read_text();
  void check_version() const;
  void check_references();
  void find_audio_cones();
  void warn_of_damage(Log& log) const;

  Container container_;
  std::unique_ptr<char[]> storage_;
  JsonText source_;
  Index index_;
  AddedRoot added_root_;
  std::vector<Json> lights_;
  mutable std::mutex lists_mutex_;
  mutable std::map<std::string, std::vector<Json>, std::less<>> lists_;
};

}  // namespace gltfaim
