#include "gltf/patch.hpp"

#include <gtest/gtest.h>

#include "gltf/refusal.hpp"

namespace gltfaim {
namespace {

std::string patched(std::string_view text, FunctionRef<void(Patch&, const Json& root)> edit) {
  const JsonText source{"scene", text};
  Patch patch(text);
  edit(patch, {source, text});
  const Content result = std::move(patch).result();
  EXPECT_EQ(result.size, result.to_string().size());
  return result.to_string();
}

std::string with_new_member(std::string_view text) {
  return patched(text, [](Patch& patch, const Json& root) { patch.set(root, "n", "[1,2]"); });
}

TEST(Patch, ANewMemberFollowsTheLayout) {
  EXPECT_EQ(with_new_member(R"({"a":0})"), R"({"a":0,"n":[1,2]})");
  EXPECT_EQ(with_new_member(R"({"a": 0})"), R"({"a": 0, "n": [1, 2]})");
  EXPECT_EQ(with_new_member("{\r\n\t\"a\" : 0\r\n}"), "{\r\n\t\"a\" : 0,\r\n\t\"n\" : [1, 2]\r\n}");
  EXPECT_EQ(with_new_member("{\n \"a\": [\n  0\n ]\n}"),
            "{\n \"a\": [\n  0\n ],\n \"n\": [\n  1,\n  2\n ]\n}");
}

TEST(Patch, StyleIndentsStructureAndLeavesStringsAlone) {
  EXPECT_EQ(Style("{\n  \"a\": [0, 1]\n}").format(R"({"k":"{\",:[","v":[1,2]})", "\n  "),
            "{\n    \"k\": \"{\\\",:[\",\n    \"v\": [1, 2]\n  }");
}

TEST(Patch, EditsLandInAnyOrderAndFromForks) {
  const auto edit = [](Patch& patch, const Json& root) {
    Patch fork = patch.fork();
    patch.set(root, "c", "30");
    fork.swap_member(root, "b", {{{"x", "1"}, {"y", "2"}}});
    patch.merge(std::move(fork));
    patch.replace(root["a"], "true");
  };
  EXPECT_EQ(patched(R"({"a":1.0,"b":2,"c":3,"d":4E0})", edit),
            R"({"a":true,"x":1,"y":2,"c":30,"d":4E0})");
}

TEST(Patch, SeparatesSeveralAdditionsToAnEmptyContainer) {
  const auto edit = [](Patch& patch, const Json& root) {
    for (const std::string key : {"x", "y"}) {
      patch.set(root["object"], key, "0");
      patch.append(root, "array", root["array"], {{'"' + key + '"'}});
    }
  };
  EXPECT_EQ(patched(R"({"object":{},"array":[]})", edit),
            R"({"object":{"x":0,"y":0},"array":["x","y"]})");
}

TEST(Patch, AppendsToAnArrayThatIsMissingButNotToAnotherValue) {
  const auto edit = [](Patch& patch, const Json& root) {
    patch.append(root, "list", root["list"], std::vector<std::string>{"1", "2"});
  };
  EXPECT_EQ(patched(R"({"list":[0]})", edit), R"({"list":[0,1,2]})");
  EXPECT_EQ(patched(R"({"a":0})", edit), R"({"a":0,"list":[1,2]})");
  EXPECT_EQ(refusal([&] { patched(R"({"list":5})", edit); }), "scene:/list: expected an array");
}

}  // namespace
}  // namespace gltfaim
