#include "cli/clips.hpp"
#include "cli/compress.hpp"

namespace gltfaim::test {
namespace {

using Bake = Cli;

const std::string bake_all = look_at("bake: all");
const Channel fly_by{.node = "T", .times = {0, 4}, .values = flat({{-9, 1, 2}, {9, 3, 2}})};

/// How far A's world rotation is from upright and on target.
double aim_error_deg(const Pose& pose) {
  const Vec3 z = glm::normalize(pose.point("T") - pose.point("A"));
  const Vec3 x = glm::normalize(glm::cross(y_axis, z));
  return degrees_between(Trs::of(pose.world("A")).rotation,
                         glm::quat_cast(glm::dmat3{x, glm::cross(z, x), z}));
}

TEST_F(Bake, MustBeDecidedWhenAClipAnimatesWhatTheRuleWrites) {
  for (const bool as_pointer : {false, true}) {
    Channel channel = spin("A", 0, 40);
    channel.clip = "Wiggle";
    channel.as_pointer = as_pointer;
    const Asset scene = animated(aiming(x_axis), {channel});
    expect_refused(scene, look_at(), {"Wiggle", "bake", "all", "none"});
    EXPECT_THAT(solve(scene, look_at("bake: none")).rotation("A"), is_turn(ry(90)));
    EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 0));
  }
  expect_refused(animated(aiming(x_axis), {hold("Slide", "A", y_axis)}),
                 look_at("pivot: [0, 0, 1]"), {"Slide"});
}

TEST_F(Bake, IsSuggestedWhenAClipMovesTheTargetOrAnAncestor) {
  for (const char* moved : {"T", "P"}) {
    const Asset scene = animated(aiming(x_axis, {}, Node{}), {hold("Drift", moved, z_axis)});
    EXPECT_THAT(attempt(scene, look_at()), warns({"Drift"}));
    EXPECT_THAT(attempt(scene, look_at("bake: none")), has_no_warning());
  }
}

TEST_F(Bake, SolvesEachClipInPlaceFromTheRestPose) {
  Asset scene = aiming({1, 0, 1});
  scene.add({.name = "Other"});
  const Asset out = apply(animated(scene, {hold("L", "T", -x_axis), hold("R", "T", x_axis),
                                           hold("Idle", "Other", y_axis)}),
                          bake_all);
  EXPECT_THAT(Clip(out, "L").at(0.5).rotation("A"), is_turn(ry(-90), baked_deg));
  EXPECT_THAT(Clip(out, "R").at(0.5).rotation("A"), is_turn(ry(90), baked_deg));
  EXPECT_THAT(Clip(out, "Idle").at(0.5).rotation("A"), is_turn(ry(45), baked_deg));
  EXPECT_THAT(Pose(out).rotation("A"), is_turn(ry(45)));
  EXPECT_EQ(out.json["animations"].size(), 3U);
  expect_settled();
}

TEST_F(Bake, SolvesOnlyTheNamedClips) {
  const Asset scene = animated(aiming({1, 0, 1}), {hold("L", "T", -x_axis), hold("", "T", x_axis)});
  for (const auto& [choice, first_deg, second_deg] :
       {std::tuple{"L", -90, 0}, {"'#1'", 0, 90}, {"[L, '#1']", -90, 90}}) {
    const Asset out = apply(scene, look_at(std::string("bake: ") + choice));
    EXPECT_THAT(Clip(out, 0).at(0.5).rotation("A"), is_turn(ry(first_deg), baked_deg)) << choice;
    EXPECT_THAT(Clip(out, 1).at(0.5).rotation("A"), is_turn(ry(second_deg), baked_deg)) << choice;
    EXPECT_FALSE(out.node("A").contains("rotation")) << choice;
  }
  expect_refused(scene, look_at("bake: Dance"), {"rules.yaml:1:", "Dance"});
}

TEST_F(Bake, NeverFlipsSignBetweenKeysAsTheTargetOrbits) {
  const Asset scene = animated(
      {{.name = "A"}, {.name = "Arm"}, {.name = "T", .parent = "Arm", .at = {0, 1, 3}}},
      {{.node = "Arm",
        .path = "rotation",
        .times = {0, 1, 2, 3, 4, 5, 6},
        .values = flat_turns({ry(0), ry(120), ry(240), ry(360), ry(480), ry(600), ry(720)})}});
  const Clip clip(apply(scene, bake_all));
  EXPECT_LE(worst(clip, aim_error_deg), baked_deg);
  const auto& keys = clip.track("A").values;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    EXPECT_GE(glm::dot(keys[i - 1], keys[i]), 0);
    EXPECT_NEAR(glm::length(keys[i]), 1, 1e-6);
  }
  EXPECT_LT(keys.size(), 30U);
}

