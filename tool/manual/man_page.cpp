#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.hpp"
#include "documents.hpp"
#include "usage.hpp"

namespace gltfaim::tool {
namespace {

/// Escapes text so that roff prints it as it is, even at the start of a line.
std::string roff(std::string_view raw) {
  std::string text = "\\&";
  for (const char c : raw) {
    text += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  }
  return text;
}

std::string entries(const FlagGroup& group) {
  std::string text;
  for (const Flag& flag : group.flags) {
    const std::string names = fmt::to_string(fmt::join(split(flag.names, ','), ", "));
    const std::string value = flag.placeholder.empty() ? "" : " \\fI" + roff(flag.placeholder);
    text += fmt::format(".TP\n\\fB{}\\fR{}\\fR\n{}\n", roff(names), value, roff(flag.help));
  }
  return text;
}

std::string synopsis(const CommandHelp& command) {
  std::string scenes;
  for (const FlagGroup& group : flags_of(command.command)) {
    for (const Flag& flag : group.flags) {
      if (!flag.is_positional()) continue;
      scenes = ' ' + flag.names + (flag.count == Flag::Count::several_words ? "..." : "");
    }
  }
  return fmt::format("\\fBgltfaim {}\\fR [OPTIONS]{}\n.br\n", command.name, scenes);
}

std::string section(const CommandHelp& command) {
  std::string text = fmt::format(".SS gltfaim {}\n{}.\n", command.name, roff(command.purpose));
  for (const FlagGroup& group : flags_of(command.command)) {
    if (group.heading != common_flags().heading) text += ".PP\n" + roff(group.heading) + ":\n";
    text += entries(group);
  }
  if (takes_rules(command.command)) text += ".PP\nIt also takes the \\fBRULE KEYS\\fR.\n";
  return text;
}

}  // namespace

std::string man_page() {
  std::string page = ".TH GLTFAIM 1 \"\" \"gltfaim " GLTFAIM_VERSION "\" \"User Commands\"\n";
  page += fmt::format(".nh\n.ad l\n.SH NAME\ngltfaim \\- {}\n.SH SYNOPSIS\n", program_purpose);
  for (const CommandHelp& command : commands()) page += synopsis(command);
  page += ".SH OPTIONS\n" + entries(built_in_flags()) + entries(common_flags()) + ".SH COMMANDS\n";
  for (const CommandHelp& command : commands()) page += section(command);
  page += ".SH RULE KEYS\nEach is a flag and, without the dashes, a key of a rule file.\n";
  for (const FlagGroup& group : key_flags()) {
    page += ".SS " + roff(group.heading) + '\n' + entries(group);
  }
  page += fmt::format(".SH EXIT STATUS\n{}\n.SH EXAMPLES\n.nf\n", roff(exit_statuses));
  for (const CommandHelp& command : commands()) {
    for (const std::string& example : command.examples) {
      page += roff(fmt::format("gltfaim {} {}", command.name, example)) + '\n';
    }
  }
  return page + ".fi\n";
}

}  // namespace gltfaim::tool
