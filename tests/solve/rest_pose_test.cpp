#include "solve/rest_pose.hpp"

#include "../math/judge.hpp"
#include "bound_rules.hpp"

namespace gltfaim {
namespace {

const std::string lamp_and_ball = R"("nodes": [
    {"name": "Lamp", "children": [1]},
    {"name": "Bulb", "translation": [0, 0, 2]},
    {"name": "Ball", "translation": [3, 0, 0]}])";

struct SolvedRest : BoundRules {
  explicit SolvedRest(const std::string& yaml) : BoundRules(lamp_and_ball, yaml) {
    RestPose rest(scene);
    SceneCache cache(plan, scene, rest);
    ResultLog results(plan, scene, solution.outcomes, log);
    std::ignore = solve_rest_pose(Schedule(plan, scene), cache, results);
    collect_rest_edits(solution, cache);
    results.finish();
  }

  Solution solution;
};

TEST(SolveRestPose, AChildIsSolvedWhereItsParentsRuleHasPutIt) {
  const SolvedRest solved(
      "- {mode: look-at, source: Bulb, target: {point: [2, 0, -1]}}\n"
      "- {mode: look-at, source: Lamp, target: Ball}");
  ASSERT_EQ(solved.solution.edits.nodes.size(), 2U);
  for (const NodeEdit& edit : solved.solution.edits.nodes) {
    EXPECT_LT(judge::apart(edit.placement.rotation, judge::about(y_axis, 90)), 1e-9);
  }
}

TEST(SolveRestPose, RulesThatCancelLeaveNoEdit) {
  const SolvedRest solved(
      "- {mode: look-at, source: Lamp, target: Ball}\n"
      "- {mode: look-at, source: Lamp, target: {direction: +z}}");
  EXPECT_TRUE(solved.solution.edits.nodes.empty());
  ASSERT_EQ(solved.solution.outcomes.size(), 1U);
  EXPECT_FALSE(solved.solution.outcomes[0].is_changed());
}

TEST(SolveRestPose, ALimitLeavesAResidual) {
  const SolvedRest solved("- {mode: look-at, source: Lamp, target: Ball, limit: 30}");
  const Outcome& outcome = solved.solution.outcomes.at(0);
  EXPECT_TRUE(outcome.is_limited);
  EXPECT_NEAR(outcome.turned_rad, 30 * judge::degree, 1e-9);
  EXPECT_NEAR(outcome.residual_rad, 60 * judge::degree, 1e-9);
}

TEST(SolveRestPose, AMissIsAnErrorUnlessItMayBeSkipped) {
  const std::string onto_itself = "- {mode: look-at, source: Ball, target: {point: [3, 0, 0]}";
  EXPECT_EQ(SolvedRest(onto_itself + "}").log.error_count(), 1U);
  const SolvedRest skipped(onto_itself + ", on-miss: skip}");
  EXPECT_EQ(skipped.log.error_count(), 0U);
  EXPECT_TRUE(skipped.solution.outcomes.at(0).is_skipped);
}

}  // namespace
}  // namespace gltfaim
