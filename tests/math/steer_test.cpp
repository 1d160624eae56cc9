#include "math/steer.hpp"

#include <array>

#include "math/judge.hpp"
#include "math/playback.hpp"

namespace gltfaim {
namespace {

using namespace judge;

constexpr Steering settling{.speed_rad_per_s = 30 * degree, .dead_zone_rad = 5 * degree};
constexpr std::array<double, 1> at_once_s{0};
constexpr std::array<double, 3> breakpoints_s{0, 2, 10};
constexpr Course clip{.breakpoints_s = breakpoints_s};

std::optional<Heading> toward(double yaw) { return Heading{about(y_axis, yaw)}; }

double yaw_at(const std::vector<Sample>& path, double time_s) {
  const Vec3 sight = play(path, time_s).rotation * z_axis;
  return std::atan2(sight.x, sight.z) / degree;
}

TEST(Steer, TurnsAtFullSpeedAndStopsOnArrival) {
  for (const double yaw : {90.0, 180.0}) {
    const auto path = steer(settling, {identity, at_once_s}, [&](double) { return toward(yaw); });
    EXPECT_NEAR(yaw_at(path, 1), 30, 1e-6);
    EXPECT_NEAR(path.back().time_s, yaw / 30, 1e-9);
    EXPECT_LT(apart(path.back().placement.rotation, about(y_axis, yaw)), 1e-9);
  }
}

TEST(Steer, LastsExactlyTheTimeGiven) {
  for (const double end_s : {1.0, 20.0}) {
    const auto path =
        steer(settling, {identity, breakpoints_s, end_s}, [](double) { return toward(-90); });
    EXPECT_EQ(path.back().time_s, end_s);
    EXPECT_NEAR(yaw_at(path, end_s), std::max(-30 * end_s, -90.0), 1e-6);
  }
}

TEST(Steer, WaitsForTheGoalToLeaveTheDeadZoneThenKeepsPace) {
  const auto path = steer(settling, clip, [](double t) { return toward(3 * t); });
  EXPECT_EQ(yaw_at(path, 1.666), 0);
  EXPECT_NEAR(yaw_at(path, 5.0 / 3 + 0.1), 3, 0.001);
  for (const double t : {2.0, 3.3, 7.7, 10.0}) EXPECT_NEAR(yaw_at(path, t), 3 * t, 1e-6);
}

TEST(Steer, WithoutSettlingItTrailsByTheDeadZone) {
  Steering lazy = settling;
  lazy.settle = false;
  const auto path = steer(lazy, clip, [](double t) { return toward(40 + t); });
  EXPECT_NEAR(yaw_at(path, 6), 41, 1e-6);
  EXPECT_NEAR(yaw_at(path, 99), 45, 1e-6);
}

TEST(Steer, DoesNotShakeWithATremblingGoal) {
  const auto path = steer(settling, clip, [](double t) { return toward(30 + std::sin(20 * t)); });
  EXPECT_NEAR(yaw_at(path, 2), 30, 1.01);
  for (const double t : {2.1, 3.3, 7.7}) EXPECT_NEAR(yaw_at(path, t), yaw_at(path, 2), 1e-9);
}

TEST(Steer, WaitsWhileThereIsNoHeading) {
  const auto path =
      steer(settling, clip, [](double t) { return t < 2 ? std::nullopt : toward(90); });
  EXPECT_EQ(yaw_at(path, 1.9999), 0);
  EXPECT_NEAR(yaw_at(path, 3), 30, 0.001);
}

TEST(Steer, NeverExceedsTheSpeedAndEndsOnTheGoal) {
  const auto goal = [](double t) { return about(y_axis, 150 * std::sin(t)) * about(x_axis, t); };
  const RotationLimit limited({.form = Limit::Form::yaw_pitch, .yaw = {-2.7, 2.7}}, identity, {});
  for (const RotationLimit& joint : {RotationLimit(), limited}) {
    const auto path = steer(settling, clip, [&](double t) { return Heading{goal(t), joint}; });
    for (std::size_t i = 1; i < path.size(); ++i) {
      const double step_s = path[i].time_s - path[i - 1].time_s;
      const double turned = apart(path[i - 1].placement.rotation, path[i].placement.rotation);
      ASSERT_GT(step_s, 0);
      ASSERT_LE(turned, 30 * step_s + 1e-9);
    }
    EXPECT_LT(apart(path.back().placement.rotation, goal(10)), 1e-6);
  }
}

}  // namespace
}  // namespace gltfaim
