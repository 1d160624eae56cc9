#include <csignal>

#include "cli/cli.hpp"
#include "cli/compress.hpp"

namespace gltfaim::test {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
const std::string old_output = "the old output";

/// Every test starts with a scene, its rules, and an old output in a folder of its own.
struct Safety : Cli {
  Safety() {
    stage(aiming(x_axis), look_at());
    write("out/scene.glb", old_output);
  }

  /// Saves scene.glb at exactly this size, as a sparse file.
  void save_large(std::size_t size) const {
    constexpr std::size_t text_size = 1000;
    const std::size_t data_size = size - text_size - 28;
    Json document = aiming(x_axis).json;
    document["buffers"][0]["byteLength"] = data_size;
    const std::string text = document.dump();
    const std::string filled = std::string(text_size - text.size(), ' ') + text;
    write("scene.glb", Container{filled, chunk_header(data_size)}.glb(data_size));
    fs::resize_file(dir / "scene.glb", size);
  }

  /// Runs under caps on memory and CPU time. A sanitizer needs terabytes of address space and
  /// several times as long. Node.js needs 1 GiB of its own.
  Exit run_capped(const std::string& command, std::size_t mebibytes = 1024) {
    return shell(fmt::format(R"(if grep -qa '__[at]san_init' "$GLTFAIM"; then ulimit -t 200
                                else ulimit -t 20; ulimit -d {}; fi; {})",
                             (mebibytes + (is_npm_package() ? 1024 : 0)) * 1024, command));
  }

  void expect_old_output_alone() const {
    EXPECT_THAT(files_in("out"), ElementsAre("scene.glb"));
    EXPECT_TRUE(read("out/scene.glb") == old_output);
  }

  void expect_capped_refusal(const std::string& culprit) {
    EXPECT_THAT(run_capped(aim), exits(2, {culprit}));
    EXPECT_THAT(last.err, Not(testing::ContainsRegex("bad_alloc|out of memory")));
    expect_old_output_alone();
  }

  const std::string aim = R"(exec "$GLTFAIM" apply scene.glb -r rules.yaml -o out/scene.glb)";
};

using BadScene = Safety;
using Fault = Safety;
using Limit = Safety;

TEST_F(BadScene, ThatIsMissingIsNamed) {
  fs::remove(dir / "scene.glb");
  EXPECT_THAT(shell(aim), exits(2, {"scene.glb"}));
  expect_old_output_alone();
}

TEST_F(BadScene, ThatIsNoGltfIsRefused) {
  const std::string good = aiming(x_axis).json.dump();
  const auto with_extras = [&](const char* value) {
    return fmt::format(R"({{"extras":{},{})", value, good.substr(1));
  };
  for (const std::string& text :
       Words{"", "[]", "{}", "version https://git-lfs", good.substr(0, good.size() - 1), good + "x",
             good + good, with_extras("[1,]"), with_extras("NaN"), with_extras("tru"),
             with_extras("01"), with_extras("\xFF"), with_extras(R"("\q")"),
             with_extras("{\"a\" 1}")}) {
    write("scene.gltf", text);
    EXPECT_THAT(run("apply scene.gltf -r rules.yaml -o out/scene.glb"), exits(2, {"scene.gltf"}))
        << text;
    expect_old_output_alone();
  }
}

TEST_F(BadScene, WithABrokenGlbFrameIsRefused) {
  aiming(x_axis, {.mesh = square(1)}).save(dir / "scene.glb");
  const std::string good = read("scene.glb");
  const std::size_t binary_chunk = good.size() - Container::of(good).chunks.size();
  const auto patched = [&](std::size_t at, const std::string& bytes) {
    return std::string(good).replace(at, bytes.size(), bytes);
  };
  const std::string huge = "\xF0\xFF\xFF\xFF";
  for (const std::string& bytes : Words{
           good.substr(0, 4), good.substr(0, 19), good.substr(0, 60),
           good.substr(0, binary_chunk + 3), good.substr(0, good.size() - 4), patched(4, "\x01"),
           patched(8, huge), patched(12, huge), patched(16, "XML "), patched(binary_chunk, huge)}) {
    write("scene.glb", bytes);
    expect_capped_refusal("scene.glb");
  }
}