TEST_F(Bake, HoldsAShortChannelAndKeepsTheClipsLength) {
  const Channel brief{.node = "T", .times = {1, 2}, .values = flat({{-1, 0, 1}, {1, 0, 1}})};
  const Clip clip(apply(animated({{.name = "A"}, {.name = "T", .at = z_axis}, {.name = "Fan"}},
                                 {brief, spin("Fan", 0, 90)}),
                        bake_all));
  EXPECT_EQ(clip.end_s(), 4);
  EXPECT_THAT(clip.at(0.5).rotation("A"), is_turn(ry(-45), baked_deg));
  EXPECT_THAT(clip.at(3.5).rotation("A"), is_turn(ry(45), baked_deg));
}

TEST_F(Bake, KeepsTheLengthOfAClipWhoseLongestChannelItReplaces) {
  EXPECT_EQ(Clip(apply(animated(aiming(x_axis), {spin("A", 0, 40)}), bake_all)).end_s(), 4);
}

TEST_F(Bake, TurnsAMatrixNodeIntoTheSameTrs) {
  const Asset out = apply(
      animated(
          aiming({1, 2, 9},
                 {.at = {1, 2, -3}, .rotation = ry(20), .scale = {2, 3, 4}, .as_matrix = true}),
          {fly_by}),
      look_at("bake: Clip"));
  EXPECT_FALSE(out.node("A").contains("matrix"));
  const Trs rest = Pose(out).local("A");
  EXPECT_THAT(rest.translation, is_at({1, 2, -3}));
  EXPECT_THAT(rest.rotation, is_turn(ry(20)));
  EXPECT_THAT(rest.scale, is_at({2, 3, 4}));
  EXPECT_LE(worst(Clip(out), aim_error_deg), baked_deg);
}

TEST_F(Bake, OnlyAppendsAndLeavesASharedSamplerAlone) {
  Asset scene = animated(aiming(x_axis), {spin("A", 0, 40), fly_by});
  scene.json["animations"][0]["channels"].push_back(
      {{"sampler", 0}, {"target", {{"node", scene.add({.name = "Twin"})}, {"path", "rotation"}}}});
  const Asset out = apply(scene, bake_all);
  EXPECT_LE(worst(Clip(out), aim_error_deg), baked_deg);
  EXPECT_EQ(Clip(out).track("Twin").values, Clip(scene).track("Twin").values);
  EXPECT_TRUE(out.buffers.at(0).starts_with(scene.buffers[0]));
  for (const Json& change : Json::diff(scene.json, out.json)) {
    if (change["op"] == "add") continue;
    EXPECT_THAT(change["path"].get<std::string>(),
                testing::AnyOf("/buffers/0/byteLength", "/animations/0/channels/0/sampler"));
  }
}

TEST_F(Bake, StartsFromTheMotionThatTheSourceAlreadyHas) {
  const Clip clip(
      apply(animated(aiming(x_axis), {spin("A", -60, 20)}), look_at("bake: all, weight: 0.5")));
  for (const double time_s : {0.0, 1.0, 4.0}) {
    EXPECT_THAT(clip.at(time_s).rotation("A"), is_turn(ry(15 + 10 * time_s), baked_deg));
  }
}

TEST_F(Bake, LeavesAChannelThatIsWithinTheBound) {
  const Asset scene = animated(aiming(x_axis, {.rotation = ry(90)}), {spin("A", 90.4, 89.6)});
  apply(scene, look_at("bake: all, max-error: 0.5"));
  EXPECT_TRUE(untouched());
  apply(scene, bake_all);
  EXPECT_FALSE(untouched());
}

TEST_F(Bake, SpendsKeysWhereTheyAreNeeded) {
  const Asset scene =
      animated(aiming(x_axis),
               {{.node = "T", .times = {0, 60}, .values = flat({{-300, 0, 1}, {300, 0, 1}})}});
  const std::vector<double> times = Clip(apply(scene, bake_all)).track("A").times;
  const auto in_the_pass =
      std::ranges::count_if(times, [](double t) { return std::abs(t - 30) < 3; });
  EXPECT_LT(times.size(), 150U);
  EXPECT_GT(2 * in_the_pass, std::ssize(times));
}

TEST_F(Bake, CatchesADartThatFallsBetweenFrames) {
  const Channel dart{.node = "T",
                     .times = {0, 7.001, 7.006, 7.011, 20},
                     .values = flat({z_axis, z_axis, {1, 0, 1}, z_axis, z_axis})};
  EXPECT_LE(aim_error_deg(Clip(apply(animated(aiming(z_axis), {dart}), bake_all)).at(7.006)),
            baked_deg);
}

