#pragma once

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "rules/extras.hpp"
#include "rules/glob.hpp"
#include "rules/names.hpp"
#include "rules/selector.hpp"

namespace re2 {
class RE2;
}

namespace gltfaim {

struct Match {
  /// They are in tree order. The list lasts as long as the matcher, and equal selectors share it.
  Nodes nodes{};
  bool is_pattern = false;  ///< If false, each node was named outright.
};

/// Says what a selector may get away with.
struct Leniency {
  bool unknown_names = false;
  bool namesakes = false;
  bool wrapped_nodes = false;  ///< A pattern that catches a wrapper and its child keeps both.
};

/// Finds the nodes that selectors mean in one scene. Patterns and paths pass over the root of the
/// whole model, so that rules mean the same before and after it is added.
class Matcher {
 public:
  Matcher(Scene& scene, Log& log);
  ~Matcher();

  /// Returns nothing once an error has been logged.
  [[nodiscard]] std::optional<Match> find(const Selector& selector, Leniency leniency = {});
  /// Finds what a selector under `not` leaves out, and warns of a name that no node has.
  [[nodiscard]] std::optional<Match> find_excluded(const Selector& selector,
                                                   Leniency leniency = {});

  /// Returns what the wildcards or regex groups of `selector` took from a node that it matches.
  [[nodiscard]] Captures captures(const Selector& selector, NodeId node);

  /// Returns a hint, such as "did you mean", for a selector that matched nothing.
  [[nodiscard]] std::string suggest(const Selector& selector) const;

 private:
  class Search;

  [[nodiscard]] std::optional<Match> find_by_name(const Selector& selector, Nodes named,
                                                  Leniency leniency);
  [[nodiscard]] std::optional<Match> find_any(const Query& query, Leniency leniency);
  [[nodiscard]] std::optional<Match> find_all(const Selector& selector, Leniency leniency);
  [[nodiscard]] Nodes keep(std::vector<NodeId> nodes);
  [[nodiscard]] bool follows_path(PathGlob& path, NodeId node, Captures* captures = nullptr) const;

  Scene& scene_;
  Log& log_;
  NameIndex names_;
  ExtrasIndex extras_;
  std::unordered_map<std::string, Match> known_;
  std::vector<std::vector<NodeId>> lists_;
  std::map<std::string, PathGlob, std::less<>> capturing_paths_;
  std::map<std::string, std::unique_ptr<re2::RE2>, std::less<>> capturing_regexes_;
};

}  // namespace gltfaim
