#include <gltfaim/inspect.hpp>
#include <gltfaim/preview.hpp>
#include <gltfaim/report.hpp>
#include <gltfaim/schema.hpp>
#include <gmock/gmock.h>

#include "support/asset.hpp"
#include "support/pose.hpp"

namespace gltfaim::test {
namespace {

struct ApiBatch : testing::Test {
  ApiBatch() {
    for (const char* name : {"in/a.glb", "in/deep/b.glb", "in/c.glb"}) {
      Asset{{.name = "A"}, {.name = "T", .at = x_axis}}.save(dir / name);
    }
  }

  static std::vector<SceneResult> results_of(const Batch& batch) {
    std::vector<SceneResult> results;
    batch.run([&](SceneResult&& result) { results.push_back(std::move(result)); });
    return results;
  }

  TempDir dir;
  Rules rules = Rules::from_inputs({{"rules", "- {source: A, target: T, mode: look-at}"}});
};

TEST_F(ApiBatch, RunsAShardOfAFolderAndReportsOnIt) {
  const Batch batch({{dir / "in"}}, rules,
                    {.destination = {.folder = dir / "out"}, .shard = {.index = 0, .count = 2}});
  EXPECT_EQ(batch.scenes().size(), 3U);
  EXPECT_EQ(batch.size(), 2U);
  const std::vector<SceneResult> results = results_of(batch);
  EXPECT_LT(Pose(Asset::load(dir / "out/deep/b.glb")).miss_deg("A", "T"), exact_deg);
  EXPECT_FALSE(fs::exists(dir / "out/c.glb"));
  EXPECT_EQ(Json::parse(json_report(results))["files"].size(), 2U);
}

TEST_F(ApiBatch, BadOptionsComeBackAsOneFailedResult) {
  for (const Shard& shard : {Shard{0, 0}, Shard{2, 2}}) {
    const Batch batch({{dir / "in"}}, rules, {.shard = shard});
    EXPECT_FALSE(batch.ok());
    EXPECT_THAT(results_of(batch),
                testing::ElementsAre(testing::Field(&SceneResult::verdict, Verdict::failed)));
  }
}

TEST_F(ApiBatch, AllWorksOnBytesThatHaveNoPath) {
  const std::string bytes = read_file(dir / "in/a.glb");
  const InputFile scene{.bytes = bytes};
  EXPECT_EQ(results_of(Batch({scene}, rules, {.is_check = true})).at(0).verdict, Verdict::violated);
  EXPECT_EQ(Json::parse(list_nodes(scene, {.source = "T", .as_json = true}).text)["nodes"].size(),
            1U);
  EXPECT_THAT(preview({scene}, rules).png, testing::StartsWith("\x89PNG"));
  EXPECT_FALSE(list_nodes({.bytes = "junk"}).ok());
  EXPECT_FALSE(preview({{.bytes = "junk"}}, rules).ok());
}

TEST(ApiSchema, HoldsEveryKeyThatIsDescribed) {
  ASSERT_FALSE(describe_keys().empty());
  for (const KeyHelp& key : describe_keys()) {
    EXPECT_THAT(json_schema(), testing::HasSubstr('"' + key.name + '"'));
  }
}

}  // namespace
}  // namespace gltfaim::test