TEST_F(Bake, HoldsTheLastSolvedPoseThroughAMomentaryMiss) {
  const Channel blink{.node = "T",
                      .times = {0, 1, 2, 3, 4},
                      .values = flat({Vec3{0}, x_axis, Vec3{0}, -x_axis, -x_axis}),
                      .interpolation = "STEP"};
  const Clip clip(apply(animated(aiming(z_axis), {blink}), bake_all));
  for (const auto& [time_s, yaw_deg] : {std::pair{0.5, 90}, {1.5, 90}, {2.5, 90}, {3.5, -90}}) {
    EXPECT_THAT(clip.at(time_s).rotation("A"), is_turn(ry(yaw_deg), baked_deg)) << time_s;
  }
}

TEST_F(Bake, ReadsQuantisedPointerAndCompressedKeys) {
  const Asset rig = aiming({3, 1, 2}, {.at = y_axis}, Node{});
  for (const Component component : {Component::i8, Component::u8, Component::i16, Component::u16}) {
    Channel turning = spin("P", 10, 140);
    turning.storage = {component, true};
    EXPECT_LE(worst(Clip(apply(animated(rig, {turning}), bake_all)), aim_error_deg), baked_deg);
  }

  std::vector<Channel> pointers{fly_by, spin("A", 0, 40)};
  for (Channel& channel : pointers) channel.as_pointer = true;
  const Clip pointed(apply(animated(rig, pointers), bake_all));
  EXPECT_LE(worst(pointed, aim_error_deg), baked_deg);
  EXPECT_NO_THROW(std::ignore = pointed.track("A"));

  Asset packed = animated(rig, {fly_by});
  const Clip plain(apply(packed, bake_all));
  compress_with_meshopt(packed);
  Asset out = apply(packed, bake_all);
  out.json["animations"][0]["channels"].erase(0);  // compressed, so not ours to play
  EXPECT_EQ(Clip(out).track("A").values, plain.track("A").values);
}

TEST_F(Bake, TracksRandomMotionWithinTheBound) {
  Random random(31);
  for (const char* interpolation : {"LINEAR", "STEP", "CUBICSPLINE"}) {
    for (const double bound_deg : {0.02, 0.1, 1.0}) {
      SCOPED_TRACE(fmt::format("{} within {}", interpolation, bound_deg));
      const Asset scene =
          animated(aiming(5.0 * z_axis, {.at = random.point(1)}, Node{.scale = Vec3{2}}),
                   {wander(random, "T", "translation", interpolation),
                    wander(random, "P", "rotation", interpolation)});
      const Clip clip(apply(scene, look_at(fmt::format("bake: all, max-error: {}", bound_deg))));
      EXPECT_LE(worst(clip, aim_error_deg), bound_deg);
      expect_settled();
    }
  }
}

TEST_F(Bake, FollowsDenseKeysThroughAFlyByAndACut) {
  const auto fly_past = [](double t) { return Vec3{8 * (t - 2), 0.3 * std::sin(t), 0.4}; };
  // The bearing turns evenly throughout, so only the distance tells of the cut.
  const auto cut_closer = [](double t) { return ry(40 * t) * z_axis * (t < 2.5 ? 30.0 : 1.0); };
  for (const std::function<Vec3(double)>& path :
       std::vector<std::function<Vec3(double)>>{fly_past, cut_closer}) {
    Channel channel{.node = "T", .times = {}, .values = {}};
    for (int key = 0; key <= 120; ++key) {
      channel.times.push_back(key / 30.0);
      std::ranges::copy(flat({path(key / 30.0)}), std::back_inserter(channel.values));
    }
    EXPECT_LE(worst(Clip(apply(animated(aiming(z_axis), {channel}), bake_all)), aim_error_deg),
              baked_deg);
    expect_settled();
  }
}

TEST_F(Bake, AlignsToARandomlyTumblingTargetWithinTheBound) {
  Random random(32);
  for (const char* interpolation : {"LINEAR", "STEP", "CUBICSPLINE"}) {
    SCOPED_TRACE(interpolation);
    const Asset scene =
        animated(aiming(z_axis, {}, Node{}), {wander(random, "T", "rotation", interpolation),
                                              wander(random, "P", "rotation", interpolation)});
    const auto error_deg = [](const Pose& pose) {
      return degrees_between(pose.normal("A"), pose.normal("T"));
    };
    EXPECT_LE(worst(Clip(apply(scene, align_normal("bake: all"))), error_deg), baked_deg);
    expect_settled();
  }
}

