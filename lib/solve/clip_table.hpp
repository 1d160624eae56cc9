#pragma once

#include <unordered_map>

#include "constraint/constraint.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// The clips of the output, and the rules that are solved in each. Those of the file come first,
/// at their own indices.
class ClipTable {
 public:
  using Index = std::uint32_t;

  struct Entry {
    std::string name;
    bool is_in_file = false;
    Index original = none;  ///< If it is set, `into` makes this clip as a copy of that one.
  };

  /// Logs an error for each `bake` that names no clip, and each `into` whose name is taken.
  ClipTable(const Plan& plan, Scene& scene, Log& log);

  /// If no rule needs a clip, the table stays empty until this is called.
  void read_file_clips();

  [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
  /// Returns the clips in which a rule is solved, in ascending order.
  [[nodiscard]] std::span<const Index> clips_of(const Constraint& constraint) const;
  [[nodiscard]] bool solves(const Constraint& constraint, Index clip) const;
  /// Returns the clips of this name. "#2" also names the file's clip of that index.
  [[nodiscard]] std::vector<Index> named(std::string_view typed) const;

 private:
  Index add(const std::string& name);
  [[nodiscard]] std::vector<Index> matching(const Bake::Name& name,
                                            FunctionRef<bool(Index)> is_candidate) const;
  [[nodiscard]] std::vector<Index> chosen(const Task& task, FunctionRef<bool(Index)> is_candidate);
  void add_copies(const Task& task);
  void refuse_copies_of_copies(const Task& task);
  void add_in_place(const Task& task);

  Scene& scene_;
  Log& log_;
  std::vector<Entry> entries_;
  std::unordered_multimap<std::string, Index> by_name_;
  std::unordered_multimap<Index, Index> copies_;  // The key is the original.
  std::size_t original_count_ = 0;                // The entries after these are new copies.
  std::unordered_map<const Constraint*, std::vector<Index>> solved_in_;
};

}  // namespace gltfaim
