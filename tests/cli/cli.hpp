#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/asset.hpp"
#include "support/pose.hpp"
#include "support/process.hpp"
#include "support/random.hpp"
#include "support/shared.hpp"
#include "support/triangles.hpp"

namespace gltfaim::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Words = std::vector<std::string>;

/// The default `max-error` of a baked rule.
inline constexpr double baked_deg = 0.1;

/// Runs the program in a folder of the test's own. Every path is relative to that folder, and
/// commands are shell text in which "$GLTFAIM" is the program.
struct Cli : testing::Test {
  Cli();

  /// Fails the test if a sanitizer spoke, whatever the exit status.
  Exit shell(const std::string& command);
  /// Whether the program under test is the npm package's command.
  bool is_npm_package() {
    return shell(R"(head -1 "$GLTFAIM" | grep -qa '^#!.*node')").status == 0;
  }

  Exit run(const std::string& arguments) { return shell("exec \"$GLTFAIM\" " + arguments); }

  /// Writes scene.glb and rules.yaml, and removes any out.glb.
  void stage(const Asset& scene, const std::string& rules) const;
  /// Stages and applies, to out.glb and report.json. Echoes of the rules are cut from stderr, so
  /// that a word found there is the program's own.
  Exit attempt(const Asset& scene, const std::string& rules, const std::string& flags = "");
  /// The result of an `attempt`. Throws if it fails.
  Asset apply(const Asset& scene, const std::string& rules);
  Pose solve(const Asset& scene, const std::string& rules) { return Pose(apply(scene, rules)); }

  /// An `attempt` ends in an error that mentions the words, and writes no scene.
  void expect_refused(const Asset& scene, const std::string& rules, const Words& words = {});
  /// Applying the last rules to their own result changes no byte.
  void expect_settled();
  /// Whether the last `attempt` wrote exactly the bytes that it read.
  [[nodiscard]] bool untouched() const { return read("out.glb") == read("scene.glb"); }
  /// The first file's entry in report.json.
  [[nodiscard]] Json report() const { return Json::parse(read("report.json")).at("files").at(0); }

  void write(const fs::path& file, std::string_view bytes) const { write_file(dir / file, bytes); }
  [[nodiscard]] std::string read(const fs::path& file) const { return read_file(dir / file); }
  [[nodiscard]] Asset load(const fs::path& file) const { return Asset::load(dir / file); }
  [[nodiscard]] bool exists(const fs::path& file) const { return fs::exists(dir / file); }
  /// The relative path of every file below a folder, sorted.
  [[nodiscard]] Words files_in(const fs::path& folder) const;
  /// Backdates a file, and tells later whether anything has written it since.
  void age(const fs::path& file) const;
  [[nodiscard]] bool is_aged(const fs::path& file) const;

  TempDir dir;
  Exit last;
};

/// An exit status, with every word somewhere on stderr.
[[nodiscard]] testing::Matcher<Exit> exits(int status, const Words& words = {});
/// Success with a warning that mentions the words, and success with none.
[[nodiscard]] testing::Matcher<Exit> warns(Words words = {});
[[nodiscard]] testing::Matcher<Exit> has_no_warning();

/// One line of a rule file, with more `keys` in YAML's flow style. Lines can be added together.
[[nodiscard]] std::string rule(const std::string& mode, const std::string& source,
                               const std::string& target, const std::string& keys = "");
/// Rules from the node A to the node T.
[[nodiscard]] std::string look_at(const std::string& keys = "");
[[nodiscard]] std::string align_normal(const std::string& keys = "");
[[nodiscard]] std::string turn_toward(const std::string& keys = "");
[[nodiscard]] std::string yaml(const Vec3& vector);

/// The nodes A and T, in that order unless A is given a parent, P, which comes first.
[[nodiscard]] Asset aiming(const Vec3& target_world, Node source = {},
                           std::optional<Node> parent = {});

/// Whether two files differ in nothing but the numbers that turn one node.
[[nodiscard]] testing::AssertionResult differ_only_in_turn(const std::string& before,
                                                           const std::string& after,
                                                           std::size_t node);

}  // namespace gltfaim::test