TEST_F(Bake, FollowsAParentWhoseScaleChanges) {
  const Channel swell{
      .node = "P", .path = "scale", .times = {0, 4}, .values = flat({Vec3{1}, {3, 1, 1}})};
  const Clip clip(apply(animated(aiming({1, 0, 1}, {}, Node{}), {swell}), bake_all));
  EXPECT_THAT(clip.at(2).rotation("A"), is_turn(ry(26.565), baked_deg));
}

TEST_F(Bake, KeepsAPivotStill) {
  const Clip clip(
      apply(animated(aiming({5, 0, 5}), {fly_by}), look_at("bake: all, pivot: [1, 0, -1]")));
  const auto drift = [](const Pose& pose) {
    return glm::distance(pose.point("A", {1, 0, -1}), Vec3{1, 0, -1});
  };
  // The bound on translation, plus the bound on rotation at the pivot's distance from the origin.
  EXPECT_LE(worst(clip, drift), 0.001 + glm::radians(baked_deg) * std::sqrt(2.0));
  expect_settled();
}

TEST_F(Bake, ABarrelFollowsItsBakedTurret) {
  const Asset scene = animated({{.name = "Turret"},
                                {.name = "A", .parent = "Turret", .at = {0, 1, 0.3}},
                                {.name = "T", .at = {2, 2, 2}}},
                               {fly_by});
  const Clip clip(apply(scene, look_at("hinge: +x, bake: all") +
                                   rule("look-at", "Turret", "T", "hinge: +y, bake: all")));
  EXPECT_LE(worst(clip, [](const Pose& pose) { return pose.miss_deg("A", "T"); }), 2 * baked_deg);
  expect_settled();
}

TEST_F(Bake, DrivesAVehicleOverTerrain) {
  Random random(33);
  const Asset scene =
      animated({{.name = "A", .at = {0, 3, 0.1}}, {.name = "T", .mesh = random.terrain(6, 6)}},
               {{.node = "A", .times = {0, 4}, .values = flat({{-5, 3, -3.3}, {5, 3, 4.1}})}});
  const std::vector<Triangle> ground = triangles(scene, Pose(scene), "T");
  const Clip route(scene);
  const auto ground_at = [&](double time_s) {
    return cast_ray(ground, route.at(time_s).point("A"), -y_axis).value();
  };

  const Clip clip(apply(scene, align_normal("target-normal: below, contact: true, bake: all")));
  for (const double time_s : clip.probe_times()) {
    const Pose pose = clip.at(time_s);
    if (ground_at(time_s - 0.001).normal != ground_at(time_s + 0.001).normal) continue;  // a jump
    ASSERT_THAT(pose.point("A"), is_at(ground_at(time_s).point, 0.001)) << time_s;
    ASSERT_THAT(pose.normal("A"), is_along(ground_at(time_s).normal, baked_deg)) << time_s;
  }
  expect_settled();
}

TEST_F(Bake, SettlesAHingeOrAPivotOnTopOfTheClipsOwnMotion) {
  Random random(34);
  for (const char* keys :
       {"hinge: +y", "hinge: up", "pivot: [0, 0.2, 0]", "hinge: +x, eye: [0, 0.3, 0]"}) {
    for (int round = 0; round < 3; ++round) {
      SCOPED_TRACE(fmt::format("{}, round {}", keys, round));
      apply(animated(aiming(5.0 * z_axis), {wander(random, "T", "translation", "LINEAR"),
                                            wander(random, "A", "rotation", "LINEAR")}),
            look_at(fmt::format("bake: all, {}", keys)));
      expect_settled();
    }
  }
}

TEST_F(Bake, SteersAVehicleOnTheSlopeThatTiltsIt) {
  const Asset scene = animated({{.name = "A", .at = {0, 3, 0}}, {.name = "T", .mesh = square(9)}},
                               {{.node = "T",
                                 .path = "rotation",
                                 .times = {0, 4},
                                 .values = flat_turns({no_turn, rx(30)})}});
  const Clip clip(apply(scene, align_normal("target-normal: below, bake: all") +
                                   rule("turn-toward", "A", "{direction: [1, 0, 0]}",
                                        "hinge: +y, speed: 30, bake: all")));
  EXPECT_LE(
      worst(clip,
            [](const Pose& pose) { return degrees_between(pose.normal("A"), pose.normal("T")); }),
      baked_deg);
  EXPECT_THAT(clip.at(4).direction("A"), is_along(x_axis, baked_deg));
  EXPECT_NEAR(degrees_between(clip.at(1).direction("A"), x_axis), 60, baked_deg);
  expect_settled();
}