TEST_F(BadScene, WithAFaultyMemberGetsAPointerToIt) {
  for (const auto& [pointer, value, where] : std::vector<std::array<std::string, 3>>{
           {"/asset/version", R"("1.0")", "/asset"},
           {"/asset/version", R"("20.0")", "/asset/version"},
           {"/asset/minVersion", R"("2.1")", "/asset/minVersion"},
           {"/asset/minVersion", R"("10.0")", "/asset/minVersion"},
           {"/nodes", "{}", "/nodes"},
           {"/nodes/2", "7", "/nodes/2"},
           {"/nodes/0/children", "[1, 9]", "/nodes/0/children"},
           {"/nodes/0/children", "[1, -1]", "/nodes/0/children"},
           {"/nodes/0/children", "[1, 1.5]", "/nodes/0/children"},
           {"/nodes/2/children", "[2]", "/nodes/2"},
           {"/nodes/1/children", "[0]", "/nodes/"},  // a cycle
           {"/nodes/2/children", "[1]", "/nodes/"},  // two parents
           {"/nodes/1/rotation", "[0, 0, 1]", "/nodes/1/rotation"},
           {"/nodes/1/translation", R"([0, "1", 0])", "/nodes/1/translation"},
           {"/nodes/1/scale", "null", "/nodes/1/scale"},
           {"/nodes/1/matrix", "[1, 0, 0, 1]", "/nodes/1/matrix"}}) {
    Asset scene = aiming(x_axis, {}, Node{});
    scene.json[Json::json_pointer(pointer)] = Json::parse(value);
    scene.save(dir / "scene.glb");
    EXPECT_THAT(shell(aim), exits(2, {"scene.glb", where})) << pointer << " = " << value;
    expect_old_output_alone();
  }
}

TEST_F(Fault, AFullDiskLeavesTheOldFiles) {
  save_large(mebibyte);
  const auto before = snapshot(dir.path());
  const std::string full_disk = "trap '' XFSZ; ulimit -f 100; ";
  EXPECT_THAT(shell(full_disk + aim), exits(2, {"out/scene.glb"}));
  EXPECT_THAT(shell(full_disk + R"("$GLTFAIM" apply scene.glb -r rules.yaml --in-place)"),
              exits(2));
  // The scene's own text would fit, but it must not appear without its buffer.
  EXPECT_THAT(shell(full_disk + R"("$GLTFAIM" apply scene.glb -r rules.yaml -o out/a.gltf)"),
              exits(2));
  EXPECT_EQ(snapshot(dir.path()), before);
}

TEST_F(Fault, AReadOnlyFolderIsAnError) {
  if (shell("chmod a-w out && touch out/probe").status == 0)
    GTEST_SKIP() << "permissions do not bind this user";
  EXPECT_THAT(shell(aim), exits(2, {"out"}));
  expect_old_output_alone();
  shell("chmod u+w out");
}

TEST_F(Fault, AKillInMidWriteLeavesTheOldOutput) {
  save_large(1024 * mebibyte);
  Process process(aim, dir.path());
  ASSERT_TRUE(process.suspend_while_writing(dir / "out"));
  process.send(SIGKILL);
  EXPECT_THAT(process.wait(), exits(128 + SIGKILL));
  EXPECT_TRUE(read("out/scene.glb") == old_output);
}

TEST_F(Fault, AnInterruptedBatchLeavesNoTemporaryFile) {
  save_large(1024 * mebibyte);
  fs::create_hard_link(dir / "scene.glb", dir / "twin.glb");
  for (const int signal : {SIGINT, SIGTERM}) {
    Process process(R"(exec "$GLTFAIM" apply scene.glb twin.glb -r rules.yaml --out-dir out -j 2)",
                    dir.path());
    ASSERT_TRUE(process.suspend_while_writing(dir / "out"));
    process.send(signal);
    process.send(SIGCONT);
    EXPECT_THAT(process.wait(), Not(exits(0)));
    expect_old_output_alone();
  }
}

TEST_F(Fault, AnInputThatShrinksIsAnError) {
  save_large(1024 * mebibyte);
  Process process(aim, dir.path());
  ASSERT_TRUE(process.suspend_while_writing(dir / "out"));
  fs::resize_file(dir / "scene.glb", mebibyte);
  process.send(SIGCONT);
  EXPECT_THAT(process.wait(), exits(2, {"scene.glb"}));
  expect_old_output_alone();
}

