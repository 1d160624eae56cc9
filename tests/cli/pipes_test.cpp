#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using testing::AllOf;
using testing::StartsWith;

struct Pipes : Cli {
  Pipes() { stage(aiming(x_axis), look_at()); }

  std::string fixed_scene() {
    EXPECT_THAT(run("apply scene.glb -r rules.yaml -o by-name.glb"), exits(0));
    return read("by-name.glb");
  }
};

TEST_F(Pipes, AScenePassesThroughAndResultsGoToStderr) {
  const std::string expected = fixed_scene();
  ASSERT_THAT(shell(R"(cat scene.glb | "$GLTFAIM" apply - -r rules.yaml -o - | cat)"),
              exits(0, {"'A' turned 90"}));
  EXPECT_EQ(last.out, expected);
  ASSERT_THAT(run("apply scene.glb -r - -o - < rules.yaml"), exits(0));
  EXPECT_EQ(last.out, expected);
  EXPECT_FALSE(exists("-"));
}

TEST_F(Pipes, APipedSceneFindsItsBuffersInTheWorkingFolder) {
  aiming(x_axis, {.mesh = square(1)}).save(dir / "scene.gltf");
  for (const std::string output : {"out/a.gltf", "out/b.glb"}) {
    ASSERT_THAT(run("apply - -r rules.yaml < scene.gltf -o " + output), has_no_warning());
    EXPECT_LT(Pose(load(output)).miss_deg("A", "T"), exact_deg);
    EXPECT_EQ(load(output).accessor(0), load("scene.gltf").accessor(0));
  }
}

TEST_F(Pipes, EveryCommandTakesThem) {
  ASSERT_THAT(run("check - -r rules.yaml --report - < scene.glb"), exits(1, {"off by 90"}));
  EXPECT_EQ(Json::parse(last.out)["files"][0]["nodes"][0]["name"], "A");
  ASSERT_THAT(run("list - --json < scene.glb"), exits(0));
  EXPECT_EQ(Json::parse(last.out)["nodes"].size(), 2U);
  ASSERT_THAT(run("preview - -o - < scene.glb"), exits(0));
  EXPECT_THAT(last.out, AllOf(StartsWith("\x89PNG"), testing::EndsWith("IEND\xAE\x42\x60\x82")));
}

TEST_F(Pipes, NothingComesOutAfterAFault) {
  EXPECT_THAT(run("apply - -r rules.yaml -o -"), exits(2));
  EXPECT_THAT(last.out, IsEmpty());
  stage(aiming(Vec3{0}), look_at("on-miss: skip"));
  EXPECT_THAT(run("apply scene.glb -r rules.yaml -o - --strict"), exits(1));
  EXPECT_THAT(last.out, IsEmpty());
}

TEST_F(Pipes, WhatCannotWorkIsRefused) {
  write("other.glb", read("scene.glb"));
  const auto before = snapshot(dir.path());
  for (const std::string arguments :
       {"- -r - -o out.glb", "- --files-from - -r rules.yaml --dry-run",
        "scene.glb -r rules.yaml -o - --report -", "- -r rules.yaml --in-place",
        "- -r rules.yaml --out-dir out", "- other.glb -r rules.yaml --dry-run",
        "scene.glb other.glb -r rules.yaml -o -", "- -r rules.yaml -o out.glb --depfile out.d"}) {
    EXPECT_THAT(run("apply " + arguments + " < scene.glb"), exits(2)) << arguments;
    EXPECT_THAT(last.out, IsEmpty()) << arguments;
  }
  EXPECT_EQ(snapshot(dir.path()), before);
}

TEST_F(Pipes, AFullDiskIsAnError) {
  EXPECT_THAT(run("apply scene.glb -r rules.yaml -o - > /dev/full"), exits(2, {"No space"}));
}

TEST_F(Pipes, AReaderThatLeavesDoesNotStopABatch) {
  // The long names fill the output's buffer many times over while scenes are still to come.
  for (int i = 0; i < 60; ++i) write(fmt::format("in/{:0200}.glb", i), read("scene.glb"));
  shell(R"(mkfifo gone; { read -r _ < gone
           "$GLTFAIM" apply in -r rules.yaml --out-dir out --report report.json; echo $? > status
         } | { exec <&-; echo > gone; })");
  EXPECT_EQ(read("status"), "0\n");
  EXPECT_THAT(last.err, IsEmpty());
  EXPECT_EQ(files_in("out").size(), 60U);
  EXPECT_EQ(Json::parse(read("report.json"))["files"].size(), 60U);
}

using GitHub = Cli;

TEST_F(GitHub, AViolationIsAnErrorOnItsScene) {
  aiming(x_axis).save(dir / "a,b/100%.glb");
  write("rules.yaml", look_at());
  EXPECT_THAT(run("check ./a,b -r rules.yaml --format github -q"), exits(1));
  EXPECT_EQ(last.out,
            "::error file=a%2Cb/100%25.glb,title=gltfaim::./a,b/100%25.glb: 'A' is off by 90° "
            "(rule rules.yaml:1)\n");
}

TEST_F(GitHub, AFaultIsPinnedToItsLineOrItsFile) {
  stage({{.name = "Turret"}, {.name = "T"}}, rule("look-at", "Turet", "T"));
  EXPECT_THAT(run("check scene.glb -r rules.yaml --format github"), exits(2));
  EXPECT_THAT(last.out, AllOf(StartsWith("::error file=rules.yaml,line=1,col=12,"),
                              HasSubstr("%0Ahint: did you mean 'Turret'?\n")));

  Asset broken = aiming(x_axis);
  broken.node("A")["translation"] = "here";
  stage(broken, look_at());
  EXPECT_THAT(run("check scene.glb -r rules.yaml --format github"), exits(2));
  EXPECT_THAT(last.out, AllOf(HasSubstr("::error file=scene.glb,title"), HasSubstr("/nodes/0")));

  stage(aiming(Vec3{0}), look_at("on-miss: skip"));
  EXPECT_THAT(run("check scene.glb -r rules.yaml --format github"), exits(0));
  EXPECT_THAT(last.out, StartsWith("::warning file="));
}

TEST_F(GitHub, ANameCannotStartACommand) {
  stage({{.name = "x\n::notice::##[group]"}, {.name = "T", .at = x_axis}},
        rule("look-at", "{index: 0}", "T"));
  write("::notice::.glb", read("scene.glb"));
  EXPECT_THAT(run("apply ::notice::.glb -r rules.yaml --dry-run --format github"), exits(0));
  EXPECT_THAT("\n" + last.out, AllOf(Not(HasSubstr("\n::")), Not(HasSubstr("##["))));
}

}  // namespace
}  // namespace gltfaim::test
