#pragma once

#include <functional>
#include <span>

#include "arguments.hpp"

/// These tables drive the parser, `--help`, the man page and the completion.
namespace gltfaim::tool {

inline constexpr std::string_view program_purpose =
    "aims and aligns nodes in glTF scenes, and changes no other byte";
inline constexpr std::string_view exit_statuses =
    "0 done; 1 check found a violation, or --strict met a warning; 2 any error.";

struct CommandHelp {
  Command command;
  std::string name;
  std::string purpose;
  std::vector<std::string> examples;
};

/// An option, or the positional SCENE.
struct Flag {
  enum class Count { optional, required, repeated, several_words };

  std::string names;        ///< They are joined by a comma, as in "-o,--output".
  std::string placeholder;  ///< It is empty for a switch and for SCENE.
  std::string help;
  /// Stores the value as typed, or throws an `Error`. A switch is given an empty one.
  std::function<void(Arguments&, const std::string&)> read;
  Count count = Count::optional;
  std::vector<std::string> keywords{};  ///< The completion offers these as values.

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
  [[nodiscard]] bool is_switch() const { return placeholder.empty() && !is_positional(); }
};

struct FlagGroup {
  std::string heading;
  std::vector<Flag> flags;
};

[[nodiscard]] std::span<const CommandHelp> commands();

/// Returns `--help` and `--version`, which CLI11 acts on by itself.
[[nodiscard]] FlagGroup built_in_flags();
/// Returns the flags that may stand before or after any command.
[[nodiscard]] FlagGroup common_flags();
/// Returns a command's further flags, without the rule keys.
[[nodiscard]] std::vector<FlagGroup> flags_of(Command command);

[[nodiscard]] bool takes_rules(Command command);
/// Returns a flag for each rule key, grouped by the modes that take it.
[[nodiscard]] std::vector<FlagGroup> key_flags();

}  // namespace gltfaim::tool