TEST_F(Fault, TwoRunsOnOneOutputEachLeaveAWholeFile) {
  constexpr std::size_t size = 256 * mebibyte;
  save_large(size);
  aiming(-x_axis).save(dir / "small.glb");
  Process slow(aim, dir.path());
  ASSERT_TRUE(slow.suspend_while_writing(dir / "out"));
  ASSERT_THAT(run("apply small.glb -r rules.yaml -o out/scene.glb"), exits(0));
  EXPECT_THAT(Pose(load("out/scene.glb")).rotation("A"), is_turn(ry(-90)));

  slow.send(SIGCONT);
  EXPECT_THAT(slow.wait(), exits(0));
  EXPECT_GT(fs::file_size(dir / "out/scene.glb"), size);
  EXPECT_THAT(run("check out/scene.glb -r rules.yaml"), exits(0));
  EXPECT_EQ(shell("ls -A out").out, "scene.glb\n");
}

TEST_F(Fault, InPlaceKeepsASymlinkAndPermissions) {
  shell("chmod 640 scene.glb && ln -s ../scene.glb out/link.glb");
  ASSERT_THAT(run("apply out/link.glb -r rules.yaml --in-place"), exits(0));
  EXPECT_TRUE(fs::is_symlink(dir / "out/link.glb"));
  EXPECT_EQ(fs::status(dir / "scene.glb").permissions(), fs::perms{0640});
  EXPECT_THAT(Pose(load("scene.glb")).rotation("A"), is_turn(ry(90)));
}

TEST_F(Fault, ANewFileFollowsTheUmask) {
  ASSERT_THAT(shell("rm out/scene.glb; umask 027; " + aim), exits(0));
  EXPECT_EQ(fs::status(dir / "out/scene.glb").permissions(), fs::perms{0640});
}

TEST_F(Limit, AThreeGigabyteGlbStreamsInLittleMemory) {
  constexpr std::size_t size = 3000 * mebibyte;
  if (fs::space(dir.path()).available < 2 * size) GTEST_SKIP() << "too little free disk space";
  save_large(size);
  ASSERT_THAT(shell("truncate -s -4 scene.glb && printf last >> scene.glb"), exits(0));
  ASSERT_THAT(run_capped(aim + " -j 1", 64), exits(0));
  EXPECT_GT(fs::file_size(dir / "out/scene.glb"), size);
  EXPECT_EQ(shell("tail -c 4 out/scene.glb").out, "last");
  EXPECT_THAT(run("check out/scene.glb -r rules.yaml"), exits(0));
}

TEST_F(Limit, AGlbThatWouldPassFourGibibytesIsRefused) {
  save_large(4096 * mebibyte - 4);
  expect_capped_refusal("4 GiB");
}

TEST_F(Limit, ASmallFileThatClaimsAHugeCountIsRefused) {
  Asset scene{{.name = "A", .at = y_axis, .mesh = square(1)}, {.name = "T", .mesh = square(1)}};
  scene.add_instances("A", {{}});
  scene.add_channel({.node = "T", .times = {0, 1}, .values = flat({Vec3{0}, x_axis})});
  const std::string seat = align_normal("target-normal: nearest, instances: true, bake: none");
  const std::string track = look_at("instances: false, bake: all");
  // T's positions and indices, A's instances, and the clip's times.
  for (const auto& [accessor, rules] : {std::pair{2U, seat}, {3U, seat}, {4U, seat}, {5U, track}}) {
    for (const bool has_data : {true, false}) {
      SCOPED_TRACE(fmt::format("accessor {}, with data: {}", accessor, has_data));
      Asset claim = scene;
      claim.json["accessors"][accessor]["count"] = 2'000'000'001;
      if (!has_data) claim.json["accessors"][accessor].erase("bufferView");
      stage(claim, rules);
      expect_capped_refusal("scene.glb");
    }
  }
}

