#include <chrono>
#include <thread>

#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

struct Batch : Cli {
  Batch() {
    Random random(51);
    for (const std::string& name : scenes) {
      aiming(random.point(5), {.mesh = box(Vec3{0}, Vec3{random.number(1, 2)})})
          .save(dir / "in" / name);
    }
    write("in/notes.txt", "not a scene");
    write("rules.yaml", look_at());
  }

  /// The result of a plain run over all scenes.
  auto whole_run() {
    EXPECT_THAT(run("apply in -r rules.yaml --out-dir whole -j 1"), exits(0));
    return snapshot(dir / "whole");
  }

  bool lacks(const std::string& program) { return shell("command -v " + program).status != 0; }

  const Words scenes{"a.glb", "b.gltf", "c.vrm", "deep/a.glb", "deep/er/b.gltf", "z 1.glb"};
};

TEST_F(Batch, MirrorsAFolderAndSumsUp) {
  ASSERT_THAT(run("apply in -r rules.yaml --out-dir out"), exits(0));
  EXPECT_THAT(last.out + last.err,
              testing::AllOf(HasSubstr("6"), Not(HasSubstr("\r")), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(files_in("out"), ElementsAre("a.glb", "b.bin", "b.gltf", "c.vrm", "deep/a.glb",
                                           "deep/er/b.bin", "deep/er/b.gltf", "z 1.glb"));
  for (const std::string& name : scenes) {
    EXPECT_LT(Pose(load("out/" + name)).miss_deg("A", "T"), exact_deg) << name;
  }
}

TEST_F(Batch, WorksInPlace) {
  auto expected = whole_run();
  expected["notes.txt"] = snapshot(dir / "in")["notes.txt"];
  EXPECT_THAT(run("check in -r rules.yaml"), exits(1));
  ASSERT_THAT(run("apply in -r rules.yaml --in-place"), exits(0));
  EXPECT_EQ(snapshot(dir / "in"), expected);
  EXPECT_THAT(run("check in -r rules.yaml"), exits(0));
}

TEST_F(Batch, GivesTheSameFilesTextAndReportForAnyNumberOfJobs) {
  const auto outcome = [&](const std::string& jobs) {
    fs::remove_all(dir / "out");
    EXPECT_THAT(run("apply in -r rules.yaml --out-dir out --report report.json -j " + jobs),
                exits(0));
    return std::tuple{snapshot(dir / "out"), last.out, read("report.json")};
  };
  const auto serial = outcome("1");
  for (const char* jobs : {"2", "16"}) EXPECT_EQ(outcome(jobs), serial) << jobs;
}

TEST_F(Batch, ShardsShareOutTheScenesWithoutOverlap) {
  const auto expected = whole_run();
  for (const int count : {1, 4, 7}) {
    std::remove_const_t<decltype(expected)> merged;
    for (int shard = 1; shard <= count; ++shard) {
      ASSERT_THAT(
          run(fmt::format("apply in -r rules.yaml --out-dir part --shard {}/{}", shard, count)),
          exits(0));
      for (const auto& file : snapshot(dir / "part"))
        EXPECT_TRUE(merged.insert(file).second) << file.first;
      fs::remove_all(dir / "part");
    }
    EXPECT_EQ(merged, expected) << count;
  }
}

TEST_F(Batch, ShardsUnderGnuParallelEqualOneRun) {
  if (lacks("parallel")) GTEST_SKIP() << "GNU parallel is not installed";
  ASSERT_THAT(shell(R"(HOME="$PWD" parallel -j 3 -q "$GLTFAIM" apply in -r rules.yaml \
                       --out-dir out --shard {}/3 ::: 1 2 3)"),
              exits(0));
  EXPECT_EQ(snapshot(dir / "out"), whole_run());
}

TEST_F(Batch, TakesItsScenesFromAList) {
  write("list.txt", "in/a.glb\r\n\nin/z 1.glb");
  ASSERT_THAT(run("apply --files-from list.txt -r rules.yaml --out-dir out"), exits(0));
  EXPECT_THAT(files_in("out"), ElementsAre("a.glb", "z 1.glb"));
}

TEST_F(Batch, CarriesOnPastABadScene) {
  const auto expected = whole_run();
  write("in/broken.glb", "glTF, almost");
  EXPECT_THAT(run("apply in -r rules.yaml --out-dir out --report report.json"),
              exits(2, {"broken.glb"}));
  EXPECT_EQ(snapshot(dir / "out"), expected);
  const Json files = Json::parse(read("report.json"))["files"];
  EXPECT_EQ(files.size(), scenes.size() + 1);
  for (const Json& file : files) {
    EXPECT_EQ(file["status"], file["input"] == "in/broken.glb" ? "failed" : "changed");
  }
}

TEST_F(Batch, RefusesTwoInputsForOneOutputBeforeWritingAnything) {
  const std::string command = "apply in/c.vrm in/a.glb in/deep/a.glb -r rules.yaml ";
  EXPECT_THAT(run(command + "--out-dir out"), exits(2, {"in/a.glb", "in/deep/a.glb"}));
  EXPECT_THAT(run(command + "--out-dir out --shard 1/3"), exits(2));
  EXPECT_THAT(run(command + "-o out/one.glb"), exits(2));
  EXPECT_THAT(files_in("out"), IsEmpty());
}

TEST_F(Batch, WarnsOnceOfARuleWhoseFilesMatchNoSceneOfAFolder) {
  write("rules.yaml", look_at("files: 'deep/*.glb'") + look_at("files: 'depe/*.glb'"));
  whole_run();
  EXPECT_THAT(last, warns({"rules.yaml:2:", "files"}));
  EXPECT_EQ(last.err.find("warning"), last.err.rfind("warning"));
  EXPECT_THAT(run("check whole -r rules.yaml"), exits(0));
  EXPECT_THAT(run("check whole -r rules.yaml --strict --report report.json"), exits(1));
  EXPECT_EQ(report()["diagnostics"].size(), 1U);
}

TEST_F(Batch, ASharedRuleFileDrawsNoWarningFromSomeScenesOrAShard) {
  write("rules.yaml", look_at("files: 'deep/*.glb'") + look_at("files: [c.vrm, gone.glb]"));
  write("list.txt", "in/a.glb\nin/b.gltf");
  for (const std::string scenes : {"in", "in/a.glb", "--files-from list.txt", "in --shard 1/6"}) {
    EXPECT_THAT(run("apply -r rules.yaml --dry-run --strict " + scenes), has_no_warning());
  }
}

TEST_F(Batch, DoesNotRewriteAnIdenticalOutput) {
  whole_run();
  for (const std::string& name : files_in("whole")) age("whole/" + name);
  aiming(x_axis).save(dir / "in/a.glb");
  whole_run();
  ASSERT_THAT(run("apply whole -r rules.yaml --in-place"), exits(0));
  for (const std::string& name : files_in("whole")) {
    EXPECT_EQ(is_aged("whole/" + name), name != "a.glb") << name;
  }
}

TEST_F(Batch, ADepfileMakesNinjaRebuildJustWhatAChangeAffects) {
  if (lacks("ninja")) GTEST_SKIP() << "Ninja is not installed";
  Asset textured = aiming(x_axis);
  textured.json["images"][0]["uri"] = "old%20wood%20%231$.png";
  textured.save(dir / "in/t.gltf");
  write("in/old wood #1$.png", "grain");
  write("build.ninja", R"(
rule aim
  command = "$$GLTFAIM" apply $in -r rules.yaml -o $out --depfile $out.d && echo $in >> built.txt
  depfile = $out.d
  deps = gcc
  restat = 1
build out/b.gltf: aim in/b.gltf
build out/t.gltf: aim in/t.gltf
)");
  const auto built_after = [&](const std::string& change) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));  // past the file system's tick
    EXPECT_THAT(shell(change + "; : > built.txt; ninja >&2 && sort built.txt"), exits(0));
    return last.out;
  };
  EXPECT_EQ(built_after("true"), "in/b.gltf\nin/t.gltf\n");
  EXPECT_EQ(built_after("touch in/notes.txt"), "");
  EXPECT_EQ(built_after("touch in/old*.png"), "in/t.gltf\n");
  EXPECT_EQ(built_after("touch in/b.bin"), "in/b.gltf\n");
  EXPECT_EQ(built_after("touch rules.yaml"), "in/b.gltf\nin/t.gltf\n");
  EXPECT_EQ(built_after("true"), "");
}

}  // namespace
}  // namespace gltfaim::test
