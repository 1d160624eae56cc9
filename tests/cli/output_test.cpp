#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "cli/cli.hpp"
#include "cli/compress.hpp"

namespace gltfaim::test {
namespace {

/// Spelled as no library would write it, with things that libraries drop. '@' marks A's members.
constexpr std::string_view quirky = R"({ "nodes" : [
	{"n\u0061me":"\u0041", "scale" : [1.0,2.000 ,3e0],@"extras":{"rotation":[9], "id":9007199254740993}},
	{ "translation":[ 1E+0,-0.0,0 ], "name":"T", "camera":0.0, "extensions":{"ACME_link":{"node":0}} }
 ],"cameras":[{"type":"perspective","perspective":{"yfov":0.70,"znear":1e-2}}],
 "extras":{"big":123456789012345678901234567890,"text":"\/ é \ud83d\ude00 \"nodes\":[{","none":[]},
 "accessors":[{"componentType":5126,"count":1,"type":"SCALAR","min":[0],"max":[0]}],
 "animations":[{"samplers":[{"input":0,"output":0}],"channels":[{"sampler":0,"target":{"path":"pointer",
   "extensions":{"KHR_animation_pointer":{"pointer":"/cameras/0/perspective/yfov"}}}}]}],
 "extensionsUsed":["ACME_link","KHR_animation_pointer"],"extensionsRequired":["ACME_link"],
 "asset":{"version":"2.0","generator":"by hand"}}
)";

std::string quirky_with(std::string_view members) {
  return std::string(quirky).replace(quirky.find('@'), 1, members);
}

struct Lossless : Cli {
  std::string aimed(const std::string& name, const std::string& bytes) {
    write(name, bytes);
    EXPECT_THAT(run(fmt::format("apply {0} --source A --target T --mode look-at -o out/{0}", name)),
                exits(0));
    return read("out/" + name);
  }
};

TEST_F(Lossless, ChangesOnlyTheRotationInEveryContainer) {
  const std::string vendor_chunk = chunk_header(4, "ACME") + "data";
  for (const char* members : {"", R"( "rotation" : [ 0,0, 0 ,1.0 ] ,)"}) {
    const std::string text = quirky_with(members);
    for (const auto& [name, bytes] : {std::pair{"plain.gltf", text},
                                      {"marked.gltf", "\xEF\xBB\xBF" + text},
                                      {"chunked.glb", Container{text, vendor_chunk}.glb()},
                                      {"avatar.vrm", Container{text}.glb()}}) {
      EXPECT_TRUE(differ_only_in_turn(bytes, aimed(name, bytes), 0)) << name;
      EXPECT_THAT(Pose(load(fs::path("out") / name)).rotation("A"), is_turn(ry(90))) << name;
    }
  }
}

TEST_F(Lossless, LeavesANodeThatIsAlreadyRight) {
  const std::string text = quirky_with(R"("rotation":[-0,-0.70710677,0,-7.0710677e-1],)");
  EXPECT_EQ(aimed("scene.gltf", text), text);
}

TEST_F(Lossless, IndentsANewMemberAsTheFileDoes) {
  for (const std::string line_start : {"\n      ", "\r\n\t\t", ""}) {
    const std::string text =
        fmt::format(R"({{"asset":{{"version":"2.0"}},"nodes":[{{{0}"name":"A",{0}"extras":1}},)"
                    R"({{"name":"T","translation":[1,0,0]}}]}})",
                    line_start);
    EXPECT_THAT(aimed("scene.gltf", text),
                testing::ContainsRegex("[{,]" + line_start + "\"rotation\""));
  }
}

TEST_F(Lossless, KeepsAMatrixUnlessItsScaleIsTooLargeToValidate) {
  for (const double scale : {0.01, 99.0, 250.0}) {
    const Asset out = apply(
        aiming({5, 2, 3}, {.at = {1, 2, 3}, .scale = Vec3{scale}, .as_matrix = true}), look_at());
    EXPECT_EQ(out.node("A").contains("matrix"), scale < 100);
    const Trs local = Pose(out).local("A");
    EXPECT_EQ(local.translation, Vec3(1, 2, 3));
    EXPECT_THAT(local.rotation, is_turn(ry(90)));
    EXPECT_THAT(local.scale, is_at(Vec3{scale}, scale * 1e-6));
  }
}

const std::string png = "\x89PNG\r\n\x1a\n";

struct Resources : Cli {
  Resources() { write("rules.yaml", look_at()); }

