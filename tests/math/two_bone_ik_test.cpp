#include "math/two_bone_ik.hpp"

#include <gmock/gmock.h>

#include "support/random.hpp"

namespace gltfaim {
namespace {

struct LimbPoints {
  Vec3 top;
  Vec3 middle;
  Vec3 end;
};

LimbPoints points_of(const Limb& limb, const LimbRotations& turns) {
  const test::Mat4 upper =
      test::Trs{limb.upper.placement.translation, turns.upper, limb.upper.scale}.matrix();
  test::Mat4 between(limb.between.linear);
  between[3] = {limb.between.origin, 1};
  const test::Mat4 lower =
      upper * between *
      test::Trs{limb.lower.placement.translation, turns.lower, limb.lower.scale}.matrix();
  return {upper[3], lower[3], lower * Vec4(limb.end, 1)};
}

LimbRotations as_it_is(const Limb& limb) {
  return {limb.upper.placement.rotation, limb.lower.placement.rotation};
}

/// The bones are stretched by up to a tenth and often mirrored, and a twist bone lies between them.
Limb random_limb(test::Random& random) {
  const auto scale = [&] { return (Vec3(1) + random.point(0.1)) * (random.chance() ? 1.0 : -1.0); };
  return {.upper = {{random.point(2), random.rotation()}, scale()},
          .between = {glm::mat3_cast(random.rotation()), random.point(0.1)},
          .lower = {{random.direction(), random.rotation()}, scale()},
          .end = random.direction() * random.number(0.8, 1.2),
          .natural_bend = random.direction()};
}

/// The leg hangs down, with its knee bent forward by `bend_deg`.
Limb hanging_leg(double bend_deg) {
  return {.upper = {}, .lower = {{-y_axis, test::rx(bend_deg)}}, .end = -y_axis};
}

TEST(TwoBoneIk, MeetsTheTargetAndBendsTowardThePole) {
  test::Random random(1);
  for (int i = 0; i < 300; ++i) {
    const Limb limb = random_limb(random);
    const Vec3 line = random.direction();
    const Vec3 target = limb.upper.placement.translation + line * random.number(0.8, 1.2);
    const Vec3 pole = random.direction();
    const Solved<LimbRotations> turns = solve_two_bone_ik(limb, target, pole);
    ASSERT_TRUE(turns);
    const auto [top, middle, end] = points_of(limb, *turns);
    EXPECT_FALSE(turns->is_limited);
    EXPECT_THAT(end, test::is_at(target, 1e-9));
    EXPECT_THAT(test::across(line, middle - top), test::is_along(test::across(line, pole)));
  }
}

TEST(TwoBoneIk, LeavesALimbThatIsOnTargetAlone) {
  test::Random random(2);
  for (const double bend_deg : {0.0, 2.0, -3.0, 9.0, 90.0, 170.0}) {
    Limb limb = hanging_leg(bend_deg);
    limb.upper.scale = {1, 1.04, 1};
    limb.natural_bend = random.direction();
    const auto turns = solve_two_bone_ik(limb, points_of(limb, as_it_is(limb)).end);
    EXPECT_THAT(turns->upper, test::is_turn(limb.upper.placement.rotation));
    EXPECT_THAT(turns->lower, test::is_turn(limb.lower.placement.rotation));
  }
}

TEST(TwoBoneIk, PointsStraightAtATargetThatIsOutOfReach) {
  const Limb limb = hanging_leg(40);
  const auto turns = solve_two_bone_ik(limb, {3, 0, 4});
  EXPECT_TRUE(turns->is_limited);
  EXPECT_THAT(points_of(limb, *turns).end, test::is_at({1.2, 0, 1.6}));
}

TEST(TwoBoneIk, BendsTheNaturalWayWhileTheInputPassesThroughStraight) {
  for (int tenths = -30; tenths <= 200; ++tenths) {
    const Limb limb = hanging_leg(tenths / 10.0);
    const auto turns = solve_two_bone_ik(limb, {0, -1.2, 0});
    EXPECT_THAT(points_of(limb, *turns).middle, test::is_at({0, -0.6, 0.8})) << tenths;
  }
}

TEST(TwoBoneIk, DoesNotJumpAsAStretchedLimbStraightens) {
  test::Random random(3);
  for (int i = 0; i < 40; ++i) {
    const Limb limb = random_limb(random);
    const Vec3 line = random.direction();
    const auto solve = [&](double span) {
      return *solve_two_bone_ik(limb, limb.upper.placement.translation + span * line);
    };
    double near = 1.2;
    double far = 4;
    while (far - near > 1e-9) (solve((near + far) / 2).is_limited ? far : near) = (near + far) / 2;
    EXPECT_THAT(solve(near - 1e-5).lower, test::is_turn(solve(4).lower, 1));
    EXPECT_THAT(solve(near - 1e-5).upper, test::is_turn(solve(4).upper, 1));
  }
}

TEST(TwoBoneIk, HasNoSolutionForABoneOfNoLength) {
  Limb limb = hanging_leg(10);
  limb.end = zero;
  EXPECT_FALSE(solve_two_bone_ik(limb, x_axis));
}

}  // namespace
}  // namespace gltfaim
