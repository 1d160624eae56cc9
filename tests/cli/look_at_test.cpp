#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using LookAt = Cli;

const Mesh cube = box(Vec3{-1}, Vec3{1});

struct Aim {
  Asset scene;
  std::string keys;
  Quat expected;
};

void expect_turns(Cli& cli, const std::vector<Aim>& aims) {
  for (const auto& [scene, keys, expected] : aims) {
    EXPECT_THAT(cli.solve(scene, look_at(keys)).rotation("A"), is_turn(expected))
        << keys << " on " << scene.json["nodes"];
  }
}

TEST_F(LookAt, PointsPlusZOfAModelAndMinusZOfACameraOrLight) {
  expect_turns(*this,
               {{aiming(x_axis), "", ry(90)},
                {aiming(x_axis, {.mesh = cube}), "", ry(90)},
                {aiming(x_axis, {.carries = Carries::camera}), "", ry(-90)},
                {aiming(x_axis, {.carries = Carries::spot}), "", ry(-90)},
                {aiming(x_axis, {.carries = Carries::directional}), "", ry(-90)},
                {aiming({5, 0, 5}, {.at = {0, 0, 5}, .carries = Carries::camera}), "", ry(-90)},
                {aiming(-z_axis), "", ry(180)}});
}

TEST_F(LookAt, AllowsForScaleOnTheWayUp) {
  expect_turns(*this, {{aiming({1, 0, 1}, {}, Node{.scale = {2, 1, 1}}), "", ry(26.565)},
                       {aiming(x_axis, {}, Node{.scale = {-1, 1, 1}}), "", ry(-90)},
                       {aiming(x_axis, {}, Node{.scale = Vec3{1e-6}}), "", ry(90)},
                       {aiming(x_axis, {.scale = {1, 2, 3}}), "", ry(90)},
                       {aiming(x_axis, {.scale = {1, 1, -1}}), "", ry(-90)}});
}

TEST_F(LookAt, TakesAnyForwardAndUp) {
  expect_turns(*this,
               {{aiming(z_axis), "forward: +x", ry(-90)},
                {aiming(x_axis), "forward: [1, 0, 1]", ry(45)},
                {aiming(x_axis), "forward: y", glm::quat_cast(glm::dmat3{z_axis, x_axis, y_axis})},
                {aiming(z_axis), "up: +x", rz(90)},
                {aiming(z_axis), "world-up: +x", rz(-90)},
                {aiming(x_axis, {.rotation = rz(30)}), "", ry(90)},
                {aiming(x_axis, {.rotation = rz(30)}), "world-up: none", ry(90) * rz(30)}});
}

TEST_F(LookAt, TakesOnlyThePartOfUpThatLiesAcrossForward) {
  expect_turns(*this, {{aiming(x_axis), "up: [0, 2, 1]", ry(90)},
                       {aiming(z_axis), "up: [1, 0, -3]", rz(90)},
                       {aiming(x_axis, {.scale = {1, 2, 3}}), "up: [0, 1, 1]", ry(90)},
                       {aiming(x_axis), "up: [0, 2, 1], limit: {yaw: [-5, 30]}", ry(30)}});
}

TEST_F(LookAt, RollsRightHandedAboutTheLineOfSight) {
  expect_turns(*this,
               {{aiming(x_axis), "roll: 30", ry(90) * rz(30)},
                {aiming(x_axis, {.carries = Carries::camera}), "roll: 30", ry(-90) * rz(-30)}});
}

TEST_F(LookAt, TurnsOnlyAboutAHinge) {
  expect_turns(*this, {{aiming({1, 5, 0}), "hinge: +y", ry(90)},
                       {aiming({3, 1, 1}), "hinge: +x", rx(-45)},
                       {aiming(x_axis, {.rotation = rx(20)}), "hinge: +y", rx(20) * ry(90)},
                       {aiming(x_axis, {.rotation = rx(20)}), "hinge: up", ry(90) * rx(20)}});
}

TEST_F(LookAt, TakesAShareOfTheTurnFromRest) {
  expect_turns(*this,
               {{aiming(x_axis), "weight: 0.5", ry(45)},
                {aiming(x_axis), "weight: 0", no_turn},
                {aiming(ry(-170) * z_axis, {.rotation = ry(170)}), "weight: 0.5", ry(180)},
                {aiming(x_axis, {.rotation = ry(-40)}), "weight: 0.5, rest: identity", ry(45)},
                {aiming(z_axis), "weight: 0.5, rest: [0, 0.70710678, 0, 0.70710678]", ry(45)}});
}

