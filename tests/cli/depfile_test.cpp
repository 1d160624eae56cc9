#include <chrono>

#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

/// Real Make and Ninja are the judges.
struct Depfile : Cli {
  void SetUp() override {
    if (shell("command -v make && command -v ninja").status != 0) GTEST_SKIP();
    write("rules.yaml", look_at());
    write("Makefile", "-include out.d\nout/%.gltf:\n\t@echo REBUILT\n");
  }

  /// Applies a scene that has an image of this name. If that is refused, nothing may be written.
  bool apply_with(const std::string& image, const std::string& flags = "",
                  const std::string& output = "out/scene.gltf") {
    shell("rm -rf in out out.d .ninja_*");
    std::string uri;
    for (const char c : image) uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    Asset scene = aiming(x_axis);
    scene.json["images"][0]["uri"] = uri;
    scene.save(dir / "in/scene.gltf");
    write("in/" + image, "grain");
    write("in/wood1.png", "what a glob would find");
    run(fmt::format("apply in/scene.gltf -r rules.yaml -o {} --depfile out.d {}",
                    shell_word(output), flags));
    if (last.status == 0) return true;
    EXPECT_THAT(last, exits(2, {"depfile"}));
    EXPECT_THAT(files_in("out"), IsEmpty());
    EXPECT_THAT(exists("out.d") ? read("out.d") : "", IsEmpty());
    return false;
  }

  void expect_tracked(const std::string& tool, const std::string& image,
                      const std::string& output = "out/scene.gltf") {
    const auto rebuilds = [&] {
      EXPECT_THAT(shell(tool + " " + shell_word(output)), exits(0));
      return last.out.find("REBUILT") != std::string::npos;
    };
    const auto postdate = [&](const std::string& file, int hours) {
      fs::last_write_time(dir / file, fs::file_time_type::clock::now() + std::chrono::hours(hours));
    };
    write("build.ninja",
          "rule aim\n  command = cp out.d ninja.d && echo REBUILT\n  depfile = "
          "ninja.d\n  description = aim\nbuild " +
              output + ": aim\n");
    postdate("in/" + image, -1);
    postdate("in/wood1.png", 1);
    rebuilds();  // Ninja always runs a command that it has no record of.
    EXPECT_FALSE(rebuilds()) << tool;
    postdate("in/" + image, 1);
    EXPECT_TRUE(rebuilds()) << tool;
  }
};

TEST_F(Depfile, APathIsTrackedByBothOrRefused) {
  Words accepted;
  for (const std::string middle : {"%", "[1]", "[2]", "'", "&", "=", " ", "#", "$", ":", "*", "?",
                                   ";", "|", "\"", "^", "(1)", "é", "\t"}) {
    SCOPED_TRACE(middle);
    const std::string image = "wood" + middle + ".png";
    if (!apply_with(image)) continue;
    accepted.push_back(middle);
    for (const char* tool : {"make", "ninja"}) expect_tracked(tool, image);
  }
  EXPECT_THAT(accepted, ElementsAre("%", "[2]", " ", "#", "$", ":", "(1)", "é"));
}

TEST_F(Depfile, OneReaderAloneTakesMore) {
  for (const auto& [tool, image] : {std::pair<std::string, std::string>{"make", "Bob's & co.png"},
                                    {"make", "wood[1].png"},
                                    {"make", "wood*.png"},
                                    {"ninja", "wood[1].png"},
                                    {"ninja", "a=b.png"}}) {
    SCOPED_TRACE(image);
    ASSERT_TRUE(apply_with(image, "--depfile-for " + tool));
    expect_tracked(tool, image);
  }
}

TEST_F(Depfile, APercentSignInAnOutputNeedsAReader) {
  EXPECT_FALSE(apply_with("a.png", "", "out/50%.gltf"));
  EXPECT_FALSE(exists("out.d"));
  for (const std::string tool : {"make", "ninja"}) {
    ASSERT_TRUE(apply_with("a.png", "--depfile-for " + tool, "out/50%.gltf"));
    expect_tracked(tool, "a.png", "out/50%.gltf");
  }
}

}  // namespace
}  // namespace gltfaim::test
