#include "rules/matcher.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include "core/text.hpp"
#include "rules/regex_filter.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim {
namespace {

constexpr Leniency any_nodes{.unknown_names = true, .namesakes = true, .wrapped_nodes = true};

bool is_pattern(std::string_view text) { return has_any_of(text, "*?/"); }

}  // namespace

/// Tests the fewest nodes that any one condition allows against all of the conditions.
class Matcher::Search {
 public:
  Search(Matcher& matcher, const Location& at)
      : matcher_(matcher),
        scene_(matcher.scene_),
        hierarchy_(scene_.hierarchy()),
        at_(at),
        candidates_(hierarchy_.order()) {}

  /// Returns false once an error has been logged.
  bool add(const Query& query, Leniency leniency) {
    if (query.name) add_list(matcher_.names_.named(unescaped(*query.name)));
    if (query.path) add_path(*query.path);
    for (const auto& [key, value] : query.extras)
      add_list(matcher_.extras_.find(key, unescaped(value)));
    if (!query.extras_keys.empty()) add_extras_keys(query.extras_keys);
    if (!query.indices.empty() && !add_indices(query.indices, leniency)) return false;
    if (query.under && !add_under(*query.under, leniency)) return false;
    if (query.scene && !add_scene(unescaped(*query.scene))) return false;
    if (query.regex && !add_regex(*query.regex)) return false;
    if (!query.kinds.empty()) {
      tests_.emplace_back([&](NodeId node) {
        return std::ranges::any_of(query.kinds, [&](Kind kind) { return scene_.is(node, kind); });
      });
    }
    if (query.excluded && !add_excluded(*query.excluded, leniency)) return false;
    return query.bones.empty() || add_bones(query.bones, leniency);
  }

  void add_path(std::string_view pattern) {
    PathGlob& path = path_.emplace(pattern);
    const Glob& last = path.last_step();
    narrow(matcher_.names_.starting_with(last.prefix()));
    if (candidates_.size() > few) narrow(matcher_.names_.ending_with(last.suffix()));
    const std::vector<std::string_view> literals = last.literals();
    for (std::size_t i = 1; i + 1 < literals.size() && candidates_.size() > few; ++i) {
      narrow(matcher_.names_.containing(literals[i]));
    }
    // A name that many nodes share is often told apart by its parent's.
    const std::vector<std::string_view> steps = split(pattern, '/');
    for (std::size_t i = 0; i + 1 < steps.size() && candidates_.size() > few; ++i) {
      if (steps[i].empty() || pattern.find('\xFF') != std::string_view::npos ||
          is_pattern(steps[i]))
        continue;
      const Nodes ancestors = matcher_.names_.named(steps[i]);
      if (ancestors.size() == 1) narrow(hierarchy_.subtree(ancestors[0]));
    }
    tests_.emplace_back([&](NodeId node) { return matcher_.follows_path(path, node); });
  }

  [[nodiscard]] std::vector<NodeId> run() const {
    std::vector<NodeId> found;
    for (const NodeId node : candidates_) {
      if (passes(node)) found.push_back(node);
    }
    hierarchy_.sort(found);
    return found;
  }

 private:
  static constexpr std::size_t few = 16;

  [[nodiscard]] bool passes(NodeId node) const {
    return std::ranges::all_of(tests_, [&](const auto& test) { return test(node); });
  }

  void narrow(Nodes nodes) {
    if (nodes.size() < candidates_.size()) candidates_ = nodes;
  }

  void add_list(Nodes nodes) {
    narrow(nodes);
    tests_.emplace_back([this, nodes](NodeId node) { return hierarchy_.is_listed(nodes, node); });
  }

  void add_extras_keys(std::span<const std::string> keys) {
    if (keys.size() == 1) return add_list(matcher_.extras_.having(unescaped(keys[0])));
    std::vector<NodeId> nodes;
    for (const std::string& key : keys) {
      std::ranges::copy(matcher_.extras_.having(unescaped(key)), std::back_inserter(nodes));
    }
    hierarchy_.sort(nodes);
    add_list(matcher_.keep(std::move(nodes)));
  }

  bool refuse(const std::string& message) {
    matcher_.log_.error("faults in selectors", [&] { return at_.describe(message); });
    return false;
  }

  bool add_indices(std::vector<NodeId> indices, Leniency leniency) {
    const NodeId largest = std::ranges::max(indices);
    if (largest >= scene_.size() && !leniency.unknown_names) {
      return refuse(fmt::format("there is no node {}: the scene has {}", largest, scene_.size()));
    }
    std::erase_if(indices, [&](NodeId node) { return node >= scene_.size(); });
    hierarchy_.sort(indices);
    add_list(matcher_.keep(std::move(indices)));
    return true;
  }

