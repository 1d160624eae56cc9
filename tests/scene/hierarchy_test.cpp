#include "scene/hierarchy.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include <gtest/gtest.h>

namespace gltfaim {
namespace {

using Ids = std::vector<NodeId>;

Hierarchy hierarchy_of(const Ids& parents) {
  std::vector<std::string> children(parents.size());
  for (NodeId node = 0; node < parents.size(); ++node) {
    if (parents[node] == none) continue;
    std::string& list = children[parents[node]];
    list += (list.empty() ? "" : ",") + std::to_string(node);
  }
  std::string text = R"({"asset":{"version":"2.0"},"nodes":[)";
  for (const std::string& list : children) text += R"({"children":[)" + list + "]},";
  text.back() = ']';
  Log log;
  return Hierarchy(Document(Blob::own(text + '}'), "scene", log));
}

Ids ids(Nodes nodes) { return {nodes.begin(), nodes.end()}; }

TEST(Hierarchy, ListsEachNodeBeforeItsDescendantsAndSiblingsByIndex) {
  const Hierarchy tree = hierarchy_of({3, none, 0, none, 3, 1});
  EXPECT_EQ(ids(tree.order()), (Ids{1, 5, 3, 0, 2, 4}));
  EXPECT_EQ(ids(tree.subtree(0)), (Ids{0, 2}));

  Ids some{4, 2, 5, 0, 2};
  tree.sort(some);
  EXPECT_EQ(some, (Ids{5, 0, 2, 4}));
  EXPECT_EQ(ids(tree.within(3, some)), (Ids{0, 2, 4}));
  EXPECT_EQ(tree.outermost(some), (Ids{5, 0, 4}));
  EXPECT_TRUE(tree.is_listed(some, 2));
  EXPECT_FALSE(tree.is_listed(some, 3));
}

TEST(Hierarchy, ContainsWhatAWalkUpTheParentsFinds) {
  std::mt19937 random(1);
  Ids shuffled(60);
  std::iota(shuffled.begin(), shuffled.end(), 0);
  std::ranges::shuffle(shuffled, random);
  Ids parents(shuffled.size(), none);
  for (std::size_t i = 4; i < shuffled.size(); ++i) parents[shuffled[i]] = shuffled[random() % i];

  const Hierarchy tree = hierarchy_of(parents);
  for (const NodeId top : shuffled) {
    for (const NodeId node : shuffled) {
      NodeId above = node;
      while (above != top && above != none) above = parents[above];
      ASSERT_EQ(tree.contains(top, node), above == top) << top << " over " << node;
    }
  }
}

TEST(Hierarchy, TakesAChainTooDeepForRecursion) {
  Ids parents(100'000);
  std::iota(parents.begin(), parents.end(), 1);
  parents.back() = none;
  EXPECT_EQ(hierarchy_of(parents).rank(0), parents.size() - 1);
}

TEST(Hierarchy, BreaksACycleAtANodeOnItAndNotAtOneThatHangsFromIt) {
  EXPECT_EQ(ids(hierarchy_of({2, none, 3, 2}).order()), (Ids{1, 2, 0, 3}));
}

}  // namespace
}  // namespace gltfaim
