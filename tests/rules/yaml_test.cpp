#include "rules/yaml.hpp"

#include <gtest/gtest.h>

#include "core/limits.hpp"
#include "gltf/refusal.hpp"
#include "modes/modes.hpp"
#include "rules/rule_set.hpp"

namespace gltfaim {
namespace {

std::string yaml_refusal(const std::string& text) {
  const RuleText source{"rules", text};
  std::pmr::monotonic_buffer_resource arena;
  return refusal([&] { std::ignore = parse_yaml(source, arena); });
}

std::string nested(std::size_t depth, const std::string& inside = "") {
  return std::string(depth, '[') + inside + std::string(depth, ']');
}

std::string repeated(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Yaml, KeepsScalarsAsTypedAndKnowsWhereTheyAre) {
  const RuleText source{"rules", "- &a 007\n- null\n-   1.10\n- ''\n-\n- *a"};
  std::pmr::monotonic_buffer_resource arena;
  const std::span<const Yaml> items = parse_yaml(source, arena).items();
  std::vector<std::string_view> texts;
  for (const Yaml& item : items) texts.push_back(item.is_scalar() ? item.text() : "nothing");
  ASSERT_EQ(texts, (std::vector<std::string_view>{"007", "null", "1.10", "", "nothing", "007"}));
  EXPECT_EQ(items[2].at().where(), "rules:3:5");
}

TEST(Yaml, BoundsDepthThroughAliasesToo) {
  constexpr std::size_t most = limits::yaml_depth;
  EXPECT_EQ(yaml_refusal(nested(most)), "accepted");
  EXPECT_EQ(yaml_refusal(nested(100'000)), "rules:1:65: the YAML is nested more than 64 deep");
  const std::string anchor = "- &a " + nested(most - 2) + "\n- ";
  EXPECT_EQ(yaml_refusal(anchor + nested(1, "*a")), "accepted");
  EXPECT_EQ(yaml_refusal(anchor + nested(2, "*a")),
            "rules:2:5: the YAML is nested more than 64 deep");
}

TEST(Yaml, AliasesMayRepeatButNotMultiply) {
  constexpr std::string_view too_many = "the aliases of this file expand to far more than it holds";
  const std::string ten = "- &a [" + repeated("x,", 10) + "]\n";
  EXPECT_EQ(yaml_refusal(ten + repeated("- *a\n", 20'000)), "accepted");
  const std::string tenfold = "- &a [" + repeated("*a,", 10) + "]\n";
  EXPECT_TRUE(yaml_refusal(ten + repeated(tenfold, 9)).ends_with(too_many));
  const std::string long_text = "- &a " + std::string(100'000, 'x') + '\n';
  EXPECT_TRUE(yaml_refusal(long_text + repeated("- *a\n", 1000)).ends_with(too_many));
}

TEST(Yaml, RefusesCyclesTagsAndASecondDocument) {
  EXPECT_TRUE(yaml_refusal("&a [*a]").starts_with("rules:1:5: YAML reads *a as an alias"));
  EXPECT_TRUE(yaml_refusal("- !Lamp").starts_with("rules:1:3: a value that starts with !"));
  EXPECT_EQ(yaml_refusal("[]\n---\n[]"), "rules:2:1: a rule file holds one YAML document");
  EXPECT_EQ(yaml_refusal("---\n[]\n---\n"), "accepted");
}

TEST(Yaml, AFileOfNothingButFaultsIsNotReadToTheEnd) {
  RuleSet set(mode_table());
  set.add_text("rules", repeated("- {sauce: A}\n", 5000));
  EXPECT_LT(set.log().error_count(), 1000);
  EXPECT_EQ(set.log().diagnostics().back().message,
            "there are too many errors to read any further");
}

}  // namespace
}  // namespace gltfaim
