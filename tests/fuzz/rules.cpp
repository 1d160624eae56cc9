#include <algorithm>

#include "fuzz/targets.hpp"
#include "modes/modes.hpp"
#include "rules/matcher.hpp"
#include "rules/placeholders.hpp"
#include "rules/rule_set.hpp"

namespace gltfaim::fuzz {
namespace {

// It has enough nodes for a search to be narrowed by name.
constexpr std::string_view yard = R"({
  "asset": {"version": "2.0"},
  "scenes": [{"name": "Day", "nodes": [0, 12]}, {"nodes": [9, 10]}],
  "nodes": [
    {"name": "Root", "children": [1, 2, 7]},
    {"name": "Left", "children": [3, 4]},
    {"name": "Right", "children": [5, 6]},
    {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}},
    {"name": "Lamp_01", "mesh": 0, "extras": {"role": "prop", "aim": "Statue", "id": 7}},
    {"name": "Lamp", "extras": {"tags": ["a", 1.0, true], "rig": {"side": "*"}}},
    {"name": "Lamp2", "extras": "text"},
    {"name": "Camera", "children": [8]},
    {"name": "Camera_Lens", "camera": 0},
    {"name": "Spot_1", "extensions": {"KHR_lights_punctual": {"light": 1}}},
    {"name": "Spot_é"},
    {"name": "Painting_1", "mesh": 0},
    {"name": "Statue", "children": [13, 14], "mesh": 0, "skin": 0},
    {"name": "Hip"},
    {"children": [15]},
    {"name": "a/b"},
    {"name": "a*"},
    {"name": "a"},
    {"name": "az"},
    {"name": "007"}
  ],
  "meshes": [{}],
  "cameras": [{}],
  "skins": [{"joints": [13]}],
  "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional"}, {"type": "spot"}]}}
})";

// More than this only repeats the same code, slowly.
constexpr std::size_t most_rules = 16;
constexpr std::size_t most_sources = 3;

/// Asks each question of two matchers: a new one, and one that has built its indices of names.
class Matchers {
 public:
  Matchers() {
    for (int i = 0; i < 16; ++i) std::ignore = indexed_.find({.text = std::to_string(i) + "*."});
  }

  Nodes find(const Selector& selector, Leniency leniency) {
    Matcher plain(scene_, log_);
    const std::optional<Match> expected = plain.find(selector, leniency);
    const std::optional<Match> match = indexed_.find(selector, leniency);
    require(match.has_value() == expected.has_value(), "an index changes no verdict");
    if (!match) return {};
    require(std::ranges::equal(match->nodes, expected->nodes), "an index changes no match");
    const auto rank = [&](NodeId node) { return scene_.hierarchy().rank(node); };
    require(
        std::ranges::adjacent_find(match->nodes, std::greater_equal{}, rank) == match->nodes.end(),
        "a match is in tree order");
    if (match->nodes.empty()) std::ignore = plain.suggest(selector);
    return match->nodes;
  }

  void follow(const Rule& rule) {
    const Nodes sources = find(rule.source, {.unknown_names = true, .namesakes = true});
    find(rule.source, {});
    for (const NodeId source : sources.first(std::min(sources.size(), most_sources))) {
      const Captures captures = indexed_.captures(rule.source, source);
      const auto value_of = [&](const Placeholder& placeholder) {
        if (placeholder.kind == Placeholder::Kind::name) return std::string(scene_[source].name);
        if (placeholder.kind == Placeholder::Kind::extra) {
          const Json extra = find_extra(scene_, source, placeholder.key);
          return extra.is_string() ? extra.string() : std::string(extra.raw());
        }
        return placeholder.group <= captures.size() ? std::string(captures[placeholder.group - 1])
                                                    : std::string();
      };
      if (rule.target.kind == Target::Kind::nodes) find(fill_in(rule.target.nodes, value_of), {});
      if (!rule.settings) continue;
      for (const Selector* selector : rule.settings->selectors())
        find(fill_in(*selector, value_of), {});
    }
  }

 private:
  Log log_;
  Scene scene_{Blob::borrow(yard), "yard", Resources(std::nullopt, {}), log_};
  Matcher indexed_{scene_, log_};
};

}  // namespace

void rules(std::string_view text) {
  RuleSet set(mode_table());
  set.add_text("rules", std::string(text));
  for (const Diagnostic& diagnostic : set.log().diagnostics()) {
    require(diagnostic.where.starts_with("rules"), "a diagnostic names the file");
    require(!diagnostic.message.empty(), "a diagnostic has a message");
  }
  if (set.rules().empty()) return;
  Matchers matchers;
  for (const Rule& rule : set.rules().first(std::min(set.rules().size(), most_rules))) {
    require(rule.settings || set.log().error_count() > 0, "only an error leaves a rule unusable");
    matchers.follow(rule);
  }
}

}  // namespace gltfaim::fuzz