TEST_F(LookAt, StopsAtALimitAndSaysSo) {
  const Asset mirrored = aiming(x_axis, {}, Node{.scale = {-1, 1, 1}});
  for (const Aim& aim : std::vector<Aim>{
           {aiming(x_axis), "limit: 30", ry(30)},
           {aiming(x_axis, {.rotation = ry(30)}), "hinge: +y, limit: [-20, 20]", ry(50)},
           {aiming(-x_axis), "hinge: +y, limit: [-10, 60]", ry(-10)},
           {mirrored, "hinge: +y, limit: [-10, 60]", ry(-60)},
           {aiming({0.1, 0, 5}), "forward: -z, limit: {yaw: [-70, 70]}", ry(-70)},
           {aiming({0, 1, 1}), "limit: {pitch: [-10, 20]}", rx(-20)},
           {aiming({1, -1, 0}), "limit: {yaw: [-5, 30], pitch: [-10, 20]}", ry(30) * rx(10)}}) {
    expect_turns(*this, {aim});
    EXPECT_EQ(report()["nodes"][0]["status"], "limited") << aim.keys;
  }
  expect_turns(*this, {{aiming(x_axis), "limit: 100", ry(90)}});
  EXPECT_EQ(report()["nodes"][0]["status"], "changed");
}

TEST_F(LookAt, TakesAPointOrADirectionInWorldSpace) {
  const Asset scene = aiming(Vec3{0}, {.at = {0, 0, 5}}, Node{.rotation = rz(40)});
  EXPECT_THAT(solve(scene, rule("look-at", "A", "{point: [1, 2, 3]}")).direction("A"),
              is_along({1, 2, -2}));
  EXPECT_THAT(solve(scene, rule("look-at", "A", "{direction: [1, 2, 3]}")).direction("A"),
              is_along({1, 2, 3}));
}

TEST_F(LookAt, IsExactStraightUpAndDown) {
  for (const Vec3& target : {Vec3{0}, Vec3{0.0001, 0, 0}, Vec3{0, 0, 0.0001}, Vec3{0, 9, 0}}) {
    const Asset scene = aiming(target, {.at = {0, 5, 0}, .carries = Carries::spot});
    EXPECT_LT(solve(scene, look_at()).miss_deg("A", "T", -z_axis), exact_deg) << yaml(target);
    expect_settled();
  }
  expect_turns(*this, {{aiming(y_axis, {.rotation = ry(25)}), "", ry(25) * rx(-90)}});
}

TEST_F(LookAt, IsExactAtTheSizeOfTheEarth) {
  expect_turns(*this, {{aiming({6378137.225, 0, 0}, {.at = {6378137.125, 0, 0}}), "", ry(90)}});
  EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 0));
}

TEST_F(LookAt, WarnsOfACameraUnderAStretchedOrMirroredParent) {
  for (const Vec3& scale : {Vec3{2, 1, 1}, Vec3{-1, 1, 1}}) {
    const Asset scene = aiming({1, 0, 1}, {.carries = Carries::camera}, Node{.scale = scale});
    EXPECT_LT(solve(scene, look_at()).miss_deg("A", "T", -z_axis), exact_deg);
    EXPECT_THAT(last, warns({"camera"}));
    EXPECT_THAT(attempt(aiming({1, 0, 1}, {}, Node{.scale = scale}), look_at()), has_no_warning());
  }
  const Asset uniform = aiming(x_axis, {.carries = Carries::camera}, Node{.scale = Vec3{3}});
  EXPECT_THAT(attempt(uniform, look_at()), has_no_warning());
}

TEST_F(LookAt, WarnsThatAZUpModelWillTipOverUnlessAxesAreGiven) {
  const Asset scene = aiming(x_axis, {.rotation = rx(-90), .mesh = cube});
  EXPECT_THAT(attempt(scene, look_at()), warns({"forward", "-y", "up", "+z"}));
  EXPECT_THAT(attempt(scene, look_at("forward: -y, up: +z")), has_no_warning());
}

