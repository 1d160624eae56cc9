#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/function_ref.hpp"
#include "gltfaim/diagnostic.hpp"

namespace gltfaim {

/// A JSON text that has been found valid, and the name of its file.
struct JsonText {
  std::string name;
  std::string_view text;
};

struct Damage;

/// A value in a `JsonText` is just its span, which is read when asked. A missing member is an
/// absent value. Like `null`, it has no members or elements. A value of the wrong type is an
/// `Error` with its pointer.
class Json {
 public:
  struct Member;

  Json() = default;
  Json(const JsonText& source, std::string_view span) : source_(&source), span_(span) {}

  explicit operator bool() const { return source_ != nullptr; }
  [[nodiscard]] std::string_view raw() const { return span_; }
  [[nodiscard]] bool is_object() const { return span_.starts_with('{'); }
  [[nodiscard]] bool is_array() const { return span_.starts_with('['); }
  [[nodiscard]] bool is_string() const { return span_.starts_with('"'); }
  [[nodiscard]] bool is_null() const { return span_ == "null"; }

  /// Of a repeated key, the last counts, as in JavaScript.
  [[nodiscard]] Json operator[](std::string_view key) const;
  /// Finds a member as `[]` does, but takes a value that is no object as one that lacks it.
  [[nodiscard]] Json find(std::string_view key) const {
    return is_object() ? (*this)[key] : Json();
  }
  [[nodiscard]] Json require(std::string_view key) const;
  [[nodiscard]] std::vector<Member> members() const;
  [[nodiscard]] std::vector<Json> elements() const;

  [[nodiscard]] std::string string() const;
  /// Tells whether the value is this very string.
  [[nodiscard]] bool spells(std::string_view text) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  /// Reads a whole number from 0 to `most`. "3.0" is one.
  [[nodiscard]] std::uint64_t natural(std::uint64_t most = 1ULL << 48U) const;
  [[nodiscard]] std::uint64_t natural_or(std::uint64_t fallback) const;
  /// Reads an index into a list of `count` things, each called a `noun`.
  [[nodiscard]] std::uint32_t index(std::size_t count, std::string_view noun) const;

  /// Returns "scene.gltf:/nodes/3/scale". It searches the text, so call it only to report.
  [[nodiscard]] std::string where() const;
  [[noreturn]] void fail(std::string message, std::string hint = {}) const;

  /// Hands this value to `read`, and returns what it failed on, without the search for its place.
  /// No `Json` that `read` derives from its argument may outlive the call.
  [[nodiscard]] std::optional<Damage> try_read(FunctionRef<void(const Json&)> read) const;

 private:
  template <class Visit>
  void for_each_member(const Visit& visit) const;

  const JsonText* source_ = nullptr;
  std::string_view span_;
};

struct Json::Member {
  Json key;
  Json value;

  /// Returns the text from the key's opening quote to the value's end.
  [[nodiscard]] std::string_view raw() const { return {key.raw().begin(), value.raw().end()}; }
};

/// A value that cannot be read. It becomes an error only if a rule turns out to need it.
struct Damage {
  Json place;
  std::string message;
  std::string hint{};

  [[nodiscard]] Diagnostic describe() const {
    return {.where = place.where(), .message = message, .hint = hint};
  }
  [[noreturn]] void fail() const { place.fail(message, hint); }
};

/// Spells `text` as a JSON string. Broken UTF-8 becomes replacement characters.
[[nodiscard]] std::string json_quoted(std::string_view text);
/// Returns the shortest text that reads back as `value`, or "null" if that is not finite.
[[nodiscard]] std::string json_number(double value);

}  // namespace gltfaim