TEST_F(Limit, ASmallStreamThatClaimsGigabytesIsRefused) {
  Asset scene{{.name = "A", .at = y_axis}, {.name = "T", .mesh = square(1)}};
  compress_with_meshopt(scene);
  constexpr std::size_t count = 150'000'000;
  scene.json["accessors"][0]["count"] = count;
  scene.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = count;
  scene.json["bufferViews"][0]["byteLength"] = scene.json["buffers"][1]["byteLength"] = 12 * count;
  stage(scene, align_normal("target-normal: nearest"));
  expect_capped_refusal("scene.glb");
}

TEST_F(Limit, EndlessNestingIsRefused) {
  const std::string nest = std::string(500'000, '[') + std::string(500'000, ']');
  write("rules.yaml", nest);
  expect_capped_refusal("rules.yaml");

  write("rules.yaml", look_at());
  write("scene.glb",
        Container{R"({"extras":)" + nest + "," + aiming(x_axis).json.dump().substr(1)}.glb());
  expect_capped_refusal("scene.glb");
}

TEST_F(Limit, AnAliasBombIsRefused) {
  std::string bomb = "&a0 [A, A]";
  for (int level = 1; level < 12; ++level) {
    bomb = fmt::format("&a{} [{}", level, bomb);
    for (int copy = 0; copy < 9; ++copy) bomb += fmt::format(", *a{}", level - 1);
    bomb += ']';
  }
  for (const std::string& source :
       Words{bomb, "&self [*self]", "&self {not: *self}", "&self {<<: *self}"}) {
    write("rules.yaml", rule("look-at", source, "T"));
    expect_capped_refusal("rules.yaml");
  }
}

TEST_F(Limit, APatternCannotBacktrackForEver) {
  const Asset scene{{.name = std::string(5000, 'a')}, {.name = "T", .at = x_axis}};
  for (const char* source : {"'*a*a*a*a*a*a*a*a*a*a*a*a*b'", "{regex: '(a+)+b'}"}) {
    stage(scene, rule("look-at", source, "T", "expect: any"));
    EXPECT_THAT(run_capped(aim), exits(0)) << source;
  }
}

TEST_F(Limit, AChainAHundredThousandDeepIsOrdinaryInput) {
  Asset scene{{.name = "T", .at = {500, 20, -30}}, {.name = "A", .at = {0, 0, 50}}};
  std::size_t tip = scene.add({.name = "Root"});
  for (int i = 0; i < 100'000; ++i)
    tip = scene.add({.name = "Link", .parent = tip, .at = {0, 0.001, 0}});
  scene.node(tip)["mesh"] = scene.add_mesh(box(Vec3{-1}, Vec3{1}));
  stage(scene, rule("look-at", "'/Root/**/L*'", "T") + rule("look-at", "A", "Root", "at: center"));
  ASSERT_THAT(run_capped(aim), exits(0));
  EXPECT_LT(Pose(load("out/scene.glb")).miss_deg(tip, "T"), exact_deg);
  // Indenting each line by its depth would take gigabytes.
  EXPECT_THAT(run_capped(R"(ulimit -f 200000; exec "$GLTFAIM" list scene.glb > list.txt)"),
              exits(0));
}

TEST_F(Limit, AHundredThousandRulesOrTargetsAreOrdinaryInput) {
  Asset scene;
  std::string one_by_one;
  for (int i = 0; i < 100'000; ++i) {
    const Vec3 place{i % 300 * 10, 0, std::floor(i / 300.0) * 10};
    scene.add({.name = fmt::format("S{}", i), .at = place});
    scene.add({.name = fmt::format("T{}", i), .at = place + x_axis});
    one_by_one += rule("look-at", fmt::format("S{}", i), fmt::format("T{}", i));
  }
  stage(scene, one_by_one);
  ASSERT_THAT(run_capped(aim), exits(0));
  const std::string expected = read("out/scene.glb");
  EXPECT_TRUE(expected != read("scene.glb"));

  for (const std::string& rules :
       {rule("look-at", "'S*'", "'T${1}'"), rule("look-at", "'S*'", "'T*'", "pick: nearest")}) {
    write("rules.yaml", rules);
    ASSERT_THAT(run_capped(aim), exits(0));
    EXPECT_TRUE(read("out/scene.glb") == expected) << rules;
  }
}

}  // namespace
}  // namespace gltfaim::test
