// `max-error` holds at every moment, and a second run changes nothing, or `apply` says so.

#include "cli/clips.hpp"

namespace gltfaim::test {
namespace {

using BakeBound = Cli;

double miss_of_a(const Pose& pose) { return pose.miss_deg("A", "T"); }

Vec3 slow_orbit(double time_s) {
  return {6 * std::sin(time_s / 2), 1 + std::sin(time_s), 6 * std::cos(time_s / 2)};
}

TEST_F(BakeBound, HoldsThroughABriefFastSpinOfTheParent) {
  for (const double deg_per_s : {1350.0, 2700.0, 5000.0}) {
    const auto whirl = [&](double time_s) {
      return ry(deg_per_s * std::clamp(time_s - 3, 0., .8));
    };
    const Clip clip(apply(
        animated(aiming({0, 0, 1.5}, {.at = {0.2, 1.6, 0}}, Node{}), {keyed_turns("P", 8, whirl)}),
        look_at("bake: all")));
    const auto miss_at = [&](double time_s) { return miss_of_a(clip.at(time_s)); };
    EXPECT_LE(worst_between(2.9, 3.9, miss_at, 1000), baked_deg) << deg_per_s;
    expect_settled();
  }
}

TEST_F(BakeBound, HoldsForATargetThatLungesBetweenItsKeys) {
  const auto lunge = [](double time_s) {
    return slow_orbit(time_s) * (1.05 + std::sin(40 * time_s));
  };
  const Clip clip(apply(animated(aiming(z_axis), {keyed("T", 4, lunge)}), look_at("bake: all")));
  const auto miss_at = [&](double time_s) { return miss_of_a(clip.at(time_s)); };
  EXPECT_LE(worst_between(0, 4, miss_at, 4000), baked_deg);
  expect_settled();
}

TEST_F(BakeBound, HoldsForATargetThatMovesInSmallSteps) {
  Channel steps = keyed("T", 2, slow_orbit);
  steps.interpolation = "STEP";
  const Clip clip(apply(animated(aiming(z_axis), {steps}), look_at("bake: all")));
  for (std::size_t key = 1; key < steps.times.size(); ++key) {
    EXPECT_LE(miss_of_a(clip.at(steps.times[key] - 0.002)), baked_deg) << key;
  }
}

TEST_F(BakeBound, HoldsWhereAShortTravelWindowPassesTheCornersOfAPath) {
  const auto corner = [](double key) { return 10.0 * (ry(2 * key) * x_axis); };
  const auto place = [&](double time_s) {
    const double key = std::floor(24 * time_s);
    return mix(corner(key), corner(key + 1), 24 * time_s - key);
  };
  Channel path{.node = "A"};
  for (int key = 0; key <= 48; ++key) {
    path.times.push_back(key / 24.0);
    for (int axis = 0; axis < 3; ++axis) path.values.push_back(corner(key)[axis]);
  }
  const Clip clip(apply(animated(aiming(z_axis), {path}),
                        "- {source: A, target: {travel: 0.02}, mode: look-at, bake: all}"));
  const auto miss_at = [&](double time_s) {
    const Vec3 way = normalize(place(time_s + 0.01) - place(time_s - 0.01));
    return glm::degrees(distance(clip.at(time_s).rotation("A") * z_axis, way));
  };
  EXPECT_LE(worst_between(0.5, 1.5, miss_at, 1000), baked_deg);
}

TEST_F(BakeBound, RefusesALimbOrASpinThatWouldTakeTooManySamples) {
  Asset rope;
  rope.add({.name = "T", .at = z_axis});
  for (int bone = 0; bone < 256; ++bone) {
    rope.add({.name = bone == 255 ? "A" : "Link",
              .parent = bone == 0 ? std::nullopt : std::optional<Ref>(bone),
              .at = {0, 0.01, 0}});
  }
  const Channel hour{.node = "T", .times = {0, 3600}, .values = flat({9.0 * z_axis, 9.0 * x_axis})};
  expect_refused(animated(rope, {hour}), look_at("bake: all, chain: 256, ease: 0.5"),
                 {"256 nodes", "3600 s", "samples"});

  const Channel roll{.node = "A", .times = {0, 1}, .values = flat({Vec3(0), z_axis})};
  expect_refused(animated(aiming(z_axis), {roll}),
                 "- {source: A, mode: wheel, hinge: +x, radius: 0.00001, bake: all}",
                 {"too fast", "radius"});
}

TEST_F(BakeBound, KeysTooLargeFor32BitsAreAnErrorWithoutAnOutputToo) {
  const Asset scene = animated(aiming(z_axis, {.scale = Vec3(1e40)}, Node{.scale = Vec3(1e-40)}),
                               {keyed("T", 2, slow_orbit)});
  EXPECT_THAT(attempt(scene, look_at("bake: all, pivot: [0.5, 0, 0]")).err,
              HasSubstr("too large to store"));
  EXPECT_THAT(run("check scene.glb -r rules.yaml").err, HasSubstr("too large to store"));
}

TEST_F(BakeBound, HoldsThroughABriefSquashOfTheParent) {
  const Channel squash{
      .node = "P",
      .path = "scale",
      .times = {0, 10, 10.1, 10.2, 10.3, 12},
      .values = flat({Vec3{1}, Vec3{1}, {10, 1, 1}, {10, 1, 1}, Vec3{1}, Vec3{1}})};
  const Clip clip(apply(animated(aiming(z_axis, {}, Node{}), {keyed("T", 12, slow_orbit), squash}),
                        look_at("bake: all")));
  const auto miss_at = [&](double time_s) { return miss_of_a(clip.at(time_s)); };
  EXPECT_LE(worst_between(9.9, 10.4, miss_at, 500), baked_deg);
  expect_settled();
}

TEST_F(BakeBound, HoldsUnderAFlatParentOrSaysThatItCannot) {
  const auto under = [](double depth) {
    return animated(aiming(z_axis, {}, Node{.scale = {1, 1, depth}}), {keyed("T", 8, slow_orbit)});
  };
  EXPECT_LE(worst(Clip(apply(under(0.001), look_at("bake: all"))), miss_of_a), baked_deg);
  EXPECT_THAT(last.err, Not(HasSubstr("max-error")));
  EXPECT_THAT(attempt(under(1e-5), look_at("bake: all")), warns({"max-error", "stretched"}));
}

TEST_F(BakeBound, HoldsForRandomClipsUnderStretchedAncestors) {
  const std::array<const char*, 3> kinds{"LINEAR", "STEP", "CUBICSPLINE"};
  Random random(41);
  for (std::size_t trial = 0; trial < 9; ++trial) {
    SCOPED_TRACE(trial);
    Asset scene{{.name = "Root", .rotation = random.rotation(), .scale = random.scale()},
                {.name = "P", .parent = "Root", .rotation = random.rotation()},
                {.name = "A", .parent = "P", .at = random.point(0.2), .scale = random.scale()},
                {.name = "T", .at = {0, 0, 10}}};
    const double squash_s = random.number(0.1, 3.7);
    const double whirl_s = random.number(0.1, 3.5);
    const Vec3 axis = random.direction();
    const auto whirl = [&](double time_s) {
      return glm::angleAxis(40 * std::clamp(time_s - whirl_s, 0.0, 0.3), axis);
    };
    const Channel squash{.node = "P",
                         .path = "scale",
                         .times = {squash_s, squash_s + 0.02, squash_s + 0.05},
                         .values = flat({Vec3{1}, glm::abs(random.scale()), Vec3{1}})};
    scene = animated(scene, {wander(random, "T", "translation", kinds.at(trial % 3)),
                             wander(random, "Root", "rotation", kinds.at(trial / 3)),
                             keyed_turns("P", 4, whirl), squash});

    const Clip clip(apply(scene, look_at("bake: all")));
    const auto miss_at = [&](double time_s) {
      return std::abs(time_s - std::round(time_s)) <= 0.001 ? 0 : miss_of_a(clip.at(time_s));
    };
    EXPECT_LE(worst(clip, miss_of_a), baked_deg);
    EXPECT_LE(worst_between(squash_s, squash_s + 0.05, miss_at), baked_deg);
    EXPECT_LE(worst_between(whirl_s, whirl_s + 0.3, miss_at), baked_deg);
    expect_settled();
  }
}

TEST_F(BakeBound, APivotDoesNotCreepAfterARuleWithRest) {
  const Pose pose = solve(aiming({10, 0, 0}),
                          rule("align-normal", "A", "{direction: [0, 1, 0]}", "rest: identity") +
                              look_at("hinge: +y, pivot: [0, 0, 1]"));
  EXPECT_THAT(pose.point("A", z_axis), is_at(z_axis));
  expect_settled();
}

TEST_F(BakeBound, MirroredInstancesWithAPivotSettle) {
  Random random(42);
  Asset scene = aiming(
      {0, 0, 0}, {.rotation = random.rotation(), .scale = {-0.7, 1.5, -1.3}, .mesh = square(1)},
      Node{.rotation = random.rotation()});
  std::vector<Trs> instances(30);
  std::ranges::generate(instances, [&] { return random.transform(); });
  scene.add_instances("A", instances);
  apply(scene, look_at("instances: true, offset: [0, 9, 0], pivot: [-0.33, 0.23, 0.26]"));
  EXPECT_FALSE(untouched());
  expect_settled();
}

TEST_F(BakeBound, ASourceThatGrowsFromNothingIsAimedOnceItCanBeSeen) {
  const Channel grow{.node = "A",
                     .path = "scale",
                     .times = {0, 1, 2},
                     .values = flat({Vec3{0}, Vec3{1}, Vec3{1}})};
  const Asset out =
      apply(animated(aiming({3, 2, -4}, {.scale = Vec3{0}}), {grow}), look_at("bake: all"));
  EXPECT_LE(worst(Clip(out), miss_of_a), baked_deg);
  EXPECT_FALSE(out.node("A").contains("rotation"));
}

TEST_F(BakeBound, ACardWithNoThicknessIsAimed) {
  const Asset scene = animated(aiming(z_axis, {.scale = {1, 0, 1}}), {keyed("T", 4, slow_orbit)});
  EXPECT_LE(worst(Clip(apply(scene, look_at("bake: all"))), miss_of_a), baked_deg);
}

TEST_F(BakeBound, ContactWithAMovingBoxSettlesOrWarns) {
  REQUIRE_SHARED();
  const Asset scene = Asset::load(corpus("BoxAnimated-Embedded/BoxAnimated.gltf"));
  ASSERT_THAT(attempt(scene, rule("align-normal", "{index: 3}", "{index: 2}",
                                  "target-normal: nearest, contact: true, bake: all")),
              exits(0));
  if (!testing::Matches(warns({"second run"}))(last)) expect_settled();
}

}  // namespace
}  // namespace gltfaim::test
