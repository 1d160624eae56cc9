#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/content.hpp"
#include "gltf/json.hpp"

namespace gltfaim {

/// How a JSON text is laid out, so that additions can look like the rest.
class Style {
 public:
  explicit Style(std::string_view text);

  /// Lays out JSON that has no white space. `line_start` is the line break and indentation at the
  /// place where it goes; if that has no line break, neither has the result.
  [[nodiscard]] std::string format(std::string_view compact, std::string_view line_start) const;
  [[nodiscard]] std::string_view colon() const { return colon_; }
  [[nodiscard]] std::string_view space() const { return colon_.ends_with(' ') ? " " : ""; }

 private:
  std::string_view indent_;
  std::string_view colon_ = ":";
  bool numbers_on_own_lines_ = false;
};

/// Changes to a JSON text that leave every other byte as it is. They must not overlap.
/// New values are given as JSON without white space.
class Patch {
 public:
  struct NewMember {
    std::string_view key;
    std::string value;
  };

  explicit Patch(std::string_view text) : text_(text), style_(text) {}

  /// Returns an empty patch of the same text, to be filled on another thread and merged.
  [[nodiscard]] Patch fork() const { return {text_, style_}; }
  void merge(Patch other);

  /// `old` is a part of the text, perhaps an empty one.
  void splice(std::string_view old, std::string_view replacement);
  void replace(const Json& value, std::string_view compact);
  /// Adds the member if it is missing.
  void set(const Json& object, std::string_view key, std::string compact);
  void add_members(const Json& object, std::span<const NewMember> members);
  /// Puts `members` where the member `key` stands.
  void swap_member(const Json& object, std::string_view key, std::span<const NewMember> members);
  /// Appends to the array `key` of `object`, which is given so that it need not be searched for.
  void append(const Json& object, std::string_view key, const Json& array,
              std::span<const std::string> elements);

  /// Returns the patched text, which refers to the original.
  [[nodiscard]] Content result() &&;

 private:
  struct Splice {
    std::uint32_t offset;
    std::uint32_t old_size;
    std::uint32_t arena;
    std::uint32_t new_size;
    std::size_t new_offset;
  };

  Patch(std::string_view text, const Style& style) : text_(text), style_(style) {}
  [[nodiscard]] std::string_view gap_before(const char* at) const;
  [[nodiscard]] std::string_view gap_within(const Json& container) const;
  [[nodiscard]] std::string spell(std::span<const NewMember> members, std::string_view gap) const;
  void insert_last(const Json& container, std::string_view gap, const std::string& items);

  std::string_view text_;
  Style style_;
  std::vector<Splice> splices_;
  std::vector<std::string> arenas_{""};  // The replacements: our own, then those of merged patches.
  std::unordered_set<const char*> filled_;  // The empty containers that have been given an item.
};

/// Returns "[a,b]".
[[nodiscard]] std::string json_array(std::span<const std::string> elements);

}  // namespace gltfaim
