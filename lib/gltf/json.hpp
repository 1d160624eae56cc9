#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gltfaim {

/// A JSON text that has been found valid, and the name of its file.
struct JsonText {
  std::string name;
  std::string_view text;
};

/// A value in a `JsonText`: just its span, read when asked. A missing member is an absent value,
/// which has no members or elements. A value of the wrong type is an `Error` with its pointer.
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

  /// Of a repeated key, the last counts, as in JavaScript.
  [[nodiscard]] Json operator[](std::string_view key) const;
  [[nodiscard]] Json require(std::string_view key) const;
  [[nodiscard]] std::vector<Member> members() const;
  [[nodiscard]] std::vector<Json> elements() const;

  [[nodiscard]] std::string string() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  /// A whole number from 0 to `most`; "3.0" is one.
  [[nodiscard]] std::uint64_t natural(std::uint64_t most = 1ULL << 48U) const;
  [[nodiscard]] std::uint64_t natural_or(std::uint64_t fallback) const;
  /// An index into a list of `count` things, each called a `noun`.
  [[nodiscard]] std::uint32_t index(std::size_t count, std::string_view noun) const;

  /// "scene.gltf:/nodes/3/scale". It searches the text, so call it only to report.
  [[nodiscard]] std::string where() const;
  [[noreturn]] void fail(std::string message, std::string hint = {}) const;

 private:
  template <class Visit>
  void for_each_member(const Visit& visit) const;
  [[nodiscard]] bool spells(std::string_view text) const;

  const JsonText* source_ = nullptr;
  std::string_view span_;
};

struct Json::Member {
  Json key;
  Json value;

  /// From the key's opening quote to the value's end.
  [[nodiscard]] std::string_view raw() const { return {key.raw().begin(), value.raw().end()}; }
};

/// `text` as a JSON string. Broken UTF-8 becomes replacement characters.
[[nodiscard]] std::string json_quoted(std::string_view text);
/// The shortest text that reads back as `value`; "null" if that is not finite.
[[nodiscard]] std::string json_number(double value);

}  // namespace gltfaim
