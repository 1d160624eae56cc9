#pragma once

#include "gltfaim/gltfaim.hpp"

/// These functions describe the rule language, for editors and command lines.
namespace gltfaim {

struct KeyHelp {
  std::string name{};
  std::string placeholder{};  ///< It stands for the value in help, as "AXIS" does.
  std::string fallback{};     ///< It describes the default, and is empty if there is none.
  std::string help{};
  bool is_switch = false;               ///< A switch takes `true` or `false`.
  std::vector<std::string> modes{};     ///< These take the key. It is empty if all modes do.
  std::vector<std::string> keywords{};  ///< An editor may offer these as values.
};

/// Returns every key of a rule, in the manual's order.
[[nodiscard]] GLTFAIM_API std::vector<KeyHelp> describe_keys();

/// Returns the JSON Schema of rule files.
[[nodiscard]] GLTFAIM_API std::string json_schema();

}  // namespace gltfaim