TEST_F(Bake, DoesNotHoldOneRulesChannelsAgainstAnotherOnTheSameNode) {
  const std::string seat = rule("align-normal", "A", "{direction: [0.1, 1, 0]}");
  apply(aiming(x_axis), seat + turn_toward("speed: 30, hinge: +y"));
  EXPECT_THAT(run("check out.glb -r rules.yaml --strict"), exits(0));
}

TEST_F(Bake, CarriesOnWithANodesOtherRulesWhenOneIsSkipped) {
  const Asset scene = animated({{.name = "A"},
                                {.name = "T", .at = z_axis},
                                {.name = "Far", .at = 50.0 * x_axis, .mesh = square(1)}},
                               {fly_by});
  const std::string seat =
      rule("align-normal", "A", "Far", "target-normal: below, on-miss: skip, bake: all");

  EXPECT_LE(worst(Clip(apply(scene, seat + bake_all)), aim_error_deg), baked_deg);
}

TEST_F(Bake, NeverDropsOrOverridesTravelUnasked) {
  const Asset scene = animated(
      {{.name = "A", .at = y_axis}, {.name = "T", .at = 20.0 * x_axis, .mesh = square(50)}},
      {{.clip = "Drive", .node = "A", .times = {0, 4}, .values = flat({y_axis, {8, 1, 0}})}});
  expect_refused(scene, turn_toward("speed: 90, clip: Drive, pivot: [0, 0, 1]"), {"bake: Drive"});
  expect_refused(
      scene, align_normal("target-normal: below, contact: true") + look_at("hinge: +y, bake: all"),
      {"Drive", "override"});

  apply(aiming(x_axis * 9.0), turn_toward("speed: 90, pivot: [0, 0, 1]"));
  expect_settled();
}

TEST_F(Bake, WarnsOfMotionThatASourceWillNotFollow) {
  EXPECT_THAT(attempt(aiming({3, 0, 0}, {.at = z_axis}, Node{}),
                      look_at() + rule("turn-toward", "P", "T", "speed: 30")),
              warns({"turn-toward", "'A'", "bake"}));

  const Asset ship = animated({{.name = "A", .at = y_axis},
                               {.name = "T"},
                               {.name = "Deck", .parent = "T", .mesh = square(2)}},
                              {spin("Deck", 0, 30)});
  EXPECT_THAT(attempt(ship, align_normal("target-normal: below, bake: all")),
              warns({"Deck", "at rest"}));

  const Asset runaway =
      animated({{.name = "A", .at = y_axis}, {.name = "T", .mesh = square(2)}},
               {{.node = "A", .times = {0, 4}, .values = flat({{0, 1, 0}, {8, 1, 0}})}});
  EXPECT_THAT(attempt(runaway, align_normal("target-normal: below, contact: true, bake: all")),
              warns({"no solution for 3 s"}));
  EXPECT_THAT(attempt(aiming(x_axis), turn_toward("speed: 30, bake: all")), warns({"no clips"}));
}

TEST_F(Bake, CheckNamesTheClipThatIsOff) {
  apply(animated(aiming(z_axis), {hold("Calm", "T", z_axis), hold("Storm", "T", x_axis)}),
        bake_all);
  EXPECT_THAT(run("check scene.glb -r rules.yaml --report report.json"), exits(1));
  EXPECT_THAT(last.out + last.err, HasSubstr("Storm"));
  EXPECT_THAT(report()["nodes"].dump(), HasSubstr("Storm"));
  EXPECT_THAT(run("check out.glb -r rules.yaml"), exits(0));
}

TEST_F(Bake, RefusesADamagedClip) {
  const std::vector<double> three = flat({x_axis, y_axis, z_axis});
  for (const Channel& channel : std::vector<Channel>{
           {.node = "T", .times = {0, 2, 1}, .values = three},
           {.node = "T", .times = {0, std::nan(""), 2}, .values = three},
           {.node = "T", .times = {0, 1}, .values = three},
           {.node = "T", .times = {0, 1, 2}, .values = three, .interpolation = "CUBICSPLINE"},
           {.node = "T", .times = {0, 1, 2}, .values = three, .interpolation = "BOUNCE"},
           {.node = 99, .times = {0, 1, 2}, .values = three}}) {
    expect_refused(animated(aiming(x_axis), {channel}), bake_all, {"scene.glb"});
    EXPECT_THAT(last.err, testing::ContainsRegex("/(animations|accessors)/[0-9]"));
  }
}

}  // namespace
}  // namespace gltfaim::test