  /// Saves a scene with one image.
  void save_textured(const fs::path& file, const std::string& uri) const {
    Asset scene = aiming(x_axis);
    scene.json["images"][0]["uri"] = uri;
    scene.save(dir / file);
  }
  [[nodiscard]] std::string uri_in(const fs::path& file) const {
    return load(file).json["images"][0].at("uri");
  }
  [[nodiscard]] std::string image_of(const fs::path& file) const {
    return fetch(uri_in(file), (dir / file).parent_path());
  }
  Exit convert(const std::string& from, const std::string& to, const std::string& flags = "") {
    return run(fmt::format("apply {} -r rules.yaml -o {} {}", from, to, flags));
  }
};

TEST_F(Resources, AreCopiedHoweverTheirUrisAreSpelled) {
  for (const auto& [uri, name] : {std::pair{"a%20b.bin", "a b.bin"},
                                  {"a b.bin", "a b.bin"},
                                  {"a+b.bin", "a+b.bin"},
                                  {"10%25.bin", "10%.bin"},
                                  {"é.bin", "é.bin"},
                                  {"%C3%A9.bin", "é.bin"},
                                  {"./deep/er/x.bin", "deep/er/x.bin"}}) {
    SCOPED_TRACE(uri);
    Asset scene{{.name = "A", .at = -x_axis}, {.name = "T", .mesh = square(1)}};
    write(fs::path("in") / name, scene.buffers[0]);
    scene.json["buffers"][0]["uri"] = uri;
    write("in/scene.gltf", scene.json.dump());
    write("rules.yaml", look_at("at: center"));
    fs::remove_all(dir / "out");

    ASSERT_THAT(convert("in/scene.gltf", "out/scene.gltf"), exits(0));
    EXPECT_TRUE(differ_only_in_turn(read("in/scene.gltf"), read("out/scene.gltf"), 0));
    EXPECT_EQ(read(fs::path("out") / name), scene.buffers[0]);
  }
}

TEST_F(Resources, ThatClimbOutAreBroughtInsideTheOutputFolder) {
  write("textures/t.png", png);
  for (const std::string name : {"scene.gltf", "scene.glb"}) {
    save_textured("in/" + name, "../textures/t.png");
    ASSERT_THAT(convert("in/" + name, "build/out/" + name), exits(0));
    EXPECT_THAT(files_in("build"), testing::Each(testing::StartsWith("out/")));
    EXPECT_THAT(uri_in("build/out/" + name), Not(HasSubstr("..")));
    EXPECT_EQ(image_of("build/out/" + name), png);
  }
}

TEST_F(Resources, AreNotWrittenThroughALinkThatLeavesTheOutputFolder) {
  save_textured("in/scene.gltf", "maps/t.png");
  write("in/maps/t.png", png);
  shell("mkdir out elsewhere && ln -s ../elsewhere out/maps");
  ASSERT_THAT(convert("in/scene.gltf", "out/scene.gltf"), exits(0));
  EXPECT_THAT(files_in("elsewhere"), IsEmpty());
  EXPECT_EQ(image_of("out/scene.gltf"), png);
}

TEST_F(Resources, ReuseAnIdenticalFile) {
  save_textured("in/scene.gltf", "t.png");
  write("in/t.png", png);
  write("out/t.png", png);
  age("out/t.png");
  ASSERT_THAT(convert("in/scene.gltf", "out/scene.gltf"), exits(0));
  EXPECT_THAT(files_in("out"), ElementsAre("scene.gltf", "t.png"));
  EXPECT_TRUE(is_aged("out/t.png"));
}

TEST_F(Resources, NeverReplaceAStrangersBytes) {
  save_textured("in/scene.gltf", "t.png");
  write("in/t.png", png + "ours");
  write("out/t.png", png + "else");
  ASSERT_THAT(convert("in/scene.gltf", "out/scene.gltf"), exits(0));
  EXPECT_EQ(read("out/t.png"), png + "else");
  EXPECT_EQ(image_of("out/scene.gltf"), png + "ours");
  EXPECT_THAT(uri_in("out/scene.gltf"), testing::MatchesRegex("t.[0-9a-z]+\\.png"));

  const auto first = snapshot(dir / "out");
  ASSERT_THAT(convert("in/scene.gltf", "out/scene.gltf"), exits(0));
  EXPECT_EQ(snapshot(dir / "out"), first);
}

TEST_F(Resources, ReplaceThoseOfTheOutputBeingReplaced) {
  save_textured("in/scene.gltf", "t.png");
  for (const char* version : {"first", "second"}) {
    write("in/t.png", png + version);
    ASSERT_THAT(convert("in/scene.gltf", "out/scene.gltf"), exits(0));
    EXPECT_THAT(files_in("out"), ElementsAre("scene.gltf", "t.png"));
    EXPECT_EQ(read("out/t.png"), png + version);
  }
}