  /// Allows only the nodes in the subtrees of `tops`.
  void add_subtrees(Nodes tops, bool with_tops) {
    std::vector<NodeId> outermost = hierarchy_.outermost(tops);
    if (outermost.size() <= 1) narrow(tops.empty() ? tops : hierarchy_.subtree(tops[0]));
    tests_.emplace_back([this, with_tops, outermost = std::move(outermost)](NodeId node) {
      const auto after = std::ranges::upper_bound(outermost, hierarchy_.rank(node), {},
                                                  [&](NodeId top) { return hierarchy_.rank(top); });
      return after != outermost.begin() && hierarchy_.contains(after[-1], node) &&
             (with_tops || after[-1] != node);
    });
  }

  bool add_under(const Selector& selector, Leniency leniency) {
    const std::optional<Match> tops = matcher_.find(selector, {leniency.unknown_names});
    if (tops) add_subtrees(tops->nodes, false);
    return tops.has_value();
  }

  bool add_scene(const std::string& wanted) {
    const std::span<const Json> scenes = scene_.document().list("scenes");
    auto found = std::ranges::find_if(scenes, [&](const Json& scene) {
      return scene["name"].is_string() && scene["name"].string() == wanted;
    });
    for (std::size_t i = 0; i < scenes.size() && found == scenes.end(); ++i) {
      if (wanted == std::to_string(i)) found = scenes.begin() + static_cast<std::ptrdiff_t>(i);
    }
    if (found == scenes.end()) {
      return refuse(fmt::format("the file has no scene '{}', by name or by index", wanted));
    }
    std::vector<NodeId> roots;
    for (const Json& root : (*found)["nodes"].elements())
      roots.push_back(root.index(scene_.size(), "node"));
    hierarchy_.sort(roots);
    add_subtrees(roots, true);
    return true;
  }

  bool add_regex(const std::string& pattern) {
    const RE2& regex = regex_.emplace(pattern, RE2::Quiet);
    if (!regex.ok()) return refuse("the regex is not valid: " + regex.error());
    std::string first;
    std::string last;
    const bool is_anchored = pattern.starts_with('^') && pattern.find('|') == std::string::npos &&
                             pattern.find_first_of("*?{") != 1;
    if (is_anchored && candidates_.size() > few && regex.PossibleMatchRange(&first, &last, 64)) {
      // The range bounds the part that matches, and a name may go on from there with anything.
      first.erase(std::ranges::mismatch(first, last).in1, first.end());
      narrow(matcher_.names_.starting_with(first));
    }
    if (candidates_.size() > few)
      regex_candidates_ = candidates_for_regex(pattern, matcher_.names_);
    if (regex_candidates_) narrow(*regex_candidates_);
    tests_.emplace_back([&](NodeId node) { return RE2::PartialMatch(scene_[node].name, regex); });
    return true;
  }

  bool add_excluded(const Selector& selector, Leniency leniency) {
    const std::optional<Match> match = matcher_.find_excluded(selector, leniency);
    if (!match) return false;
    tests_.emplace_back(
        [this, nodes = match->nodes](NodeId node) { return !hierarchy_.is_listed(nodes, node); });
    return true;
  }

  /// This condition comes last, since the others say which skeletons must have the roles. A
  /// skeleton with no hips, such as a flag's, is passed over as long as another has the role.
  bool add_bones(std::span<const Bone> roles, Leniency leniency) {
    const std::span<const Skeleton> skeletons = scene_.skeletons().all();
    std::vector<NodeId> nodes;
    for (const Bone role : roles) {
      const std::size_t count_before = nodes.size();
      const Skeleton* lacking = nullptr;
      for (const Skeleton& skeleton : skeletons) {
        const NodeId hips = skeleton.bones[Bone::hips];
        if (skeleton.bones[role] != none) {
          nodes.push_back(skeleton.bones[role]);
        } else if (lacking == nullptr && hips != none && passes(hips)) {
          lacking = &skeleton;
        }
      }
      const bool is_found = nodes.size() > count_before;
      if (leniency.unknown_names || (is_found && lacking == nullptr)) continue;
      if (lacking == nullptr && !skeletons.empty()) lacking = &skeletons.front();
      matcher_.log_.error("bones that a skeleton lacks",
                          [&] { return describe_missing(role, lacking, is_found); });
      return false;
    }
    hierarchy_.sort(nodes);
    add_list(matcher_.keep(std::move(nodes)));
    return true;
  }

