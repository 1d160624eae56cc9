#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>

#include "core/log.hpp"
#include "gltf/container.hpp"
#include "gltf/index.hpp"

namespace gltfaim {

/// A scene file's JSON, checked and indexed. Binary data is not touched.
class Document {
 public:
  /// `name` stands for the file in messages.
  Document(const Blob& file, std::string name, Log& log);

  [[nodiscard]] const std::string& name() const { return source_.name; }
  [[nodiscard]] const Container& container() const { return container_; }
  /// All of the JSON, without a GLB's padding.
  [[nodiscard]] std::string_view text() const { return source_.text; }

  [[nodiscard]] Json root() const;
  /// A member of the root, found without a search.
  [[nodiscard]] Json operator[](std::string_view key) const;
  /// The elements of a member of the root, such as "accessors".
  [[nodiscard]] std::span<const Json> list(std::string_view key) const;
  /// The element of such a list that `reference` names.
  [[nodiscard]] Json follow(const Json& reference, std::string_view key,
                            std::string_view noun) const;

  [[nodiscard]] std::span<const Node> nodes() const { return index_.nodes; }
  [[nodiscard]] Json json_of(NodeId id) const;
  [[nodiscard]] std::span<const Json> lights() const { return lights_; }

 private:
  void read_text();
  void check_version() const;
  void check_references() const;

  Container container_;
  std::unique_ptr<char[]> storage_;
  JsonText source_;
  Index index_;
  std::vector<Json> lights_;
  mutable std::mutex lists_mutex_;
  mutable std::map<std::string, std::vector<Json>, std::less<>> lists_;
};

}  // namespace gltfaim