TEST_F(Resources, OfOneNameStayApartWithinARunAndAcrossItsShards) {
  for (const std::string name : {"a", "b", "c"}) {
    save_textured(fmt::format("{0}/{0}.gltf", name), "t.png");
    write(name + "/t.png", png + name);
  }
  ASSERT_THAT(run("apply c/c.gltf a/a.gltf b/b.gltf -r rules.yaml --out-dir whole"), exits(0));
  for (const std::string name : {"a", "b", "c"})
    EXPECT_EQ(image_of("whole/" + name + ".gltf"), png + name);

  for (const std::string shard : {"3/3", "2/3", "1/3"}) {
    ASSERT_THAT(
        run("apply a/a.gltf b/b.gltf c/c.gltf -r rules.yaml --out-dir parts --shard " + shard),
        exits(0));
  }
  EXPECT_EQ(snapshot(dir / "parts"), snapshot(dir / "whole"));
}

TEST_F(Resources, ThatAnotherSceneOfTheRunStillNeedsAreKept) {
  for (const std::string name : {"a", "b"}) {
    save_textured(fmt::format("{0}/{0}.gltf", name), "t.png");
    write(name + "/t.png", png);
  }
  const std::string command = "apply a/a.gltf b/b.gltf -r rules.yaml --out-dir out";
  ASSERT_THAT(run(command), exits(0));
  write("b/t.png", png + "repainted");
  ASSERT_THAT(run(command), exits(0));
  EXPECT_EQ(image_of("out/a.gltf"), png);
  EXPECT_EQ(image_of("out/b.gltf"), png + "repainted");
}

TEST_F(Resources, CanBeReferredToWhereTheyAre) {
  save_textured("my art/scene.gltf", "t%2010%25.png");
  write("my art/t 10%.png", png);
  ASSERT_THAT(convert("'my art/scene.gltf'", "out/deep/scene.gltf", "--resources reference"),
              exits(0));
  EXPECT_THAT(files_in("out"), ElementsAre("deep/scene.gltf"));
  EXPECT_EQ(uri_in("out/deep/scene.gltf"), "../../my%20art/t%2010%25.png");
}

TEST_F(Resources, AndInputsAreOverwrittenOnlyInPlace) {
  Asset scene = aiming(x_axis, {.mesh = square(1)});
  scene.json["images"][0]["uri"] = "t.glb";
  scene.save(dir / "in/scene.gltf");
  write("in/t.glb", png);
  shell("ln -s in/scene.gltf alias.gltf");
  const auto before = snapshot(dir / "in");
  for (const char* destination :
       {"-o in/scene.gltf", "-o in/../in/scene.gltf", "-o alias.gltf", "-o in/t.glb",
        "--out-dir in", "--dry-run --report in/scene.gltf"}) {
    EXPECT_THAT(run(std::string("apply in/scene.gltf -r rules.yaml ") + destination), exits(2))
        << destination;
    ASSERT_EQ(snapshot(dir / "in"), before) << destination;
  }
}

TEST_F(Resources, AreReadOnlyFromAllowedFolders) {
  write("private/t.png", png);
  write("work-2/t.png", png);
  shell("mkdir work && ln -s ../private/t.png work/link.png && ln -s ../private work/linked");
  const std::string command = "cd work && exec \"$GLTFAIM\" apply scene.gltf -r ../rules.yaml ";
  for (const std::string& uri : Words{"../private/t.png", "%2e%2e/private/t.png", "../work-2/t.png",
                                      "link.png", "linked/t.png", dir / "private/t.png"}) {
    SCOPED_TRACE(uri);
    fs::remove_all(dir / "out");
    save_textured("work/scene.gltf", uri);
    for (const char* destination : {"-o ../out/scene.gltf", "-o ../out/scene.glb"}) {
      EXPECT_THAT(shell(command + destination), exits(2, {"/images/0", "--allow-read"}));
      EXPECT_THAT(files_in("out"), IsEmpty());
    }
    ASSERT_THAT(
        shell(command + "-o ../out/scene.gltf --allow-read ../private --allow-read ../work-2"),
        exits(0));
    EXPECT_EQ(files_in("out").size(), 2U);
    EXPECT_EQ(image_of("out/scene.gltf"), png);
  }
}