  [[nodiscard]] Diagnostic describe_missing(Bone role, const Skeleton* skeleton,
                                            bool others_have_it) const {
    if (skeleton == nullptr) {
      return at_.describe(
          fmt::format("there is no '{}' bone, since the scene has no skeleton", name_of(role)),
          "a skeleton is the joints of a skin, or a VRM's map; select other nodes by name");
    }
    std::vector<std::string_view> found;
    for (std::size_t i = 0; i < bone_names.size(); ++i) {
      if (skeleton->bones.nodes().at(i) != none) found.push_back(bone_names.at(i));
    }
    return at_.describe(
        fmt::format("no '{}' bone was found in the skeleton {}; {}", name_of(role),
                    scene_.path_label(skeleton->root()),
                    found.empty() ? "none of its bones has a known role"
                                  : fmt::format("it has {}", fmt::join(found, ", "))),
        others_have_it ? "add 'under' or 'not' to leave this skeleton out"
                       : fmt::format("select the bone by name; 'gltfaim list {}' shows the nodes",
                                     scene_.document().name()));
  }

  Matcher& matcher_;
  Scene& scene_;
  const Hierarchy& hierarchy_;
  const Location& at_;
  Nodes candidates_;
  std::vector<std::function<bool(NodeId)>> tests_;
  std::optional<PathGlob> path_;
  std::optional<RE2> regex_;
  std::optional<std::vector<NodeId>> regex_candidates_;
};

Matcher::Matcher(Scene& scene, Log& log)
    : scene_(scene), log_(log), names_(scene), extras_(scene) {}

Matcher::~Matcher() = default;

std::optional<Match> Matcher::find(const Selector& selector, Leniency leniency) {
  if (selector.is_model) {
    const NodeId root = scene_.model_root().node;
    return Match{root == none ? Nodes() : scene_.hierarchy().alone(root)};
  }
  if (!selector.query) {
    const Nodes named = names_.named(unescaped(selector.text));
    if (!named.empty() || !is_pattern(selector.text))
      return find_by_name(selector, named, leniency);
  }
  std::string key = signature(selector);
  for (const bool flag : {leniency.unknown_names, leniency.namesakes, leniency.wrapped_nodes}) {
    key += flag ? '1' : '0';
  }
  if (const auto known = known_.find(key); known != known_.end()) return known->second;
  const bool is_union = selector.query && !selector.query->any_of.empty();
  const std::optional<Match> match =
      is_union ? find_any(*selector.query, leniency) : find_all(selector, leniency);
  if (match) known_.emplace(std::move(key), *match);
  return match;
}

std::optional<Match> Matcher::find_excluded(const Selector& selector, Leniency leniency) {
  const std::optional<Match> match = find(selector, any_nodes);
  if (match && match->nodes.empty() && !match->is_pattern && !leniency.unknown_names) {
    log_.warning("names that leave nothing out", [&] {
      return selector.at.describe(
          "nothing is left out, since no node is named " + to_string(selector), suggest(selector));
    });
  }
  return match;
}

std::optional<Match> Matcher::find_by_name(const Selector& selector, Nodes named,
                                           Leniency leniency) {
  if (named.empty() && !leniency.unknown_names) {
    log_.error("names that no node has", [&] {
      return selector.at.describe("no node is named " + to_string(selector), suggest(selector));
    });
    return std::nullopt;
  }
  if (named.size() > 1 && !leniency.namesakes) {
    log_.error("names that several nodes have", [&] {
      const auto path = [&](std::size_t i) { return scene_.path_label(named[i]); };
      return selector.at.describe(
          fmt::format("{} nodes are named {}: {}", named.size(), to_string(selector),
                      listed(named.size(), path)),
          fmt::format("give a path or {{index: {}}} for one, or {{name: {}}} for all", named[0],
                      to_string(selector)));
    });
    return std::nullopt;
  }
  return Match{named};
}

std::optional<Match> Matcher::find_any(const Query& query, Leniency leniency) {
  std::vector<NodeId> nodes;
  bool has_pattern = false;
  bool is_sound = true;
  for (const Selector& one : query.any_of) {
    const std::optional<Match> match = find(one, leniency);
    is_sound = is_sound && match;
    if (!match) continue;
    nodes.insert(nodes.end(), match->nodes.begin(), match->nodes.end());
    has_pattern = has_pattern || match->is_pattern;
  }
  if (!is_sound) return std::nullopt;
  scene_.hierarchy().sort(nodes);
  return Match{keep(std::move(nodes)), has_pattern || query.any_of.size() > 1};
}

