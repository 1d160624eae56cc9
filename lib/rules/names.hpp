#pragma once

#include <map>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace gltfaim {

/// Finds nodes by their names. A few questions are answered by looking at every node; an index is
/// built only once more come, so that neither one rule nor 100,000 pay for the other.
class NameIndex {
 public:
  explicit NameIndex(const Scene& scene) : scene_(scene) {}

  /// Returns the nodes in tree order. The list lasts as long as the index.
  [[nodiscard]] Nodes named(std::string_view name);

  // These give at least the nodes asked for, in any order.
  [[nodiscard]] Nodes starting_with(std::string_view prefix);
  [[nodiscard]] Nodes ending_with(std::string_view suffix);
  /// The case of ASCII letters does not count, and a node may be listed more than once.
  [[nodiscard]] Nodes containing(std::string_view text);

  /// Counts a question, and tells whether `containing` now has an index to answer it with.
  [[nodiscard]] bool can_search_within();
  [[nodiscard]] std::size_t size() const { return scene_.size(); }

 private:
  void build_hash_table();
  void build_suffix_array();
  [[nodiscard]] std::size_t bucket_of(std::string_view name) const;

  const Scene& scene_;
  int lookups_ = 0;
  int searches_ = 0;
  int infix_searches_ = 0;
  std::vector<NodeId> buckets_;
  std::vector<NodeId> next_in_bucket_;
  std::map<std::string_view, std::vector<NodeId>> namesakes_;
  std::vector<NodeId> by_start_;
  std::vector<NodeId> by_end_;
  // These list each suffix of each name, in the order of their text.
  std::string folded_names_;
  std::vector<std::uint32_t> suffix_starts_;
  std::vector<NodeId> suffix_owners_;
};

}  // namespace gltfaim
