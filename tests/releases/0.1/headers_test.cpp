// This is written against the headers of release 0.1, and must compile and pass without an edit.
// It leans on what later releases could most easily break: the order of members, and signatures.

#include <gtest/gtest.h>

#include "gltfaim/diagnostic.hpp"
#include "gltfaim/gltfaim.hpp"
#include "support/asset.hpp"
#include "support/files.hpp"

namespace gltfaim {
namespace {

using std::filesystem::path;

TEST(Release01, StructsAreFilledInTheSameOrder) {
  const Options options{true, {"assets"}, false, 0.5, 0.25, 3};
  EXPECT_TRUE(options.strict && !options.reference_resources);
  EXPECT_EQ(options.tolerance_deg, 0.5);
  EXPECT_EQ(options.distance, 0.25);
  EXPECT_EQ(options.most_listed, 3U);

  const Diagnostic diagnostic{Severity::warning, "where", "message", "hint", "excerpt"};
  EXPECT_EQ(diagnostic.where + diagnostic.message + diagnostic.hint + diagnostic.excerpt,
            "wheremessagehintexcerpt");

  const NodeResult node{7,
                        "name",
                        "rule",
                        NodeStatus::limited,
                        true,
                        {0, 0, 0, 1},
                        {1, 0, 0, 0},
                        1,
                        2,
                        3,
                        NodeResult::Worst{"clip", 4, 5}};
  EXPECT_EQ(node.name + node.rule, "namerule");
  EXPECT_EQ(node.before[3] + node.after[0], 2);
  EXPECT_EQ(100 * node.turned_deg + 10 * node.moved + node.residual_deg, 123);

  const SceneResult scene{"in", "out", Verdict::violated, SceneStatus::changed, 2, 1, {node}};
  EXPECT_EQ(scene.input / scene.output, "in/out");
  EXPECT_EQ(10 * scene.source_count + scene.changed_count, 21U);
  EXPECT_EQ(static_cast<int>(scene.verdict), 1);
}

TEST(Release01, FunctionsKeepTheirSignatures) {
  const auto from_files = &Rules::from_files;
  const auto from_text = &Rules::from_text;
  const auto from_keys = &Rules::from_keys;
  SceneResult (*const apply)(const path&, const Rules&, const path&, const Options&) = apply_rules;
  SceneResult (*const in_place)(const path&, const Rules&, const Options&) = apply_in_place;
  SceneResult (*const verify)(const path&, const Rules&, const Options&) = check;
  BytesResult (*const in_memory)(std::string_view, const Rules&, const Options&, const path&) =
      apply_to_bytes;

  const test::TempDir folder;
  const path scene = folder / "scene.glb";
  test::Asset{{.name = "Sign"}, {.name = "Gate", .at = {1, 0, 0}}}.save(scene);
  const std::string text = "rules: [{source: Sign, target: Gate, mode: look-at}]";
  test::write_file(folder / "rules.yaml", text);
  const Rules rules = from_files({folder / "rules.yaml"});

  EXPECT_EQ(verify(scene, rules, {}).verdict, Verdict::violated);
  const BytesResult result = in_memory(test::read_file(scene), from_text(text, "rules"), {}, {});
  ASSERT_EQ(result.nodes.size(), 1U);
  EXPECT_NEAR(result.nodes[0].turned_deg, 90, 1e-9);

  const Rules keys = from_keys({{"source", "Sign"}, {"target", "Gate"}, {"mode", "look-at"}});
  EXPECT_TRUE(apply(scene, keys, folder / "aimed.glb", {}).ok());
  EXPECT_TRUE(in_place(scene, rules, {}).ok());
  EXPECT_EQ(test::read_file(scene), result.bytes);
  EXPECT_EQ(test::read_file(folder / "aimed.glb"), result.bytes);
}

}  // namespace
}  // namespace gltfaim