std::optional<Match> Matcher::find_all(const Selector& selector, Leniency leniency) {
  Search search(*this, selector.at);
  if (!selector.query) {
    search.add_path(selector.text);
  } else if (!search.add(*selector.query, leniency)) {
    return std::nullopt;
  }
  std::vector<NodeId> nodes = search.run();
  if (nodes.empty() && !selector.query && has_any_of(selector.text, "/")) {
    const Glob whole(selector.text);  // The slash may be a part of the names.
    std::ranges::copy_if(names_.starting_with(whole.prefix()), std::back_inserter(nodes),
                         [&](NodeId node) { return whole.matches(scene_[node].name); });
    scene_.hierarchy().sort(nodes);
  }
  const bool is_outright = selector.query && !selector.query->indices.empty();
  if (!is_outright && !(selector.query && selector.query->name))
    std::erase(nodes, scene_.model_root().node);
  if (!leniency.wrapped_nodes && !is_outright) {
    // In tree order, a wrapper's child comes right after it.
    const auto wraps = [&](NodeId first, NodeId second) {
      return scene_.wrapped_by(first) == second;
    };
    nodes.erase(std::unique(nodes.begin(), nodes.end(), wraps), nodes.end());
  }
  const bool is_one_by_index = is_outright && nodes.size() == 1;
  return Match{keep(std::move(nodes)), !is_one_by_index};
}

Nodes Matcher::keep(std::vector<NodeId> nodes) {
  if (nodes.size() == 1) return scene_.hierarchy().alone(nodes[0]);
  return nodes.empty() ? Nodes() : lists_.emplace_back(std::move(nodes));
}

bool Matcher::follows_path(PathGlob& path, NodeId node, Captures* captures) const {
  static_assert(PathGlob::no_item == none);
  const auto name_of = [&](NodeId id) { return scene_[id].name; };
  const auto parent_of = [&](NodeId id) {
    return scene_[id].parent == scene_.model_root().node ? none : scene_[id].parent;
  };
  return path.matches({name_of, parent_of}, node, captures);
}

Captures Matcher::captures(const Selector& selector, NodeId node) {
  Captures taken;
  const Query* query = selector.query.get();
  if (query == nullptr || query->path) {
    const std::string& text = query == nullptr ? selector.text : *query->path;
    if (!follows_path(capturing_paths_.try_emplace(text, text).first->second, node, &taken)) {
      taken.clear();
      std::ignore = Glob(text).matches(scene_[node].name, &taken);
    }
  }
  if (query == nullptr) return taken;
  for (const Selector& one : query->any_of) {
    const std::optional<Match> match = find(one, any_nodes);
    if (match && scene_.hierarchy().is_listed(match->nodes, node)) return captures(one, node);
  }
  if (!query->regex) return taken;

  std::unique_ptr<RE2>& regex = capturing_regexes_[*query->regex];
  if (!regex) regex = std::make_unique<RE2>(*query->regex, RE2::Quiet);
  const std::string_view name = scene_[node].name;
  const int count = regex->NumberOfCapturingGroups() + 1;
  std::vector<re2::StringPiece> groups(static_cast<std::size_t>(count));
  regex->Match(name, 0, name.size(), RE2::UNANCHORED, groups.data(), count);
  for (const auto& group : std::span(groups).subspan(1))
    taken.emplace_back(group.data(), group.size());
  return taken;
}

std::string Matcher::suggest(const Selector& selector) const {
  const Query* query = selector.query.get();
  if (query != nullptr && !query->name) return {};
  const std::string typed = unescaped(query == nullptr ? selector.text : *query->name);
  if (parse_number(typed)) {
    return "a number is a name here; write {index: N} for a node's index, or {point: [x, y, z]} "
           "for a place";
  }
  std::vector<std::string_view> names;
  for (const Node& node : scene_.document().nodes()) names.push_back(node.name);
  if (std::string hint = did_you_mean(typed, names); !hint.empty()) return hint;

  const Glob any_case(lower_case(typed));
  const auto alike =
      std::ranges::find_if(names, [&](auto name) { return any_case.matches(lower_case(name)); });
  if (alike != names.end()) return fmt::format("letter case counts: there is a node '{}'", *alike);
  return fmt::format("'gltfaim list {}' shows the nodes", scene_.document().name());
}

}  // namespace gltfaim
