#include "math/aim.hpp"

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

Aim random_problem(Dice& dice, double eye_reach) {
  const Mat3 parent = dice.matrix();
  const Quat axes = dice.rotation();
  return {.to_world = parent,
          .from_world = inverse(parent),
          .rest = dice.rotation(),
          .forward = axes * z_axis,
          .up = axes * y_axis,
          .eye = dice.point(eye_reach),
          .target = dice.direction() * 10.0};
}

double missed_by(const Aim& problem, const Quat& rotation) {
  const Mat3 world = problem.to_world * mat3_cast(rotation);
  return apart(world * problem.forward, problem.to_world * problem.target - world * problem.eye);
}

TEST(Aim, MeetsTheTargetWithTheWantedRollUnderAnyParent) {
  Dice dice;
  for (int i = 0; i < 4 * trials; ++i) {
    Aim problem = random_problem(dice, i % 2 == 0 ? 0 : 0.3);
    const double roll = i % 4 < 2 ? 0 : dice.number(-180, 180);
    problem.roll_rad = roll * degree;
    problem.up_world = dice.direction();
    // An eye that sits to one side cannot stay level near a pole.
    if (std::abs(apart(problem.to_world * problem.target, *problem.up_world) - 90) > 70) continue;

    const Solved<Quat> solved = aim(problem);

    ASSERT_TRUE(solved) << i;
    ASSERT_LT(missed_by(problem, *solved), 1e-8) << i;
    const Vec3 sight = normalize(problem.to_world * (*solved * problem.forward));
    const Vec3 side = cross(sight, problem.to_world * (*solved * problem.up));
    ASSERT_LT(apart(side, about(sight, roll) * cross(sight, *problem.up_world)), 1e-7) << i;
  }
}

TEST(Aim, WithoutAWorldUpNoOtherAnswerIsNearerToRest) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Aim problem = random_problem(dice, i % 2 == 0 ? 0 : 2);
    const Quat solved = *aim(problem);
    ASSERT_LT(missed_by(problem, solved), 1e-8);
    for (const double degrees : {-1.0, 1.0}) {
      const Quat other = about(normalize(problem.target), degrees) * solved;
      ASSERT_LT(apart(solved, problem.rest), apart(other, problem.rest));
    }
  }
}

TEST(Aim, IsExactAtAndBesideAPole) {
  EXPECT_LT(apart(*aim({.target = -y_axis, .up_world = y_axis}), about(x_axis, 90)), 1e-9);
  for (const double off : {1e-12, 1e-7, 2e-6, 1e-4}) {
    const Aim problem{.target = {off, -1, -off}, .up_world = y_axis};
    EXPECT_LT(missed_by(problem, *aim(problem)), 1e-8) << off;
  }
}

TEST(Aim, AHingeBringsTheTargetIntoThePlaneAhead) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    Aim problem = random_problem(dice, i % 2 == 0 ? 0 : 0.1);
    const Vec3 hinge = dice.direction();
    problem.hinge = hinge;
    const Solved<Quat> solved = aim(problem);
    ASSERT_TRUE(solved) << i;
    ASSERT_LT(apart(*solved * conjugate(problem.rest) * hinge, hinge), 1e-9);
    ASSERT_LT(apart(cross(hinge, *solved * problem.forward),
                    cross(hinge, problem.target - *solved * problem.eye)),
              1e-8);
  }
}

TEST(Aim, ATargetStraightBehindIsAlwaysReachedTheSameWayRound) {
  for (const double noise : {-1e-9, 0.0, 1e-9}) {
    EXPECT_NEAR(aim({.target = {noise, 0, -1}, .hinge = y_axis})->y, 1, 1e-9) << noise;
  }
}

TEST(Aim, SaysWhyThereIsNoAnswer) {
  EXPECT_EQ(aim({.eye = {2, 0, 0}, .target = x_axis}).status, SolveStatus::out_of_reach);
  EXPECT_EQ(aim({.eye = {0, 0, 2}, .target = x_axis}).status, SolveStatus::out_of_reach);
  EXPECT_EQ(aim({.eye = {2, 0, 0}, .target = {1, 9, 0}, .hinge = y_axis}).status,
            SolveStatus::out_of_reach);
  EXPECT_EQ(aim({.target = x_axis, .hinge = z_axis}).status, SolveStatus::hinge_along_sight);
  EXPECT_EQ(aim({.target = y_axis, .hinge = y_axis}).status, SolveStatus::hinge_along_sight);
}

}  // namespace
}  // namespace gltfaim
