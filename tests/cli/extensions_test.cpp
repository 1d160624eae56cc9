#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using Extensions = Cli;

TEST_F(Extensions, ThatAreRequiredAndUnknownAreNamedWhenDataDependsOnThem) {
  Asset plain{{.name = "A", .at = -x_axis}, {.name = "T", .mesh = square(1)}};
  plain.json["extensionsRequired"] = {"KHR_materials_unlit", "ACME_packing"};
  EXPECT_THAT(attempt(plain, look_at("at: center")), has_no_warning());

  Asset no_view = plain;
  no_view.json["accessors"][0].erase("bufferView");
  Asset packed_view = plain;
  packed_view.json["bufferViews"][0]["extensions"]["ACME_packing"] = Json::object();
  for (const Asset& scene : {no_view, packed_view}) {
    expect_refused(scene, look_at("at: center"), {"ACME_packing"});
    EXPECT_THAT(last.err, Not(HasSubstr("unlit")));
    EXPECT_THAT(attempt(scene, look_at()), has_no_warning());
  }
  no_view.json["extensionsRequired"].erase(1);
  EXPECT_THAT(attempt(no_view, look_at("at: center")), exits(0));
}

TEST_F(Extensions, AnIesLightIsALight) {
  Asset scene = aiming(x_axis);
  scene.node("A")["extensions"]["EXT_lights_ies"]["light"] = 0;
  EXPECT_LT(solve(scene, rule("look-at", "{kind: light}", "T")).miss_deg("A", "T", -z_axis),
            exact_deg);
}

TEST_F(Extensions, AnAudioConePointsAlongMinusZ) {
  Asset scene = aiming(x_axis);
  scene.node("A")["extensions"]["KHR_audio_emitter"]["emitter"] = 0;
  Json& emitter = scene.json["extensions"]["KHR_audio_emitter"]["emitters"][0];
  emitter = {{"type", "positional"}, {"positional", {{"shapeType", "cone"}}}};
  EXPECT_LT(solve(scene, look_at()).miss_deg("A", "T", -z_axis), exact_deg);
  emitter["positional"]["shapeType"] = "omnidirectional";
  EXPECT_LT(solve(scene, look_at()).miss_deg("A", "T", z_axis), exact_deg);
}

/// A has two alternates: Twin is placed as it is, and Shifted is not.
Asset with_lods() {
  Asset scene = aiming({5, 3, 1}, {.at = y_axis, .rotation = rx(20)});
  scene.add({.name = "Twin", .at = y_axis, .rotation = rx(20), .as_matrix = true});
  scene.add({.name = "Shifted", .at = {1, 2, 0}, .rotation = rz(90), .scale = Vec3{2}});
  scene.node("A")["extensions"]["MSFT_lod"]["ids"] = {2, 3};
  scene.json["scenes"][0]["nodes"] = {0, 1};
  return scene;
}

TEST_F(Extensions, LodAlternatesMoveWithTheirNodeAsOneBody) {
  const Pose before(with_lods());
  const Pose after = solve(with_lods(), look_at("pivot: [0, 1, 1]"));
  const Mat4 motion = after.world("A") * glm::inverse(before.world("A"));
  EXPECT_GT(degrees_between(before.rotation("A"), after.rotation("A")), 10);
  for (const char* alternate : {"Twin", "Shifted"}) {
    for (const Vec3& local : {x_axis, y_axis, z_axis}) {
      EXPECT_THAT(after.point(alternate, local),
                  is_at(Vec3(motion * glm::dvec4(before.point(alternate, local), 1))));
    }
  }
  expect_settled();
}

TEST_F(Extensions, LodAlternatesFollowABakedClip) {
  Asset scene = with_lods();
  scene.add_channel({.node = "T", .times = {0, 1}, .values = flat({{5, 3, 1}, {-4, 0, 3}})});
  const Clip clip(apply(scene, look_at("bake: all")));
  const Vec3 forward_of_shifted = rz(-90) * rx(20) * z_axis;
  for (const double time_s : clip.probe_times(30)) {
    const Pose pose = clip.at(time_s);
    EXPECT_LT(pose.miss_deg("Twin", "T"), baked_deg);
    EXPECT_THAT(pose.direction("Shifted", forward_of_shifted), is_along(pose.direction("A")));
  }
  expect_settled();
}

TEST_F(Extensions, ALodAlternateWithARuleOfItsOwnObeysThat) {
  const Pose pose = solve(with_lods(), look_at() + rule("look-at", "Shifted", "{direction: -x}"));
  EXPECT_THAT(pose.direction("Shifted"), is_along(-x_axis));
  expect_settled();
}

}  // namespace
}  // namespace gltfaim::test
