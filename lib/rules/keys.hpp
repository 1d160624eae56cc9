#pragma once

#include <span>
#include <string_view>

#include "rules/rule.hpp"

namespace gltfaim {

/// Stores a key's value. It is made from a lambda that takes the value and the settings, either as
/// `Settings` or as the class of the mode that lists the key.
class KeyReader {
 public:
  constexpr KeyReader() = default;
  template <class Lambda>
  constexpr KeyReader(Lambda /*read*/)
      : read_([](const Yaml& value, Settings& settings) { call(+Lambda{}, value, settings); }) {}

  /// A wrong value is a located `Error`.
  void operator()(const Yaml& value, Settings& settings) const { read_(value, settings); }

 private:
  template <class Own>
  static void call(void (*read)(const Yaml&, Own&), const Yaml& value, Settings& settings) {
    read(value, static_cast<Own&>(settings));
  }

  void (*read_)(const Yaml&, Settings&) = nullptr;
};

/// A row of a table of keys. The tables drive the parser, the flags, `--help` and the schema.
struct Key {
  std::string_view name;
  std::string_view placeholder;  ///< This stands for the value in help.
  std::string_view fallback;     ///< This is the default value, or else empty.
  std::string_view help;
  /// A JSON Schema for the value, in which "@axis" refers to a definition of `rules/schema.cpp`;
  /// or just the name of such a definition.
  std::string_view schema;
  KeyReader read{};

  [[nodiscard]] bool is_switch() const { return schema == "switch"; }
};

/// Returns the keys of every mode. The first few have no reader, since they are no part of
/// `Settings`.
[[nodiscard]] std::span<const Key> common_keys();

/// These are the places of those first keys.
enum RuleKey : std::size_t { source_key, target_key, name_key, mode_key, first_setting_key };

}  // namespace gltfaim