TEST_F(Resources, AreNeverFetchedFromANetwork) {
  const int listener = ::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socklen_t size = sizeof address;
  ASSERT_EQ(::bind(listener, reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(::getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size), 0);
  ASSERT_EQ(::listen(listener, 1), 0);

  Asset scene{{.name = "A", .at = x_axis}, {.name = "T", .mesh = square(1)}};
  scene.json["buffers"][0]["uri"] =
      fmt::format("http://127.0.0.1:{}/a.bin", ntohs(address.sin_port));
  write("scene.gltf", scene.json.dump());
  write("rules.yaml", look_at("at: center"));
  EXPECT_THAT(convert("scene.gltf", "out.gltf"), exits(2, {"/buffers/0"}));
  EXPECT_EQ(::accept(listener, nullptr, nullptr), -1);
  ::close(listener);
}

TEST_F(Resources, ThatAreMissingOrNoFilesKeepTheirUrisWithAWarning) {
  shell("mkdir -p in/folder.png in/Maps && mkfifo in/pipe.png");
  write("in/Maps/Wood.PNG", png);
  for (const char* uri : {"gone.png", "folder.png", "pipe.png", "", R"(C:\art\a.png)",
                          "/no/such/a.png", "a%00.png", "maps/wood.png"}) {
    save_textured("in/scene.gltf", uri);
    for (const auto& [output, flags] : {std::pair{"out/a.gltf", ""},
                                        {"out/a.glb", ""},
                                        {"in/a.gltf", ""},
                                        {"out/b.gltf", "--resources reference"}}) {
      ASSERT_THAT(convert("in/scene.gltf", output, flags), warns({"/images/0/uri"})) << uri;
      EXPECT_EQ(uri_in(output), uri);
    }
    EXPECT_THAT(files_in("out"), ElementsAre("a.glb", "a.gltf", "b.gltf"));
  }
  EXPECT_THAT(last.err, HasSubstr("'Maps/Wood.PNG' differs only in case"));
}

TEST_F(Resources, ThatCannotBeEmbeddedStayAsTheyAre) {
  write("in/empty.png", "");
  write("in/pointer.png", "version https://git-lfs.github.com/spec/v1\n");
  for (const char* uri : {"empty.png", "pointer.png", "data:image/png;base64,*"}) {
    save_textured("in/scene.gltf", uri);
    ASSERT_THAT(convert("in/scene.gltf", "out/scene.glb"), warns({"/images/0/uri"})) << uri;
    EXPECT_EQ(uri_in("out/scene.glb"), uri);
  }
  EXPECT_THAT(files_in("out"), ElementsAre("empty.png", "pointer.png", "scene.glb"));
}

TEST_F(Resources, ThatAreOnlyNamesAreLeftAlone) {
  Asset scene = aiming(x_axis);
  scene.json["extensions"]["EXT_structural_metadata"]["schemaUri"] = "urn:example:schema:1";
  scene.save(dir / "in/scene.gltf");
  ASSERT_THAT(convert("in/scene.gltf", "out/scene.gltf"), has_no_warning());
  EXPECT_EQ(load("out/scene.gltf").json["extensions"], scene.json["extensions"]);
}

TEST_F(Resources, AreEmbeddedOnEightBytesAndWithTheirStatedType) {
  Asset scene = aiming(x_axis);
  for (std::size_t i = 0; i < 3; ++i) {
    scene.json["buffers"][i] = R"({"byteLength": 4, "uri": "data:;base64,Z2xURg=="})"_json;
    scene.json["bufferViews"][i] = {{"buffer", i}, {"byteLength", 4}};
  }
  scene.json["images"][0]["uri"] = "data:image/jxl;base64,Z2xURg==";
  scene.json["images"][1]["uri"] = "data:application/octet-stream;base64,iVBORw0KGgo=";
  write("scene.gltf", scene.json.dump());
  ASSERT_THAT(convert("scene.gltf", "out.glb"), has_no_warning());
  const Asset out = load("out.glb");
  for (std::size_t i = 0; i < 3; ++i) {
    EXPECT_EQ(out.json["bufferViews"][i].value("byteOffset", 0) % 8, 0);
    EXPECT_EQ(out.view(i), "glTF");
  }
  EXPECT_EQ(out.json["images"][0]["mimeType"], "image/jxl");
  EXPECT_EQ(out.json["images"][1]["mimeType"], "image/png");
}

TEST_F(Resources, AndScenesAreNotWrittenIntoASubfolderThatLinksElsewhere) {
  save_textured("in/sub/deep/scene.gltf", "t.png");
  write("in/sub/deep/t.png", png);
  shell("mkdir out elsewhere && ln -s ../elsewhere out/sub");
  EXPECT_THAT(run("apply in -r rules.yaml --out-dir out"),
              exits(2, {"out/sub/deep/scene.gltf", "outside the output folder"}));
  EXPECT_TRUE(fs::is_empty(dir / "elsewhere"));

  // The output folder itself may be a link, and may hold links that stay inside it.
  shell("rm out/sub && mkdir out/real && ln -s real out/sub && ln -s out alias");
  EXPECT_THAT(run("apply in -r rules.yaml --out-dir alias"), exits(0));
  EXPECT_EQ(image_of("out/real/deep/scene.gltf"), png);
}

TEST_F(Resources, GetNewDataInAnEmbeddedBufferNeverInAnExternalOne) {
  const Asset scene = aiming(x_axis, {.mesh = square(1)});
  scene.save(dir / "scene.gltf");
  write("rules.yaml", turn_toward("speed: 30"));
  ASSERT_THAT(run("apply scene.gltf -r rules.yaml --in-place"), exits(0));
  EXPECT_EQ(read("scene.bin"), scene.buffers[0]);
  const Asset out = load("scene.gltf");
  EXPECT_THAT(out.json["buffers"].at(1).value("uri", ""), testing::StartsWith("data:"));
  EXPECT_THAT(Clip(out).at(3).rotation("A"), is_turn(ry(90), baked_deg));
}

TEST_F(Resources, SurviveTheTripToGlbAndBack) {
  Asset scene = aiming(x_axis, {.mesh = square(1)});
  scene.buffers.emplace_back("odd size!");
  scene.json["buffers"][1]["byteLength"] = 9;
  scene.json["buffers"][2] =
      R"({"byteLength": 4, "uri": "data:application/octet-stream;base64,Z2xURg=="})"_json;
  scene.json["bufferViews"].push_back(R"({"buffer": 1, "byteOffset": 4, "byteLength": 5})"_json);
  scene.json["bufferViews"].push_back(R"({"buffer": 2, "byteLength": 4})"_json);
  scene.json["images"][0] = R"({"uri": "t.png", "extras": {"id": 9007199254740993}})"_json;
  scene.json["extensions"]["ACME_table"]["bufferView"] = 2;
  scene.save(dir / "in/scene.gltf");
  write("in/t.png", png);
  scene = load("in/scene.gltf");

  ASSERT_THAT(convert("in/scene.gltf", "packed/scene.glb"), exits(0));
  ASSERT_THAT(convert("packed/scene.glb", "loose/scene.gltf"), exits(0));
  EXPECT_THAT(files_in("packed"), ElementsAre("scene.glb"));
  EXPECT_THAT(files_in("loose"), ElementsAre("scene.bin", "scene.gltf"));
  for (const char* file : {"packed/scene.glb", "loose/scene.gltf"}) {
    const Asset out = load(file);
    for (std::size_t view = 0; view < 4; ++view)
      EXPECT_EQ(out.view(view), scene.view(view)) << file;
    const Json& image = out.json["images"][0];
    EXPECT_EQ(out.view(image.at("bufferView")), png);
    EXPECT_EQ(image.at("mimeType"), "image/png");
    EXPECT_EQ(image.at("extras"), scene.json["images"][0]["extras"]);
    EXPECT_EQ(out.json["extensions"], scene.json["extensions"]);
  }
}

TEST_F(Resources, DoNotShareAFileWithWhatWasTheBinaryChunk) {
  Asset scene = aiming(x_axis, {.mesh = square(1)});
  scene.json["images"][0]["uri"] = "scene.bin";
  scene.save(dir / "in/scene.glb");
  write("in/scene.bin", png);
  for (int round = 0; round < 2; ++round) {
    ASSERT_THAT(convert("in/scene.glb", "out/scene.gltf"), exits(0));
    EXPECT_EQ(image_of("out/scene.gltf"), png);
    EXPECT_EQ(load("out/scene.gltf").view(0), scene.view(0));
  }
}

TEST_F(Resources, CompressedByMeshoptStillDecodeAfterConversion) {
  Asset scene{{.name = "A", .at = {0, 0, -1}}, {.name = "T", .mesh = box({0, -1, -1}, {2, 1, 1})}};
  compress_with_meshopt(scene);
  scene.save(dir / "in/scene.gltf");
  ASSERT_THAT(convert("in/scene.gltf", "scene.glb"), exits(0));
  write("rules.yaml", look_at("at: center"));
  ASSERT_THAT(convert("scene.glb", "out/scene.gltf"), exits(0));
  EXPECT_THAT(Pose(load("out/scene.gltf")).rotation("A"), is_turn(ry(45)));
  EXPECT_THAT(run("check out/scene.gltf -r rules.yaml"), exits(0));
}

}  // namespace
}  // namespace gltfaim::test