TEST_F(LookAt, NormalisesALongRotationButLeavesItInTheFile) {
  const Asset scene = aiming(x_axis, {}, Node{.rotation = Quat{0.5, 0.5, 0, 0}});
  EXPECT_LT(solve(scene, look_at()).miss_deg("A", "T"), exact_deg);
  EXPECT_THAT(last, warns({"/nodes/0"}));
  EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 1));

  expect_refused(aiming(x_axis, {}, Node{.rotation = Quat{0, 0, 0, 0}}), look_at(), {"/nodes/0"});
}

TEST_F(LookAt, TurnsAWrapperSoThatItsLightIsAimed) {
  Asset scene = aiming({0, 0, -5});
  scene.add({.name = "Any", .parent = "A", .rotation = rx(-90), .carries = Carries::spot});
  for (const char* source : {"A", "'A*'"}) {
    EXPECT_THAT(solve(scene, rule("look-at", source, "T")).rotation("A"), is_turn(rx(90)));
    EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 0)) << source;
  }
  expect_turns(*this, {{scene, "forward: +z", ry(180)}});

  scene.add({.name = "Sibling", .parent = "A"});
  expect_turns(*this, {{scene, "", ry(180)}});
}

TEST_F(LookAt, FindsThePointsOfATargetsBoxAsTheWorldSeesThem) {
  // T lies on its side, so the face that is uppermost is its +x.
  const Asset scene{{.name = "A"},
                    {.name = "T", .at = {0, 0, 10}, .rotation = rz(90), .mesh = cube},
                    {.name = "Hat", .parent = "T", .at = {4, 2, 0}, .mesh = cube},
                    {.name = "Empty", .at = {3, 0, 10}}};
  for (const auto& [keys, expected] :
       std::vector<std::pair<std::string, Vec3>>{{"at: origin", {0, 0, 10}},
                                                 {"at: center", {-1, 2, 10}},
                                                 {"at: top", {-1, 5, 10}},
                                                 {"at: bottom", {-1, -1, 10}},
                                                 {"at: [3, 0, 0]", {0, 3, 10}},
                                                 {"at: top, offset: [2, 0, 0]", {1, 5, 10}}}) {
    EXPECT_THAT(solve(scene, look_at(keys)).direction("A"), is_along(expected)) << keys;
  }
  EXPECT_LT(solve(scene, rule("look-at", "A", "Empty", "at: top")).miss_deg("A", "Empty"),
            exact_deg);
}

TEST_F(LookAt, KeepsANamedPivotStill) {
  const Asset scene = aiming({9, 4, 2}, {.mesh = box({0, 0, 0}, {2, 4, 1})});
  for (const auto& [keys, pivot] :
       std::vector<std::pair<std::string, Vec3>>{{"pivot: center", {1, 2, 0.5}},
                                                 {"pivot: top", {1, 4, 0.5}},
                                                 {"pivot: bottom", {1, 0, 0.5}},
                                                 {"pivot: top, up: -x", {0, 2, 0.5}}}) {
    const Pose after = solve(scene, look_at(keys));
    EXPECT_THAT(after.point("A", pivot), is_at(pivot)) << keys;
    EXPECT_THAT(after.direction("A"), is_along(after.point("T") - pivot)) << keys;
  }
}

TEST_F(LookAt, GivesTheClassicBasisForMinusZ) {
  Random random(1);
  Asset scene{{.name = "T", .at = {1, 2, 3}}};
  for (int i = 0; i < 50; ++i) {
    scene.add({.at = random.point(10), .rotation = random.rotation(), .scale = {1, 2, 3}});
  }
  const Pose after = solve(scene, rule("look-at", "{not: T}", "T", "forward: -z"));
  for (int node = 1; node <= 50; ++node) {
    const Vec3 z = glm::normalize(after.point(node) - after.point("T"));
    const Vec3 x = glm::normalize(glm::cross(y_axis, z));
    const glm::dmat3 basis{after.world(node)};
    EXPECT_THAT(basis[0], is_at(x));
    EXPECT_THAT(basis[1], is_at(2.0 * glm::cross(z, x)));
    EXPECT_THAT(basis[2], is_at(3.0 * z));
  }
}

