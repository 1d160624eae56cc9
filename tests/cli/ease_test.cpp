// The filters over time, `ease` and a map of weights, and the warning that suggests `ease`.

#include "cli/clips.hpp"

namespace gltfaim::test {
namespace {

using Ease = Cli;
using WeightMap = Cli;
using JumpWarning = Cli;

/// T stands ahead of A, and from the second second 90° to its left.
const Channel side_step{.node = "T",
                        .times = {0, 2, 4},
                        .values = flat({z_axis, x_axis, x_axis}),
                        .interpolation = "STEP"};

/// The share of a centred raised-cosine window that lies before a time, given in widths.
double window_share(double widths) {
  const double x = std::clamp(widths, -0.5, 0.5);
  return x + 0.5 + std::sin(2 * glm::pi<double>() * x) / (2 * glm::pi<double>());
}

TEST_F(Ease, SpreadsASuddenTurnOverARaisedCosineWithNoDelay) {
  const Asset scene = animated(aiming(z_axis), {side_step});
  for (const std::string& rules : {look_at("bake: all, ease: 0.6, rest: identity"),
                                   look_at("bake: all, ease: 0.6, hinge: +y, rest: identity")}) {
    const Clip clip(apply(scene, rules));
    const auto error_deg = [&](double time_s) {
      return degrees_between(clip.at(time_s).rotation("A"),
                             ry(90 * window_share((time_s - 2) / 0.6)));
    };
    EXPECT_LE(worst_between(0, 4, error_deg), baked_deg);
    expect_settled();
  }
}

TEST_F(Ease, LetsTheClipsOwnQuickMotionThrough) {
  const auto nod = [](double time_s) { return rx(10 * std::sin(20 * time_s)); };
  const Asset scene = animated(aiming(x_axis), {keyed_turns("A", 2, nod)});
  const Asset out = apply(scene, look_at("bake: all, hinge: +y, ease: 1, into: Eased"));
  const Clip before(out, "Clip");
  const Clip after(out, "Eased");
  const auto pitch_error_deg = [&](double time_s) {
    return std::abs(degrees_between(after.at(time_s).direction("A"), y_axis) -
                    degrees_between(before.at(time_s).direction("A"), y_axis));
  };
  EXPECT_LE(worst_between(0.5, 1.5, pitch_error_deg), 3);
  EXPECT_NEAR(heading_deg(after.at(1), "A"), 90, 3);
}

TEST_F(Ease, StopsAtACutInTheSourcesOwnMotion) {
  const Channel cut{.node = "A",
                    .times = {0, 2, 4},
                    .values = flat({-z_axis, -x_axis, -x_axis}),
                    .interpolation = "STEP"};
  const Clip clip(apply(animated(aiming(Vec3{0}, {.at = -z_axis}), {cut}),
                        look_at("bake: all, ease: 1, rest: identity")));
  EXPECT_THAT(clip.at(1.99).rotation("A"), is_turn(no_turn, baked_deg));
  EXPECT_THAT(clip.at(2.01).rotation("A"), is_turn(ry(90), baked_deg));
}

TEST_F(Ease, KeepsALoop) {
  const Channel there_and_back{
      .node = "T", .times = {0, 0.2, 4}, .values = flat({z_axis, x_axis, z_axis})};
  const Clip clip(apply(animated(aiming(z_axis), {there_and_back}),
                        look_at("bake: all, ease: 1, rest: identity")));
  EXPECT_THAT(clip.at(4).rotation("A"), is_turn(clip.at(0).rotation("A"), 2 * baked_deg));
  EXPECT_GT(heading_deg(clip.at(4), "A"), 10);
}

TEST_F(Ease, WorksInEveryModeAndKeepsAPivotStill) {
  const Channel tip{.node = "T",
                    .path = "rotation",
                    .times = {0, 2, 4},
                    .values = flat_turns({no_turn, rz(60), rz(60)}),
                    .interpolation = "STEP"};
  for (const char* mode : {"align-normal", "copy-rotation"}) {
    const Clip clip(apply(animated(aiming(z_axis), {tip}),
                          rule(mode, "A", "T", "bake: all, ease: 1, pivot: [1, 0, 0], into: Soft")),
                    "Soft");
    EXPECT_THAT(clip.at(2).rotation("A"), is_turn(rz(30), baked_deg)) << mode;
    EXPECT_THAT(clip.at(2.1).point("A", x_axis), is_at(x_axis, 0.003)) << mode;
    expect_settled();
  }
}

TEST_F(Ease, RefusesAWindowThatWouldTakeTooManySamples) {
  const Channel day{.node = "T", .times = {0, 86'400}, .values = flat({z_axis, x_axis})};
  expect_refused(animated(aiming(z_axis), {day}), look_at("bake: all, ease: 0.01"), {"samples"});
}

TEST_F(WeightMap, HandsACameraOverAlongASmoothstepAndStaysUpright) {
  Asset scene = aiming({0, -1, 2});
  scene.add({.name = "Door", .at = {3, 2, 0}});
  scene.add({.name = "Other"});
  const Asset out =
      apply(animated(scene, {spin("Other", 0, 10)}),
            look_at("bake: all") + rule("look-at", "A", "Door", "weight: {2: 0, 3: 1}, bake: all"));
  const Clip clip(out);
  const auto error_deg = [&](double time_s) {
    const Pose pose = clip.at(time_s);
    const double whole_deg = degrees_between(pose.point("T"), pose.point("Door"));
    const double weight = glm::smoothstep(2.0, 3.0, time_s);
    return std::max({std::abs(pose.miss_deg("A", "T") - weight * whole_deg),
                     std::abs(pose.miss_deg("A", "Door") - (1 - weight) * whole_deg),
                     std::abs(degrees_between(pose.direction("A", x_axis), y_axis) - 90)});
  };
  EXPECT_LE(worst_between(0, 4, error_deg), baked_deg);
  EXPECT_LE(Pose(out).miss_deg("A", "T"), exact_deg);
  expect_settled();
}

TEST_F(WeightMap, AtZeroLeavesTheClipsOwnMotion) {
  const Clip clip(apply(animated(aiming(-x_axis), {spin("A", 0, 40)}),
                        look_at("weight: {1: 1, 2: 0}, bake: all")));
  EXPECT_THAT(clip.at(0.5).rotation("A"), is_turn(ry(-90), baked_deg));
  EXPECT_THAT(clip.at(3).rotation("A"), is_turn(ry(30), baked_deg));
}

TEST_F(WeightMap, RefusesBadTimesAndWeights) {
  const Asset scene = animated(aiming(z_axis), {side_step});
  for (const char* map : {"{soon: 1}", "{1: 2}", "{}", "{1: 0, 1.0: 1}"}) {
    expect_refused(scene, look_at(fmt::format("bake: all, weight: {}", map)), {"rules.yaml:1:"});
  }
}

TEST_F(JumpWarning, NamesAJumpThatALimitCausesUntilItIsEased) {
  const Channel passes_behind{
      .node = "T", .times = {0, 4}, .values = flat({{3, 0, -2}, {-3, 0, -2}})};
  const Asset scene = animated(aiming({3, 0, -2}), {passes_behind});
  const std::string keys = "bake: all, rest: identity, limit: {yaw: [-70, 70], pitch: [-30, 30]}";
  EXPECT_THAT(attempt(scene, look_at(keys)), warns({"140°", "at 2.001 s", "'Clip'", "ease"}));
  EXPECT_THAT(attempt(scene, look_at(keys + ", ease: 0.5")), has_no_warning());
}

TEST_F(JumpWarning, IsNotGivenForAJumpOfTheInput) {
  EXPECT_THAT(attempt(animated(aiming(z_axis), {side_step}), look_at("bake: all")),
              has_no_warning());
}

}  // namespace
}  // namespace gltfaim::test
