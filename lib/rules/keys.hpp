#pragma once

#include <array>
#include <span>
#include <string_view>

#include "rules/rule.hpp"

namespace gltfaim {

inline constexpr std::array<std::string_view, 3> mode_names{"look-at", "align-normal",
                                                            "turn-toward"};

/// Which modes take a key.
enum class KeyGroup { every_mode, aiming, aligning, turning };

/// The one table of these drives the parser, the flags, `--help`, the schema and the manual.
struct Key {
  std::string_view name;
  KeyGroup group;
  std::string_view placeholder;  ///< What stands for the value in help.
  std::string_view fallback;     ///< The default; empty if there is none.
  std::string_view help;
  std::string_view schema;  ///< A JSON Schema for the value, or the name of a shared definition.
  void (*read)(const Yaml& value, Rule& rule, Settings& settings);

  [[nodiscard]] bool is_switch() const { return schema == "switch"; }
  [[nodiscard]] bool suits(Mode mode) const;
};

/// The first three, `source`, `target` and `name`, are read into the `Rule`; the rest into
/// `Settings`.
[[nodiscard]] std::span<const Key> rule_keys();
inline constexpr std::size_t keys_of_rule_itself = 3;

}  // namespace gltfaim
