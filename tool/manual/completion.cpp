#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "documents.hpp"
#include "usage.hpp"

namespace gltfaim::tool {
namespace {

constexpr std::string_view completion_script = R"sh(# shellcheck shell=bash
# Bash completion for gltfaim. The build writes it from the program's tables.

_gltfaim() {{
  local current=$2 previous=$3 command='' word words=''
  [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ $word == -* ]] || command=${{command:-$word}}
  done

  case "$command $previous" in
{values}    *)
      if [[ $current == -* ]]; then
        case $command in
{flags}        esac
      elif [[ -z $command ]]; then
        words='{commands}'
      else
        compopt -o default
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}

complete -F _gltfaim gltfaim
)sh";

/// Returns the arm of a `case` that offers the values of a flag.
std::string value_arm(std::string_view command, const Flag& flag) {
  std::vector<std::string> patterns;
  for (const std::string_view name : split(flag.names, ',')) {
    patterns.push_back(fmt::format("'{} {}'", command, name));
  }
  const std::string action = flag.placeholder.starts_with("FILE") ? "compopt -o default"
                             : flag.placeholder == "DIR"
                                 ? "compopt -o dirnames"
                                 : fmt::format("words='{}'", fmt::join(flag.keywords, " "));
  return fmt::format("    {}) {} ;;\n", fmt::join(patterns, " | "), action);
}

}  // namespace

std::string bash_completion() {
  std::vector<std::string> names;
  std::string values;
  std::string flags;
  const auto add = [&](std::string_view command, const std::vector<FlagGroup>& groups) {
    std::vector<std::string_view> long_names;
    for (const FlagGroup& group : groups) {
      for (const Flag& flag : group.flags) {
        if (flag.is_positional()) continue;
        long_names.push_back(split(flag.names, ',').back());
        if (!flag.is_switch()) values += value_arm(command, flag);
      }
    }
    flags += fmt::format("          '{}') words='{}' ;;\n", command, fmt::join(long_names, " "));
  };
  add("", {built_in_flags(), common_flags()});
  for (const CommandHelp& command : commands()) {
    std::vector<FlagGroup> groups = flags_of(command.command);
    groups.push_back(common_flags());
    groups.push_back({"", {built_in_flags().flags.front()}});
    if (takes_rules(command.command)) std::ranges::move(key_flags(), std::back_inserter(groups));
    add(command.name, groups);
    names.push_back(command.name);
  }
  return fmt::format(completion_script, fmt::arg("values", values), fmt::arg("flags", flags),
                     fmt::arg("commands", fmt::to_string(fmt::join(names, " "))));
}

}  // namespace gltfaim::tool
