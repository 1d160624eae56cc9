// Also the promise of compatibility: later releases must compile and pass this file unedited.
#include "gltfaim/gltfaim.hpp"

#include <future>

#include <gmock/gmock.h>

#include "support/pose.hpp"

namespace gltfaim::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

auto is_error(const std::string& where, const std::string& message = "") {
  return AllOf(Field(&Diagnostic::severity, Severity::error),
               Field(&Diagnostic::where, HasSubstr(where)),
               Field(&Diagnostic::message, HasSubstr(message)));
}

double miss_deg(const fs::path& scene) {
  return Pose(Asset::load(scene)).miss_deg("Turret", "Drone");
}

/// A turret that is a quarter turn off its target. Every test fails if anything is printed.
class Api : public testing::Test {
 protected:
  void SetUp() override {
    const Asset scene{{.name = "Turret"}, {.name = "Drone", .at = {5, 0, 0}, .mesh = square(1)}};
    scene.save(glb);
    scene.save(gltf);
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
  }

  void TearDown() override {
    const std::string out = testing::internal::GetCapturedStdout();
    EXPECT_EQ(out + testing::internal::GetCapturedStderr(), "");
  }

  const TempDir folder;
  const fs::path glb = folder / "in/scene.glb";
  const fs::path gltf = folder / "in/scene.gltf";
  const fs::path output = folder / "out/scene.glb";
  const Rules rules = Rules::from_text("- {source: Turret, target: Drone, mode: look-at}");
};

TEST_F(Api, WritesAFileAndSaysWhatTurned) {
  const SceneResult result = apply_rules(glb, rules, output);

  ASSERT_TRUE(result.ok());
  EXPECT_LT(miss_deg(output), exact_deg);
  EXPECT_EQ(result.status, SceneStatus::changed);
  EXPECT_THAT(result.diagnostics, IsEmpty());
  ASSERT_EQ(result.nodes.size(), 1);
  EXPECT_EQ(result.nodes[0].name, "Turret");
  EXPECT_EQ(result.nodes[0].status, NodeStatus::changed);
  EXPECT_NEAR(result.nodes[0].turned_deg, 90, exact_deg);
}

TEST_F(Api, CopiesResourcesBesideTheOutput) {
  const SceneResult result = apply_rules(gltf, rules, folder / "out/scene.gltf");

  ASSERT_EQ(result.resources.size(), 1);
  EXPECT_EQ(read_file(folder / "out" / result.resources[0].filename()),
            read_file(result.resources[0]));
}

TEST_F(Api, WritesNothingWithoutAnOutput) {
  const auto before = snapshot(folder.path());

  EXPECT_EQ(apply_rules(glb, rules, {}).changed_count, 1);
  EXPECT_EQ(snapshot(folder.path()), before);
}

TEST_F(Api, ReadsRulesFromFilesTextOrKeysAlike) {
  write_file(folder / "rules.yaml", "rules:\n- {source: Turret, target: Drone, mode: look-at}");
  const Rules from_file = Rules::from_files({folder / "rules.yaml"});
  const Rules from_keys =
      Rules::from_keys({{"source", "Turret"}, {"target", "Drone"}, {"mode", "look-at"}});
  ASSERT_TRUE(apply_rules(glb, rules, output).ok());

  EXPECT_EQ(apply_to_bytes(read_file(glb), from_file).bytes, read_file(output));
  EXPECT_EQ(apply_to_bytes(read_file(glb), from_keys).bytes, read_file(output));
}

TEST_F(Api, ReadsExternalBuffersForBytesOnlyWhenGivenAPath) {
  const Rules on_surface = Rules::from_text("- {source: Turret, target: Drone, mode: normal}");

  EXPECT_EQ(apply_to_bytes(read_file(gltf), on_surface).verdict, Verdict::failed);
  EXPECT_EQ(apply_to_bytes(read_file(gltf), on_surface, {}, gltf).verdict, Verdict::passed);
}