TEST_F(LookAt, IsExactAndUprightInRandomHierarchies) {
  Random random(2);
  Asset scene;
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (int i = 0; i < 300; ++i) {
    const std::size_t source = random.add_nested(scene, fmt::format("S{}", i));
    pairs.emplace_back(source, random.add_nested(scene, fmt::format("T{}", i)));
  }
  const Pose before(scene);
  const Pose after = solve(scene, rule("look-at", "'S*'", "'T${1}'"));
  for (const auto& [source, target] : pairs) {
    SCOPED_TRACE(source);
    const Vec3 sight = after.point(target) - after.point(source);
    EXPECT_THAT(after.direction(source), is_along(sight));
    EXPECT_THAT(across(sight, after.direction(source, y_axis)), is_along(across(sight, y_axis)));
    EXPECT_THAT(after.point(source), is_at(before.point(source), 1e-9));
    EXPECT_THAT(after.local(source).scale, is_at(before.local(source).scale));
  }
  expect_settled();
}

/// A source and a distant target, added to a scene that has a node Sky, with a random choice of
/// keys and what each of them means.
struct Rig {
  Rig(Asset& scene, Random& random, int number) : name(fmt::format("S{}", number)) {
    const Trs own = random.transform();
    source = eye_node = scene.add({.name = name,
                                   .parent = random.add_nested(scene, ""),
                                   .at = own.translation,
                                   .rotation = own.rotation,
                                   .scale = own.scale,
                                   .as_matrix = random.chance(0.3)});
    target = scene.add(
        {.name = name + "T", .at = 200.0 * random.direction(), .rotation = random.rotation()});
    if (random.chance()) std::tie(forward, up) = std::pair{-x_axis, z_axis};
    keys = fmt::format("forward: {}, up: {}", yaml(forward), yaml(up));

    if (random.chance()) add("at", yaml(at = random.point(5)));
    if (random.chance()) add("offset", yaml(offset = random.point(5)));
    if (random.chance()) add("pivot", yaml(eye = pivot = random.point(0.5)));
    choose_eye(scene, random);
    choose_upright(random);
  }

  void add(const char* key, const std::string& value) {
    keys += fmt::format(", {}: {}", key, value);
  }

  void choose_eye(Asset& scene, Random& random) {
    if (random.chance(0.3)) {
      add("eye", yaml(eye = random.point(0.5)));
    } else if (random.chance(0.4)) {
      eye = Vec3{0};
      eye_node = scene.add({.name = name + "Eye",
                            .parent = source,
                            .at = random.point(0.5),
                            .rotation = random.rotation()});
      add("eye", "{node: " + name + "Eye}");
    }
  }

  void choose_upright(Random& random) {
    if (random.chance(0.2)) {
      upright = Upright::local_hinge;
      add("hinge", yaml(up));
    } else if (random.chance(0.2)) {
      upright = Upright::free;
      add("world-up", "none");
    } else if (random.chance(0.3) && eye_node == source && eye == pivot) {
      upright = Upright::toward_sky;
      add("world-up", "{node: Sky}");
    } else if (random.chance(0.3)) {
      upright = Upright::sky_axis;
      add("world-up", "{node: Sky, axis: +x}");
    } else {
      add("world-up", yaml(world_up = random.direction()));
      if (random.chance(0.4)) {
        upright = Upright::world_hinge;
        add("hinge", "up");
      } else {
        add("roll", fmt::format("{}", roll_deg = random.number(-180, 180)));
      }
    }
  }

  /// The hinge, or what `up` leans toward, in world space.
  [[nodiscard]] Vec3 vertical(const Pose& before) const {
    if (upright == Upright::local_hinge) return before.direction(source, up);
    if (upright == Upright::toward_sky) return before.point("Sky") - before.point(source, pivot);
    return upright == Upright::sky_axis ? before.direction("Sky", x_axis) : world_up;
  }

