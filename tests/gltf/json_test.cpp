#include "gltf/json.hpp"

#include <gtest/gtest.h>

#include "gltf/json_syntax.hpp"
#include "gltf/refusal.hpp"

namespace gltfaim {
namespace {

class JsonSpans : public testing::Test {
 protected:
  const JsonText source{"scene", R"({ "twice": 1, "tw\u0069ce" : 2 ,
    "list": [ 3.0,"]\\" , {"a/~b":[ -1, 0.5 ]},[ ],1e999],
    "text": "\"caf\u00e9\"" })"};
  const Json root{source, source.text};
};

TEST_F(JsonSpans, AreExactlyTheTextOfEachValue) {
  std::vector<std::string_view> spans;
  for (const Json& element : root["list"].elements()) spans.push_back(element.raw());
  EXPECT_EQ(spans, (std::vector<std::string_view>{"3.0", R"("]\\")", R"({"a/~b":[ -1, 0.5 ]})",
                                                  "[ ]", "1e999"}));
  EXPECT_EQ(root.members().at(1).raw(), R"("tw\u0069ce" : 2)");
}

TEST_F(JsonSpans, EscapesAreDecodedAndTheLastOfARepeatedKeyCounts) {
  EXPECT_EQ(root["twice"].number(), 2);
  EXPECT_EQ(root["text"].string(), "\"café\"");
}

TEST_F(JsonSpans, AMissingMemberIsAbsentAllTheWayDown) {
  EXPECT_FALSE(root["no"]["such"]);
  EXPECT_TRUE(root["no"].elements().empty());
  EXPECT_EQ(root["no"].natural_or(7), 7);
  EXPECT_EQ(refusal([&] { std::ignore = root.require("no"); }), "scene: 'no' is missing");
}

TEST_F(JsonSpans, AWrongValueIsReportedWithItsPointer) {
  const std::vector<Json> list = root["list"].elements();
  EXPECT_EQ(list[0].index(4, "mesh"), 3);
  EXPECT_EQ(refusal([&] { std::ignore = list[0].index(3, "mesh"); }),
            "scene:/list/0: there is no mesh 3: the scene has 3");
  EXPECT_EQ(refusal([&] { std::ignore = list[2]["a/~b"].elements()[1].natural(); }),
            "scene:/list/2/a~1~0b/1: expected a whole number, 0 or more");
  EXPECT_EQ(refusal([&] { std::ignore = list[4].number(); }),
            "scene:/list/4: expected a finite number");
}

TEST(JsonSyntax, FollowsTheGrammarWhateverTheValue) {
  for (const char* token : {"0", "-0.0e+0", "1E999", "123456789012345678901234567890", "null"}) {
    EXPECT_TRUE(is_valid_literal(token)) << token;
  }
  for (const char* token : {"", "-", "01", "+1", "1.", ".5", "1e", "0x1", "NaN", "nulls"}) {
    EXPECT_FALSE(is_valid_literal(token)) << token;
  }
  EXPECT_TRUE(has_valid_escapes(R"(\\x \ud800 \/)"));
  for (const char* text : {R"(\x)", R"(\u12)", R"(\u12G4)", R"(\\\)"}) {
    EXPECT_FALSE(has_valid_escapes(text)) << text;
  }
}

}  // namespace
}  // namespace gltfaim
