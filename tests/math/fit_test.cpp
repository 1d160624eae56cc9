#include "math/fit.hpp"

#include <array>

#include "math/judge.hpp"
#include "math/playback.hpp"
#include "math/sampler.hpp"

namespace gltfaim {
namespace {

using namespace judge;

constexpr Tolerance tolerance{0.1 * degree, 0.001};
constexpr std::array<double, 2> ends_s{0, 4};

std::vector<Sample> sampled(FunctionRef<std::optional<Placement>(double)> motion,
                            std::size_t most = 100'000) {
  const auto sample_at = [&](double time_s, std::span<Sample> nodes) {
    const std::optional<Placement> placement = motion(time_s);
    nodes[0] = {.placement = placement.value_or(Placement{}), .bound = tolerance};
    return placement.has_value();
  };
  const LimbSamples samples = sample_motion(
      sample_at, {.breakpoints_s = ends_s, .longest_step_s = 1.0 / 60, .most_samples = most});
  return samples.empty() ? std::vector<Sample>() : samples[0];
}

Placement yawed(double degrees) { return {.rotation = about(y_axis, degrees)}; }

Placement fly_by(double t) { return yawed(std::atan((t - 1.7) / 0.01) / degree); }
Placement clipped(double t) { return yawed(std::clamp(90 * std::sin(3 * t), -40.0, 70.0)); }
Placement tumble(double t) { return {zero, about(y_axis, 200 * t) * about(x_axis, 30 * t)}; }
Placement glide(double t) { return {.translation = {std::sin(t), t * t / 9, 0}}; }

TEST(Fit, PlaybackStaysWithinToleranceBetweenKeys) {
  for (const auto motion : {fly_by, clipped, tumble, glide}) {
    const std::vector<Sample> keys = fit_keys(sampled(motion), {});
    EXPECT_LT(keys.size(), 150U);
    for (int tick = 0; tick <= 8000; ++tick) {
      const double t = tick / 2000.0;
      ASSERT_LE(apart(play(keys, t).rotation, motion(t).rotation), 0.1) << t;
      ASSERT_LE(distance(play(keys, t).translation, motion(t).translation), 0.001) << t;
    }
    for (const Sample& key : keys) ASSERT_EQ(key.time_s, static_cast<float>(key.time_s));
  }
}

TEST(Fit, AnEvenTurnTakesOnlyTheKeysThatKeepItsDirection) {
  EXPECT_EQ(fit_keys(sampled([](double t) { return yawed(20 * t); }), {}).size(), 2U);
  const auto keys = fit_keys(sampled([](double t) { return yawed(180 * t); }), {});
  EXPECT_LE(keys.size(), 8U);
  EXPECT_LT(apart(play(keys, 2.5).rotation, about(y_axis, 90)), 0.1);
}

TEST(Fit, AJumpIsMarkedAndTakesUnderAMillisecond) {
  const auto samples = sampled([](double t) { return yawed(t < 1.234 ? 0 : 170); });
  const auto keys = fit_keys(samples, {});
  EXPECT_EQ(std::ranges::count_if(samples, &Sample::jump), 1);
  EXPECT_EQ(keys.size(), 4U);
  EXPECT_LT(apart(play(keys, 1.2335).rotation, identity), 0.1);
  EXPECT_LT(apart(play(keys, 1.2345).rotation, about(y_axis, 170)), 0.1);
}

TEST(Fit, FindsTwoSlightCornersThatHideEachOtherFromTheMiddle) {
  constexpr double deg_per_s = 1;
  const auto zigzag = [](double t) {
    return yawed(deg_per_s * (t < 1 ? t : t < 3 ? 2 - t : t - 4));
  };
  const auto sample_at = [&](double time_s, std::span<Sample> nodes) {
    nodes[0] = {.placement = zigzag(time_s), .bound = tolerance};
    return true;
  };
  const std::array inputs{InputSpan{.corners_rad_per_s = 4 * deg_per_s * degree}};
  const LimbSamples samples =
      sample_motion(sample_at, {.breakpoints_s = ends_s, .inputs = inputs, .most_samples = 1000});
  for (const double t : {0.5, 1.0, 3.0}) {
    EXPECT_LE(apart(play(samples.at(0), t).rotation, zigzag(t).rotation), 0.1) << t;
  }
}

TEST(Fit, AMissHoldsTheLastPoseOrElseTheFirst) {
  const auto samples = sampled([](double t) {
    return t < 1 || (t > 2 && t < 3) ? std::nullopt : std::optional(yawed(10 * t));
  });
  EXPECT_LT(apart(play(samples, 0).rotation, about(y_axis, 10)), 0.01);
  EXPECT_LT(apart(play(samples, 2.9).rotation, about(y_axis, 20)), 0.01);
}

TEST(Fit, GivesUpAtTheSampleBudget) {
  EXPECT_TRUE(sampled([](double) { return Placement{}; }, 100).empty());
  EXPECT_TRUE(sampled([](double t) { return yawed(90 * std::sin(1e4 * t)); }, 1000).empty());
}

}  // namespace
}  // namespace gltfaim