  void expect_aimed(const Pose& before, const Pose& after) const {
    SCOPED_TRACE(name + ": " + keys);
    const Vec3 sight =
        glm::normalize(after.point(target, at) + offset - after.point(eye_node, eye));
    const Vec3 facing = after.direction(eye_node, forward);
    const Vec3 axis = vertical(before);
    EXPECT_THAT(after.point(source, pivot), is_at(before.point(source, pivot), 1e-4));
    if (upright == Upright::local_hinge || upright == Upright::world_hinge) {
      const glm::dmat3 change{after.world(source) * glm::inverse(before.world(source))};
      EXPECT_THAT(change * axis, is_along(axis));
      EXPECT_THAT(across(axis, facing), is_along(across(axis, sight)));
      return;
    }
    EXPECT_THAT(facing, is_along(sight));
    if (upright == Upright::free) return;
    EXPECT_THAT(across(sight, after.direction(eye_node, up)),
                is_along(glm::angleAxis(glm::radians(roll_deg), sight) * across(sight, axis)));
  }

  enum class Upright { axis, toward_sky, sky_axis, free, local_hinge, world_hinge };

  std::string name;
  std::string keys;
  std::size_t source;
  std::size_t eye_node;
  std::size_t target;
  Vec3 forward = z_axis;
  Vec3 up = y_axis;
  Vec3 at{0};
  Vec3 offset{0};
  Vec3 pivot{0};
  Vec3 eye{0};
  Upright upright = Upright::axis;
  Vec3 world_up = y_axis;
  double roll_deg = 0;
};

TEST_F(LookAt, HoldsItsInvariantsForRandomCombinationsOfKeys) {
  Random random(3);
  Asset scene{{.name = "Sky", .at = {40, 300, -70}, .rotation = random.rotation()}};
  std::vector<Rig> rigs;
  std::string rules;
  for (int i = 0; i < 400; ++i) {
    const Rig& rig = rigs.emplace_back(scene, random, i);
    rules += rule("look-at", rig.name, rig.name + "T", rig.keys);
  }
  const Pose before(scene);
  const Pose after = solve(scene, rules);
  for (const Rig& rig : rigs) rig.expect_aimed(before, after);
  expect_settled();
}

TEST_F(LookAt, MeasuresWeightAndLimitFromRestInTheParentsSpace) {
  Random random(4);
  Asset scene{{.name = "T", .at = {30, 10, -20}}};
  std::vector<std::size_t> sources;
  while (sources.size() < 50) {
    sources.push_back(scene.add({.name = "S",
                                 .parent = random.add_nested(scene, ""),
                                 .rotation = random.rotation(),
                                 .scale = random.scale()}));
  }
  const Quat rest{0.5, 0.5, -0.5, 0.5};
  for (const std::string keys : {"roll: 15", "world-up: none", "hinge: +y", "pivot: [1, 0, 0]"}) {
    const auto from_rest = [&](const char* more) {
      Pose pose = solve(
          scene, rule("look-at", "{name: S}", "T", "rest: [0.5, -0.5, 0.5, 0.5], " + keys + more));
      expect_settled();
      return pose;
    };
    const Pose full = from_rest("");
    const Pose weighted = from_rest(", weight: 0.3");
    const Pose limited = from_rest(", limit: 80");
    for (const std::size_t source : sources) {
      const Quat goal = full.rotation(source);
      const double allowed = std::min(1.0, 80 / degrees_between(rest, goal));
      EXPECT_THAT(weighted.rotation(source), is_turn(glm::slerp(rest, goal, 0.3))) << keys;
      EXPECT_THAT(limited.rotation(source), is_turn(glm::slerp(rest, goal, allowed))) << keys;
    }
  }
}

TEST_F(LookAt, TurnsEachInstanceOrElseTheNode) {
  Asset scene = aiming(z_axis, {.mesh = cube});
  scene.add_instances("A", {{.translation = -x_axis}, {.translation = x_axis}});
  const Asset out = apply(scene, look_at("instances: true"));
  EXPECT_THAT(out.instances("A").at(0).rotation, is_turn(ry(45)));
  EXPECT_THAT(out.instances("A").at(1).rotation, is_turn(ry(-45)));
  EXPECT_FALSE(out.node("A").contains("rotation"));
  expect_settled();

  const Asset whole = apply(scene, look_at("instances: false, forward: +x"));
  EXPECT_THAT(Pose(whole).rotation("A"), is_turn(ry(-90)));
  EXPECT_TRUE(differ_only_in_turn(read("scene.glb"), read("out.glb"), 0));

  expect_refused(scene, look_at(), {"instances"});
}

}  // namespace
}  // namespace gltfaim::test
