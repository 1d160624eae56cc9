#include "core/text.hpp"

#include <array>

#include <gtest/gtest.h>

namespace gltfaim {
namespace {

TEST(Text, SplitKeepsEmptyParts) {
  using Parts = std::vector<std::string_view>;
  EXPECT_EQ(split("/a//b/", '/'), (Parts{"", "a", "", "b", ""}));
  EXPECT_EQ(split("", '/'), Parts{""});
}

TEST(Text, TrimsOnlyTheEnds) {
  EXPECT_EQ(trim(" \ta b\r\n"), "a b");
  EXPECT_EQ(trim(" \n"), "");
}

TEST(Text, LeavesCharactersBeyondAsciiWhole) {
  EXPECT_EQ(lower_case("AZ@[É"), "az@[É");
  EXPECT_EQ(character_count("aé灯🎥"), 4U);
}

TEST(Text, ANumberIsFiniteAndFillsTheText) {
  EXPECT_EQ(parse_number("+1.5"), 1.5);
  EXPECT_EQ(parse_number("-.5e1"), -5);
  for (const char* text :
       {"", "+", "+-1", "++1", " 1", "1 ", "1,5", "0x10", "nan", "inf", "1e999"}) {
    EXPECT_FALSE(parse_number(text)) << text;
  }
}

TEST(Text, SpellsOutWhatATerminalWouldObey) {
  EXPECT_EQ(printable("é灯\x1b[0m\n\x7f"), R"(é灯\x1b[0m\x0a\x7f)");
  EXPECT_EQ(printable("\xC2\x9B|\xFF|\x80|\xE7\x81"), R"(\xc2\x9b|\xff|\x80|\xe7\x81)");
}

TEST(Text, CountsAndListsAsASentenceDoes) {
  const auto number = [](std::size_t i) { return std::to_string(i); };
  EXPECT_EQ(counted(1, "node"), "1 node");
  EXPECT_EQ(counted(0, "node"), "0 nodes");
  EXPECT_EQ(listed(1, number), "0");
  EXPECT_EQ(listed(3, number, "or"), "0, 1 or 2");
  EXPECT_EQ(listed(17, number), "0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and 7 more");
}

TEST(Text, SuggestsTheClosestNameOrNone) {
  const std::array<std::string_view, 5> names{"", "Turrets", "Turret", "Spot.001", "Up"};
  EXPECT_EQ(did_you_mean("Turet", names), "did you mean 'Turret'?");
  EXPECT_EQ(did_you_mean("spot001", names), "did you mean 'Spot.001'?");
  EXPECT_EQ(did_you_mean("pU", names), "did you mean 'Up'?");
  EXPECT_EQ(did_you_mean("Statue", names), "");
}

}  // namespace
}  // namespace gltfaim
