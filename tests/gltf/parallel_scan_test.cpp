#include "gltf/parallel_scan.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/error.hpp"
#include "gltf/document.hpp"

namespace gltfaim {
namespace {

constexpr NodeId node_count = 12'000;

/// Each node has its index as its x, and each third one is the parent of the next.
std::string long_list(std::string_view between, std::string_view name = R"(a\tb)") {
  std::string text = "[";
  for (NodeId id = 0; id < node_count; ++id) {
    text += fmt::format(R"({}{{"name":"{}{}","translation":[{},0.123456789,0.987654321]{}{}}})",
                        id == 0 ? "" : between, name, id, id,
                        id % 3 == 0 ? fmt::format(R"(,"children":[{}])", id + 1) : "",
                        id % 7 == 0 ? R"(,"unknown":1)" : "");
  }
  return text + "]";
}

std::string scene_with(const std::string& members) {
  return fmt::format(R"({{"asset":{{"version":"2.0"}},{},"scenes":[{{"nodes":[0]}}]}})", members);
}

bool is_scanned_in_parallel(const std::string& text) {
  const std::string padded = text + std::string(index_padding, ' ');
  return scan_in_parallel({"scene", {padded.data(), text.size()}}).has_value();
}

void expect_the_list(const std::string& text, const std::string& name = "a\tb") {
  Log log;
  const Document document(Blob::own(text), "scene", log);
  EXPECT_FALSE(log.has_faults());
  EXPECT_EQ(document["scenes"].raw(), R"([{"nodes":[0]}])");
  ASSERT_EQ(document["nodes"].elements().size(), node_count);
  ASSERT_EQ(document.nodes().size(), node_count);
  for (NodeId id = 0; id < node_count; ++id) {
    const Node& node = document.nodes()[id];
    ASSERT_EQ(node.name, name + std::to_string(id));
    ASSERT_EQ(node.local.placement.translation.x, id);
    ASSERT_EQ(node.parent, id % 3 == 1 ? id - 1 : none);
    ASSERT_TRUE(document.text().substr(node.translation_at).starts_with(fmt::format("[{},", id)));
    ASSERT_TRUE(document.json_of(id).raw().starts_with('{'));
    ASSERT_TRUE(document.json_of(id).raw().ends_with('}'));
  }
}

TEST(ParallelScan, ReadsALongListInAnyLayoutAndWhateverFollowsIt) {
  for (const std::string& text :
       {scene_with(R"("nodes":)" + long_list(",")),
        "\xEF\xBB\xBF" + scene_with("\"nodes\" :\r\n" + long_list(" ,\r\n\t")),
        scene_with(R"("nodes":)" + long_list(",") + R"(,"extras":)" + long_list(",", "other"))}) {
    EXPECT_TRUE(is_scanned_in_parallel(text));
    expect_the_list(text);
  }
}

TEST(ParallelScan, IsNotMisledByTextThatLooksLikeNodes) {
  const std::string decoy = R"("nodes":)" + long_list(",", "decoy");
  expect_the_list(scene_with(R"("extras":{)" + decoy + R"(},"nodes":)" + long_list(",")));
  expect_the_list(scene_with(decoy + R"(,"nodes":)" + long_list(",")));
  expect_the_list(scene_with(R"("nodes":)" + long_list(",", "},{")), "},{");
  expect_the_list(scene_with(R"("nodes":)" + long_list(",", "caf\xE9")), "caf\xE9");
}

TEST(ParallelScan, LeavesAFaultToBeNamedWithItsLine) {
  std::string text = scene_with(R"("nodes":)" + long_list(",\n"));
  text.replace(text.find("[11000,"), 7, "[NaN,");
  Log log;
  try {
    const Document document(Blob::own(text), "scene", log);
    FAIL() << "it was read";
  } catch (const Error& error) {
    EXPECT_TRUE(error.diagnostic().where.starts_with("scene:11001:")) << error.diagnostic().where;
  }
}

}  // namespace
}  // namespace gltfaim
