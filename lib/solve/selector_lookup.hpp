#pragma once

#include <map>

#include "rules/matcher.hpp"
#include "rules/placeholders.hpp"
#include "rules/rule.hpp"

namespace gltfaim {

struct SharedList {
  Nodes nodes;
  std::vector<NodeId> passed_over;
};

/// Finds what the selectors of one rule mean for each of its sources. A selector is looked up once,
/// unless its placeholders make it depend on the source.
class SelectorLookup {
 public:
  SelectorLookup(const Rule& rule, Scene& scene, Matcher& matcher, Log& log)
      : rule_(rule), scene_(scene), matcher_(matcher), log_(log) {}

  /// The list is empty once an error has been logged.
  [[nodiscard]] Nodes find(const Selector& selector, NodeId source, Leniency leniency);
  /// Returns the point or direction that a source's extras give the rule's target, or logs an
  /// error.
  [[nodiscard]] std::optional<Vec3> find_vector(NodeId source);
  /// Where only the `not` of a selector depends on the source, a list for each source would cost
  /// the square of their number. This gives one list for all, and the few nodes that this source
  /// must pass over, sorted by index. It gives nothing where `find` is cheap enough, or is needed.
  [[nodiscard]] std::optional<SharedList> find_shared(const Selector& selector, NodeId source);
  /// Makes `find` give no nodes for the other sources, so that a fault is reported only once.
  void give_up(const Selector& selector) { known_.at(&selector).nodes = Nodes(); }

 private:
  struct Known {
    bool varies;
    std::optional<Nodes> nodes{};
  };

  [[nodiscard]] std::string value_of(const Placeholder& placeholder, NodeId source,
                                     const Location& at);
  [[nodiscard]] Nodes find_without_exclusion(const Selector& selector);
  [[nodiscard]] Nodes find_some(const Selector& selector, Leniency leniency);

  const Rule& rule_;
  Scene& scene_;
  Matcher& matcher_;
  Log& log_;
  std::map<const Selector*, Known> known_;
  std::map<const Selector*, Nodes> without_exclusions_;
};

}  // namespace gltfaim
