#include "solve/schedule.hpp"

#include "bound_rules.hpp"
#include "core/error.hpp"

namespace gltfaim {
namespace {

using testing::ElementsAre;
using Levels = std::vector<std::vector<int>>;

/// Base holds Arm, which holds Hand. Lamp and Ball stand alone.
const std::string crane = R"("nodes": [
    {"name": "Base", "children": [1]},
    {"name": "Arm", "translation": [0, 1, 0], "children": [2]},
    {"name": "Hand", "translation": [0, 0, 1]},
    {"name": "Lamp", "translation": [5, 0, 0]},
    {"name": "Ball", "translation": [0, 0, 9]}])";

std::string aim(const std::string& source, const std::string& target,
                const std::string& more = "") {
  return "- {mode: look-at, source: " + source + ", target: " + target + more + "}\n";
}

/// The places of the tasks in the file, in runs that may be solved at once.
Levels levels_of(const std::string& yaml, std::size_t most = 99) {
  BoundRules bound(crane, yaml);
  Levels levels;
  Schedule(bound.plan, bound.scene).for_each_batch(most, [&](Tasks batch) {
    levels.emplace_back();
    for (const Task* task : batch) {
      levels.back().push_back(static_cast<int>(task - bound.plan.tasks.data()));
    }
  });
  return levels;
}

TEST(Schedule, PutsAnAncestorFirstWhateverTheOrderOfTheFile) {
  EXPECT_EQ(levels_of(aim("Hand", "Ball") + aim("Base", "Ball") + aim("Lamp", "Ball")),
            (Levels{{1, 2}, {0}}));
}

TEST(Schedule, KeepsTheOrderOfRulesOnOneNode) {
  EXPECT_EQ(levels_of(aim("Lamp", "Ball") + aim("Lamp", "Base")), (Levels{{0}, {1}}));
}

TEST(Schedule, WaitsOnlyForTurnsThatMoveWhatIsRead) {
  EXPECT_EQ(levels_of(aim("Lamp", "Arm") + aim("Arm", "Ball")), (Levels{{0, 1}}));
  EXPECT_EQ(levels_of(aim("Lamp", "Hand") + aim("Arm", "Ball")), (Levels{{1}, {0}}));
  EXPECT_EQ(levels_of(aim("Lamp", "Arm") + aim("Arm", "Ball", ", pivot: [1, 0, 0]")),
            (Levels{{1}, {0}}));
  EXPECT_EQ(levels_of("- {mode: copy-rotation, source: Lamp, target: Arm}\n" + aim("Arm", "Ball")),
            (Levels{{1}, {0}}));
}

TEST(Schedule, SplitsALevelIntoBatches) {
  EXPECT_EQ(levels_of(aim("[Hand, Lamp, Ball]", "Base"), 2), (Levels{{0, 1}, {2}}));
}

TEST(Schedule, SpellsOutACycle) {
  try {
    std::ignore = levels_of(aim("Lamp", "Hand", ", pivot: [1, 0, 0]") + aim("Base", "Lamp"));
    ADD_FAILURE() << "the cycle was accepted";
  } catch (const Error& error) {
    EXPECT_THAT(error.diagnostic().message,
                testing::ContainsRegex("'Lamp'.* waits for .*'Base'.* waits for .*'Lamp'"));
  }
}

TEST(Bind, MakesATaskForEachSourceAndSharesTheirTargets) {
  const BoundRules bound(crane, aim("[Lamp, Base]", "Ball", ", pivot: [1, 0, 0]"));
  ASSERT_EQ(bound.plan.tasks.size(), 2U);
  ASSERT_EQ(bound.plan.sets.size(), 1U);
  EXPECT_THAT(bound.plan.sets[0].members, ElementsAre(4));
  for (const Task& task : bound.plan.tasks) {
    ASSERT_EQ(task.writes.size(), 1U);
    EXPECT_EQ(task.writes[0].node, task.source);
    EXPECT_TRUE(task.writes[0].rotation && task.writes[0].translation);
  }
}

TEST(Bind, AChainWritesItsAncestorsParentsFirst) {
  const BoundRules bound(crane, aim("Hand", "Ball", ", chain: 3"));
  ASSERT_EQ(bound.plan.tasks.size(), 1U);
  std::vector<NodeId> written;
  for (const Write& write : bound.plan.tasks[0].writes) written.push_back(write.node);
  EXPECT_THAT(written, ElementsAre(0, 1, 2));
}

TEST(Bind, ReportsEverySelectorThatFindsNothing) {
  EXPECT_EQ(BoundRules(crane, aim("Lmap", "Ball") + aim("Base", "Bell")).log.error_count(), 2U);
}

}  // namespace
}  // namespace gltfaim
