#include "solve/selector_lookup.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim {

std::string SelectorLookup::value_of(const Placeholder& placeholder, NodeId source,
                                     const Location& at) {
  if (placeholder.kind == Placeholder::Kind::name) return std::string(scene_[source].name);
  if (placeholder.kind == Placeholder::Kind::group) {
    const Captures captures = matcher_.captures(rule_.source, source);
    if (placeholder.group <= captures.size()) return std::string(captures[placeholder.group - 1]);
    at.fail(fmt::format("there is no ${{{}}}: the source has {}", placeholder.group,
                        counted(captures.size(), "wildcard")),
            "each * and ? of a glob counts, and each (group) of a regex");
  }
  const Json extra = find_extra(scene_, source, placeholder.key);
  if (extra && !extra.is_object() && !extra.is_array()) {
    return extra.is_string() ? extra.string() : std::string(extra.raw());
  }
  at.fail(fmt::format("{} has no text under '{}' in its extras", scene_.label(source),
                      placeholder.key));
}

std::optional<Vec3> SelectorLookup::find_vector(NodeId source) {
  const Target& target = rule_.target;
  const std::optional<Vec3> vector = find_extra_vector(scene_, source, *target.extras_key);
  if (vector && target.kind == Target::Kind::point) return vector;
  if (vector && std::isnormal(dot(*vector, *vector))) return normalize(*vector);
  log_.error("faults in placeholders", [&] {
    return target.nodes.at.describe(
        fmt::format("{} has {} under '{}' in its extras", scene_.label(source),
                    vector ? "a zero vector, which has no direction," : "no vector [x, y, z]",
                    *target.extras_key),
        vector ? ""
               : fmt::format("to pass over such nodes, add 'has: {}' to the source",
                             *target.extras_key));
  });
  return std::nullopt;
}

Nodes SelectorLookup::find_some(const Selector& selector, Leniency leniency) {
  const std::optional<Match> match = matcher_.find(selector, leniency);
  if (match && match->nodes.empty()) {
    log_.error("selectors that match no node", [&] {
      return selector.at.describe("no node matches " + to_string(selector),
                                  matcher_.suggest(selector));
    });
  }
  return match ? match->nodes : Nodes();
}

Nodes SelectorLookup::find(const Selector& selector, NodeId source, Leniency leniency) {
  auto entry = known_.find(&selector);
  if (entry == known_.end())
    entry = known_.emplace(&selector, Known{has_placeholders(selector)}).first;
  Known& known = entry->second;
  if (known.nodes && !known.varies) return *known.nodes;
  known.nodes = Nodes();
  try {
    const auto value = [&](const Placeholder& placeholder) {
      return value_of(placeholder, source, selector.at);
    };
    known.nodes = known.varies ? find_some(fill_in(selector, value), leniency)
                               : find_some(selector, leniency);
  } catch (const Error& error) {
    log_.error("faults in placeholders", [&] { return error.diagnostic(); });
  }
  return *known.nodes;
}

}  // namespace gltfaim
