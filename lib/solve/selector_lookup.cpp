#include "solve/selector_lookup.hpp"

#include <algorithm>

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

/// Returns no nodes unless the selector's `not`, and nothing else in it, has placeholders.
Nodes SelectorLookup::find_without_exclusion(const Selector& selector) {
  const auto [entry, is_new] = without_exclusions_.try_emplace(&selector);
  if (!is_new || !has_placeholders(*selector.query->excluded)) return entry->second;
  Query query = *selector.query;
  query.excluded.reset();
  const Selector rest{selector.at, {}, std::make_shared<Query>(std::move(query))};
  if (has_placeholders(rest)) return {};
  return entry->second = matcher_.find(rest, {.unknown_names = true}).value_or(Match{}).nodes;
}

std::optional<SharedList> SelectorLookup::find_shared(const Selector& selector, NodeId source) {
  constexpr std::size_t fewest_to_share = 200;
  // The first source takes the usual way, which reports any fault in the selector.
  const auto known =
      selector.query && selector.query->excluded ? known_.find(&selector) : known_.end();
  if (known == known_.end() || known->second.nodes->size() < fewest_to_share) return std::nullopt;
  SharedList list{find_without_exclusion(selector), {}};
  const Hierarchy& hierarchy = scene_.hierarchy();
  if (list.nodes.empty() || hierarchy.within(source, list.nodes).size() > 1) return std::nullopt;

  std::optional<Match> excluded;
  try {
    const auto value = [&](const Placeholder& placeholder) {
      return value_of(placeholder, source, selector.at);
    };
    excluded = matcher_.find_excluded(fill_in(*selector.query->excluded, value));
  } catch (const Error&) {
    return std::nullopt;  // `find` reports it.
  }
  // Large exclusions are few, so their lists are shared anyway.
  if (!excluded ||
      std::uint64_t{excluded->nodes.size()} * excluded->nodes.size() > list.nodes.size())
    return std::nullopt;
  for (const NodeId node : excluded->nodes) {
    if (scene_.wrapped_by(node) != none) return std::nullopt;  // Its child takes its place.
    list.passed_over.push_back(node);
  }
  std::ranges::sort(list.passed_over);
  return list;
}

}  // namespace gltfaim
