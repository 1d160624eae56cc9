#include "math/rotation_limit.hpp"

#include "math/judge.hpp"

namespace gltfaim {
namespace {

using namespace judge;

using enum Limit::Form;

Range range(double min, double max) { return {min * degree, max * degree}; }

/// For a source that faces +z with +y up.
Quat facing(double yaw, double pitch = 0, double roll = 0) {
  return about(y_axis, yaw) * about(x_axis, -pitch) * about(z_axis, roll);
}

TEST(RotationLimit, AConeShortensTheTurnFromRest) {
  const Quat rest = about(z_axis, 50);
  const RotationLimit joint({.form = cone, .turn = range(-20, 20)}, rest, {});
  EXPECT_FALSE(joint.clamp(about(x_axis, 20) * rest));
  EXPECT_LT(apart(joint.clamp(about(x_axis, 70) * rest).value(), about(x_axis, 20) * rest), 1e-9);
}

TEST(RotationLimit, AHingeStopsAtTheNearerEndEvenPastAHalfTurn) {
  const RotationLimit joint({.form = about_hinge, .turn = range(-10, 250)}, identity,
                            {.hinge = y_axis});
  EXPECT_FALSE(joint.clamp(facing(-120)));
  EXPECT_LT(apart(joint.clamp(facing(-70)).value(), facing(250)), 1e-9);
  EXPECT_LT(apart(joint.clamp(facing(-50)).value(), facing(-10)), 1e-9);
}

TEST(RotationLimit, YawAndPitchAreClampedApartAndRollIsKept) {
  const Limit limit{.form = yaw_pitch, .yaw = range(-10, 40), .pitch = range(-5, 30)};
  const Quat rest = about({0.6, 0, 0.8}, 70);
  const auto clamped = [&](const RotationLimit::Axes& axes, const Quat& turn) {
    return conjugate(rest) * RotationLimit(limit, rest, axes).clamp(rest * turn).value();
  };
  EXPECT_LT(apart(clamped({}, facing(90, 60, 15)), facing(40, 30, 15)), 1e-9);
  EXPECT_LT(apart(clamped({}, facing(20, -60)), facing(20, -5)), 1e-9);
  // A mirror reverses yaw as the world sees it; pitch is still toward up.
  EXPECT_LT(apart(clamped({.handedness = -1}, facing(90, 60)), facing(10, 30)), 1e-9);
  EXPECT_LT(apart(clamped({.hinge = rest * x_axis}, facing(0, 60)), facing(0, 30)), 1e-9);
  EXPECT_LT(apart(clamped({.hinge = rest * -y_axis}, facing(90)), facing(40)), 1e-9);
}

TEST(RotationLimit, APitchLimitBacksAwayFromAPoleWithoutSpinning) {
  Dice dice;
  for (int i = 0; i < trials; ++i) {
    const Quat rest = dice.rotation();
    const RotationLimit::Axes axes{.handedness = i % 4 < 2 ? 1.0 : -1.0};
    const RotationLimit joint({.form = yaw_pitch, .pitch = range(-45, 45)}, rest, axes);
    const double sign = i % 2 == 0 ? 1 : -1;
    const Quat clamped = joint.clamp(rest * facing(30, 90 * sign)).value();
    ASSERT_LT(apart(clamped, rest * facing(30, 45 * sign)), 1e-6);
  }
}

TEST(RotationLimit, GoesTheLongWayRatherThanThroughALimit) {
  const Range wide = range(-170, 170);
  for (const RotationLimit& joint :
       {RotationLimit({.form = cone, .turn = wide}, identity, {}),
        RotationLimit({.form = about_hinge, .turn = wide}, identity, {.hinge = y_axis}),
        RotationLimit({.form = yaw_pitch, .yaw = wide}, identity, {})}) {
    EXPECT_NEAR(joint.gap(facing(160), facing(-160)), 320 * degree, 1e-9);
    EXPECT_LT(apart(joint.advance(facing(160), facing(-160), 5 * degree), facing(155)), 1e-9);
  }
}

TEST(RotationLimit, GoesTheShortWayWhereNothingLimitsIt) {
  const Limit pitch_only{.form = yaw_pitch, .pitch = range(-5, 30)};
  const RotationLimit nodding(pitch_only, identity, {});
  for (const RotationLimit& joint :
       {RotationLimit(), RotationLimit({.form = cone}, identity, {}), nodding,
        RotationLimit(pitch_only, identity, {.hinge = y_axis})}) {
    EXPECT_NEAR(joint.gap(facing(160), facing(-160)), 40 * degree, 1e-9);
    EXPECT_LT(apart(joint.advance(facing(160), facing(-160), 5 * degree), facing(165)), 1e-9);
  }
  EXPECT_NEAR(nodding.gap(facing(0, 0, 175), facing(0, 0, -175)), 10 * degree, 1e-9);
}

TEST(RotationLimit, ArrivesInBoundedStepsWithoutLeavingItsRange) {
  Dice dice;
  const Limit limit{.form = yaw_pitch, .yaw = range(-150, 150), .pitch = range(-10, 85)};
  const RotationLimit joint(limit, identity, {});
  const auto allowed = [&] {
    const Vec3 share = dice.point(1);
    return facing(150 * share.x, 37.5 + 47.5 * share.y, 180 * share.z);
  };
  for (int i = 0; i < 20; ++i) {
    Quat now = allowed();
    const Quat goal = allowed();
    for (int step = 0; step < 300; ++step) {
      const Quat next = joint.advance(now, goal, 2 * degree);
      const Vec3 sight = next * z_axis;
      ASSERT_LE(apart(now, next), 2 + 1e-9);
      ASSERT_LE(std::abs(std::atan2(sight.x, sight.z)), 150.01 * degree);
      ASSERT_NEAR(std::asin(sight.y), 37.5 * degree, 47.51 * degree);
      now = next;
    }
    ASSERT_LT(apart(now, goal), 1e-9);
  }
}

}  // namespace
}  // namespace gltfaim