TEST_F(Api, PassesTheCheckOnceFixedInPlace) {
  EXPECT_EQ(check(glb, rules).verdict, Verdict::violated);
  EXPECT_EQ(check(glb, rules, {.tolerance_deg = 91}).verdict, Verdict::passed);
  EXPECT_NEAR(miss_deg(glb), 90, exact_deg);

  EXPECT_EQ(apply_in_place(glb, rules).status, SceneStatus::changed);

  EXPECT_LT(miss_deg(glb), exact_deg);
  EXPECT_EQ(check(glb, rules).verdict, Verdict::passed);
  EXPECT_EQ(apply_in_place(glb, rules).status, SceneStatus::unchanged);
}

TEST_F(Api, WithholdsASceneWithAWarningWhenStrict) {
  const Rules missing = Rules::from_text(
      "- {source: Turret, target: {point: [0, 0, 0]}, mode: look-at, on-miss: skip}");

  const SceneResult result = apply_rules(glb, missing, output, {.strict = true});

  EXPECT_EQ(result.verdict, Verdict::violated);
  EXPECT_THAT(result.diagnostics, ElementsAre(Field(&Diagnostic::severity, Severity::warning)));
  EXPECT_FALSE(fs::exists(output));
}

TEST_F(Api, ReportsBadRules) {
  const Rules bad = Rules::from_text("- {source: Turret, target: Drone, mode: stare}", "mine");

  EXPECT_FALSE(bad.ok());
  EXPECT_THAT(bad.diagnostics(), ElementsAre(is_error("mine:1:41", "stare")));
  EXPECT_THAT(apply_rules(glb, bad, output).diagnostics, ElementsAre(is_error("mine:1:41")));
  EXPECT_FALSE(fs::exists(output));
  EXPECT_FALSE(Rules::from_text("- {").ok());
  EXPECT_FALSE(Rules::from_keys({{"sauce", "Turret"}}).ok());
  EXPECT_THAT(Rules::from_files({folder / "absent.yaml"}).diagnostics(),
              ElementsAre(is_error("absent.yaml")));
}

TEST_F(Api, ReportsABadScene) {
  const std::string cut_short = read_file(glb).substr(0, 40);
  for (const std::string& bytes : {std::string(), std::string("{\"nodes\": ["), cut_short}) {
    SCOPED_TRACE(bytes);
    write_file(glb, bytes);
    const BytesResult result = apply_to_bytes(bytes, rules);

    EXPECT_EQ(result.verdict, Verdict::failed);
    EXPECT_EQ(result.bytes, "");
    EXPECT_THAT(apply_rules(glb, rules, output).diagnostics, Contains(is_error("scene.glb")));
    EXPECT_FALSE(fs::exists(output));
  }
}

TEST_F(Api, ReportsPathsThatCannotServe) {
  EXPECT_THAT(check(folder / "absent.glb", rules).diagnostics, ElementsAre(is_error("absent.glb")));
  EXPECT_EQ(check(folder / "in", rules).verdict, Verdict::failed);
  EXPECT_EQ(apply_in_place({}, rules).verdict, Verdict::failed);
  EXPECT_EQ(apply_rules(glb, rules, glb).verdict, Verdict::failed);
  EXPECT_EQ(apply_rules(glb, rules, gltf / "below-a-file.glb").verdict, Verdict::failed);
}

TEST_F(Api, SharesRulesAmongThreads) {
  const std::string scene = read_file(glb);
  const auto fix = [&] { return apply_to_bytes(scene, rules).bytes; };
  std::array<std::future<std::string>, 8> results;
  for (auto& result : results) result = std::async(std::launch::async, fix);

  ASSERT_TRUE(apply_rules(glb, rules, output).ok());
  for (auto& result : results) EXPECT_EQ(result.get(), read_file(output));
}

}  // namespace
}  // namespace gltfaim::test
