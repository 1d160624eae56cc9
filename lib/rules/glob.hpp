#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/function_ref.hpp"

namespace gltfaim {

using Captures = std::vector<std::string_view>;

/// Returns `text` as a piece of a pattern in which `*`, `?` and `/` are plain characters. They are
/// marked with a byte that UTF-8 never has, so no text that a user types needs escaping.
[[nodiscard]] std::string escaped(std::string_view text);
[[nodiscard]] std::string unescaped(std::string_view pattern);
/// Says whether the pattern has an unescaped one of `marks`.
[[nodiscard]] bool has_any_of(std::string_view pattern, std::string_view marks);

/// `*` is any text and `?` any one character. It never backtracks over a `*`.
class Glob {
 public:
  explicit Glob(std::string_view pattern);

  /// Appends what each wildcard took to `captures`. An earlier `*` takes all that it can.
  [[nodiscard]] bool matches(std::string_view text, Captures* captures = nullptr) const;

  /// Every match starts and ends with these.
  [[nodiscard]] std::string_view prefix() const { return runs_.front().front(); }
  [[nodiscard]] std::string_view suffix() const { return runs_.back().back(); }
  /// Returns the pieces of text that every match holds, in order.
  [[nodiscard]] std::vector<std::string_view> literals() const;

 private:
  // These are the runs between the stars, each as the literals between its question marks.
  std::vector<std::vector<std::string>> runs_{{""}};
};

/// Globs joined by `/`, matched against the end of a path. A leading `/` starts at a root, and a
/// step `**` stands for any number of steps.
class PathGlob {
 public:
  /// Items that have a name and a parent. A root's parent is `no_item`.
  struct Tree {
    FunctionRef<std::string_view(std::uint32_t)> name_of;
    FunctionRef<std::uint32_t(std::uint32_t)> parent_of;
  };
  static constexpr std::uint32_t no_item = 0xFFFF'FFFF;

  explicit PathGlob(std::string_view pattern);

  /// It remembers ancestors, so that a deep chain is walked once. Keep to one tree.
  [[nodiscard]] bool matches(const Tree& tree, std::uint32_t item, Captures* captures = nullptr);
  [[nodiscard]] const Glob& last_step() const { return groups_.back().steps.back(); }

 private:
  struct Group {
    std::vector<Glob> steps;
    std::unordered_map<std::uint32_t, std::uint32_t> nearest_ends;
  };

  [[nodiscard]] bool ends_at(const Tree& tree, std::size_t group, std::uint32_t item,
                             Captures* captures);
  [[nodiscard]] std::uint32_t nearest_end(const Tree& tree, std::size_t group, std::uint32_t item);

  bool starts_at_root_;
  std::vector<Group> groups_{1};  // The pattern is split at each `**`.
};

}  // namespace gltfaim
