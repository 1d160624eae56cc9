#include "infer/rule_file.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/text.hpp"

namespace gltfaim {
namespace {

constexpr std::array<std::string_view, 3> section_comments{
    "  # Each camera and light stays on what it points at. 'at' is a point in the target's own "
    "axes.\n",
    "  # Each prop stays on the surface that it stands on, at its height and its tilt.\n",
    "  # Each prop keeps its place and heading there. Delete these to let props slide and spin.\n"};

/// Spells selectors that each match exactly one node.
class NodeNamer {
 public:
  explicit NodeNamer(const Scene& scene) : scene_(scene) {
    for (NodeId node = 0; node < scene.size(); ++node) ++uses_[scene[node].name];
  }

  [[nodiscard]] std::string selector(NodeId node) const {
    // These need no quotes, and YAML reads them as no other type.
    static const RE2 plain(R"([A-Za-z_][\w.-]{5,}|[A-Z][\w.-]*)");
    // These are free of placeholders, and of characters that YAML bans or breaks lines at.
    static const RE2 quotable(R"([^$\pC\p{Zl}\p{Zp}]+)");
    const std::string name(scene_[node].name);
    if (uses_.at(name) > 1 || printable(name) != name || !RE2::FullMatch(name, quotable)) {
      return fmt::format("{{ index: {} }}", node);
    }
    const std::string word = lower_case(name);
    const bool is_keyword = word == "null" || word == "true" || word == "false";
    return RE2::FullMatch(name, plain) && !is_keyword ? name : json_quoted(name);
  }

 private:
  const Scene& scene_;
  std::unordered_map<std::string_view, int> uses_;
};

std::string defaults_for(std::span<const InferredRule> rules, Scene& scene) {
  std::string keys;
  if (std::ranges::count(rules, InferredRule::Section::seats, &InferredRule::section) > 0) {
    keys += "  target-normal: below\n  contact: true\n";
  }
  if (!rules.empty() && !scene.clips().empty()) keys += "  bake: none # the rest pose only\n";
  return keys.empty() ? "" : "defaults:\n" + keys;
}

}  // namespace

RuleFile write_rule_file(std::span<const InferredRule> rules, Nodes left_out, Scene& scene) {
  RuleFile file;
  std::uint32_t line = 1;
  const auto write = [&](std::string_view text) {
    file.text += text;
    line += static_cast<std::uint32_t>(std::ranges::count(text, '\n'));
  };
  write(
      "# The scene obeyed these rules when 'gltfaim infer' wrote them.\n"
      "# 'gltfaim check' fails once a node that they name is moved or turned.\n");
  write(defaults_for(rules, scene));
  write(rules.empty() ? "rules: [] # no camera, light or standing prop was found\n" : "rules:\n");

  const NodeNamer namer(scene);
  std::optional<InferredRule::Section> section;
  for (const InferredRule& rule : rules) {
    if (section != rule.section) {
      write(section ? "\n" : "");
      write(section_comments.at(static_cast<std::size_t>(rule.section)));
      section = rule.section;
    }
    file.source_by_line[line] = rule.source;
    write(fmt::format("  - {{ source: {}, {}{} }}\n", namer.selector(rule.source),
                      rule.target == none ? "" : "target: " + namer.selector(rule.target) + ", ",
                      rule.keys));
  }
  if (!left_out.empty()) {
    const auto name = [&](std::size_t i) { return namer.selector(left_out[i]); };
    write("\n# No rule can hold " + listed(left_out.size(), name, "or") + ".\n");
  }
  return file;
}

}  // namespace gltfaim
