#include "rules/glob.hpp"

#include <optional>
#include <random>

#include <gtest/gtest.h>

namespace gltfaim {
namespace {

/// By trying every split, the longest first. For ASCII only.
std::optional<Captures> backtrack(std::string_view pattern, std::string_view text) {
  if (pattern.empty()) return text.empty() ? std::optional(Captures()) : std::nullopt;
  const char mark = pattern[0];
  const bool is_wild = mark == '*' || mark == '?';
  for (std::size_t size = text.size() + 1; size-- > 0;) {
    if ((mark != '*' && size != 1) || (!is_wild && text[0] != mark)) continue;
    std::optional<Captures> rest = backtrack(pattern.substr(1), text.substr(size));
    if (rest && is_wild) rest->insert(rest->begin(), text.substr(0, size));
    if (rest) return rest;
  }
  return std::nullopt;
}

std::optional<Captures> glob_captures(std::string_view pattern, std::string_view text) {
  Captures captures;
  return Glob(pattern).matches(text, &captures) ? std::optional(captures) : std::nullopt;
}

/// Matches the last of `names`, each of which is the parent of the next.
std::optional<Captures> path_captures(std::string_view pattern, const Captures& names) {
  const auto name_of = [&](std::uint32_t item) { return names.at(item); };
  const auto parent_of = [](std::uint32_t item) {
    return item == 0 ? PathGlob::no_item : item - 1;
  };
  const auto last = static_cast<std::uint32_t>(names.size() - 1);
  Captures captures;
  const bool matches = PathGlob(pattern).matches({name_of, parent_of}, last, &captures);
  return matches ? std::optional(captures) : std::nullopt;
}

TEST(Glob, AgreesWithBacktracking) {
  std::mt19937 random(1);
  const auto word = [&](std::string_view letters) {
    std::string text(random() % 7, ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    return text;
  };
  for (int i = 0; i < 10'000; ++i) {
    const std::string pattern = word("ab*?");
    const std::string text = word("ab");
    ASSERT_EQ(glob_captures(pattern, text), backtrack(pattern, text)) << pattern << " on " << text;
  }
}

TEST(Glob, AQuestionMarkTakesAWholeCharacter) {
  EXPECT_EQ(glob_captures("*??", "aé灯"), (Captures{"a", "é", "灯"}));
  EXPECT_FALSE(glob_captures("*??", "灯"));
}

TEST(Glob, EscapedTextIsLiteral) {
  EXPECT_EQ(glob_captures(escaped("a*?") + '*', "a*?b"), Captures{"b"});
  EXPECT_FALSE(glob_captures(escaped("a*"), "ab"));
  EXPECT_TRUE(path_captures(escaped("a/b"), {"a/b"}));
  EXPECT_FALSE(path_captures(escaped("a/b"), {"a", "b"}));
}

TEST(PathGlob, MatchesTheEndOfAPathUnlessItStartsAtARoot) {
  const Captures path{"Root", "Left", "Arm", "Lamp"};
  for (const char* pattern : {"Arm/Lamp", "/Root/**/Lamp", "/**/Lamp", "Arm/**/Lamp", "Left/**"}) {
    EXPECT_TRUE(path_captures(pattern, path)) << pattern;
  }
  for (const char* pattern : {"Left/Lamp", "/Left/**", "Left/Arm", "Lamp/**", "*/*/*/*/*"}) {
    EXPECT_FALSE(path_captures(pattern, path)) << pattern;
  }
  EXPECT_EQ(path_captures("R*/**/A?m/*", path), (Captures{"oot", "r", "Lamp"}));
}

TEST(PathGlob, LooksPastANearAncestorThatLeadsNowhere) {
  EXPECT_EQ(path_captures("/a*/**/b", {"a1", "a2", "b"}), Captures{"1"});
}

// Backtracking would not finish either.
TEST(Glob, ManyWildcardsDoNotMultiply) {
  EXPECT_FALSE(glob_captures("*b*a*a*a*a*a*a*a*a*a*a*", std::string(5000, 'a')));
  EXPECT_FALSE(path_captures("b/**/a/**/a/**/a/**/a/**/a/**/a", Captures(5000, "a")));
}

}  // namespace
}  // namespace gltfaim
