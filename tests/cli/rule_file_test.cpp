#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using RuleFile = Cli;
using Flags = Cli;

/// Three lines, so that a test's own line is the fourth.
const std::string opening = "- source: A\n  target: T\n  mode: look-at\n";

std::string with_line_ends(std::string_view text, std::string_view line_end) {
  std::string result;
  for (const char& letter : text)
    result += letter == '\n' ? line_end : std::string_view(&letter, 1);
  return result;
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string result = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii)
    result += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return result;
}

TEST_F(RuleFile, ReadsOneRuleHoweverItWasSaved) {
  const std::string plain = opening + "  world-up: +x\n";
  for (const std::string& text :
       Words{plain, "\xEF\xBB\xBF" + plain, with_line_ends(plain, "\r\n"),
             utf16(with_line_ends(plain, "\r\n"), false), utf16(plain, true),
             "# Aim it\n---\nversion: 1\nrules:\n" + opening + "  world-up: x  # sideways",
             "defaults: {world-up: +x, contact: true, speed: 3}\nrules:\n" + opening,
             "rules:\n" + plain + "defaults: {world-up: -z}\n",
             "defaults: {source: A, mode: look-at}\nrules: [{target: T, world-up: [2, 0, 0]}]",
             ("- &base {source: Ghost*, expect: any, target: &t T, mode: look-at, world-up: +x}\n"
              "- {<<: *base, source: A, target: *t}\n"),
             "Rules:\n- {SOURCE: A, Target: T, Mode: lookAt, worldUp: +X}",
             "- {source: A, target: T, mode: LOOK_AT, world_up: X}",
             "- {source: A, target: T, mode: look at, world up: +x}",
             R"({"rules":[{"source":"A","target":"T","mode":"look-at","world-up":"+x"}]})",
             ("[\n\t{\n\t\t\"source\": \"A\", \"target\": \"T\",\n\t\t\"mode\": \"look-at\", "
              "\"world-up\": [1.0, 0, 0e0]\n\t}\n]")}) {
    EXPECT_THAT(solve(aiming(z_axis), text).rotation("A"), is_turn(rz(-90))) << text;
  }
}

TEST_F(RuleFile, KnowsTheOtherNamesOfAlignNormal) {
  for (const char* mode : {"alignNormal", "normal-alignment", "Normal"}) {
    EXPECT_THAT(solve(aiming(z_axis), rule(mode, "A", "{direction: [1, 0, 0]}")).rotation("A"),
                is_turn(rz(-90)));
  }
}

TEST_F(RuleFile, LocatesATypoAndSuggestsTheCure) {
  const Asset scene{{.name = "A"}, {.name = "T", .at = x_axis}, {.name = "Turret"}};
  for (const auto& [text, words] : std::vector<std::pair<std::string, Words>>{
           {"rules:\n- mode: look-at\n  source: Turet\n  target: T\n",
            {"rules.yaml:3:11: error: no node is named 'Turet'", "did you mean 'Turret'?"}},
           {opening + "  foward: +x\n", {"rules.yaml:4:3: error:", "did you mean 'forward'?"}},
           {opening + "  at: centre\n", {"rules.yaml:4:7: error:", "did you mean 'center'?"}},
           {"- mode: loook-at\n  source: A\n  target: T\n",
            {"rules.yaml:1:9: error:", "did you mean 'look-at'?"}},
           {"rule:\n" + opening, {"rules.yaml:1:1: error:", "did you mean 'rules'?"}},
           {rule("look-at", "{kind: camrea}", "T"), {"rules.yaml:1:19: error:", "'camera'"}},
           {"- source: *_Lamp\n  target: T\n  mode: look-at\n",
            {"rules.yaml:1:11: error:", "quot"}}}) {
    expect_refused(scene, text, words);
  }
}

TEST_F(RuleFile, ShowsTheLineWithACaretUnderTheFault) {
  stage(aiming(x_axis), with_line_ends(opening + "  at: centre\n", "\r\n"));
  ASSERT_THAT(run("check scene.glb -r rules.yaml"), exits(2, {"at: centre\n", "^"}));
  const auto column_of = [&](std::size_t at) { return at - last.err.rfind('\n', at); };
  EXPECT_EQ(column_of(last.err.find('^')), column_of(last.err.find("centre\n")));
}

TEST_F(RuleFile, RefusesAValueThatItsKeyCannotTake) {
  for (const char* line : {"forward: +w",
                           "forward: [0, 0, 0]",
                           "forward: [1, 2]",
                           "forward: [1, .nan, 0]",
                           "up: {a: 1}",
                           "weight: 1.5",
                           "weight: -0.1",
                           "weight: half",
                           "weight: 0,5",
                           "weight:",
                           "roll: .inf",
                           "roll: 1e999",
                           "limit: -5",
                           "limit: {yaw: [10, -10]}",
                           "limit: {twist: [0, 1]}",
                           "rest: [0, 0, 0, 0]",
                           "expect: -1",
                           "expect: 1.5",
                           "pick: best",
                           "on-miss: shrug",
                           "instances: maybe",
                           "max-error: 0",
                           "offset: 3",
                           "eye: {node: Ghost}",
                           "world-up: {node: Ghost}"}) {
    expect_refused(aiming(x_axis), opening + "  " + line + "\n", {"rules.yaml:4:"});
  }
}

TEST_F(RuleFile, RefusesAKeyThatIsRepeatedOrOfAnotherMode) {
  for (const auto& [line, key] : {std::pair{"target: T", "target"},
                                  {"Mode: look-at", "ode"},
                                  {"contact: true", "contact"},
                                  {"speed: 30", "speed"}}) {
    expect_refused(aiming(x_axis), opening + "  " + line + "\n", {"rules.yaml:4:3:", key});
  }
}

TEST_F(RuleFile, RefusesKeysThatAreMissingOrContradictEachOther) {
  for (const auto& [text, key] : std::vector<std::pair<std::string, std::string>>{
           {"- {target: T, mode: look-at}", "source"},
           {"- {source: A, mode: look-at}", "target"},
           {"- {source: A, target: T}", "mode"},
           {turn_toward(), "speed"},
           {turn_toward("speed: 0"), "speed"},
           {turn_toward("speed: 30, bake: none"), "duration"},
           {align_normal("forward: +x"), "forward"},
           {look_at("roll: 5, hinge: +y"), "roll"},
           {look_at("roll: 5, world-up: none"), "roll"},
           {look_at("limit: [-5, 5]"), "hinge"},
           {look_at("forward: +x, up: -x"), "up"},
           {look_at("eye: {node: T}"), "eye"},
           {"{version: 2, rules: []}", "version"}}) {
    expect_refused(aiming(x_axis), text, {"rules.yaml:1:", key});
  }
}

TEST_F(RuleFile, RefusesTextThatIsNoListOfRules) {
  for (const std::string& text :
       Words{"", "just words", "rules: 3", "- 3", "- source: 'A\n", "- source: A\n\ttarget: T\n",
             "- source: \xFF\n", fmt::format("{0}---\n{0}", opening),
             rule("look-at", "{regex: '('}", "T"), rule("look-at", "{index: 2}", "T"),
             rule("look-at", "A", "{direction: [0, 0, 0]}")}) {
    expect_refused(aiming(x_axis), text, {"rules.yaml"});
  }
  EXPECT_THAT(run("check scene.glb -r nowhere.yaml"), exits(2, {"nowhere.yaml"}));
}

TEST_F(RuleFile, ReportsAllErrorsInOneRun) {
  expect_refused(aiming(x_axis), look_at("foward: +x, weight: 7") + look_at() + turn_toward(),
                 {"rules.yaml:1:", "foward", "weight", "rules.yaml:3:"});
  expect_refused(aiming(x_axis),
                 rule("look-at", "Ghost", "T") + look_at() + rule("look-at", "A", "Mirage"),
                 {"rules.yaml:1:", "Ghost", "rules.yaml:3:", "Mirage"});
}

TEST_F(RuleFile, AppliesSeveralFilesInOrderEachWithItsOwnDefaults) {
  write("second.yaml", rule("look-at", "A", "{direction: [0, 0, 1]}", "weight: 0.5"));
  ASSERT_THAT(
      attempt(aiming(x_axis), "defaults: {forward: -z}\nrules:\n" + look_at(), "-r second.yaml"),
      exits(0));
  EXPECT_THAT(Pose(load("out.glb")).rotation("A"), is_turn(ry(-45)));
}

TEST_F(Flags, DoWhatTheSameKeysDoInAFile) {
  const Asset scene{{.name = "A", .at = {0.5, 3, 2}},
                    {.name = "T", .rotation = rz(20), .mesh = square(9)}};
  for (const auto& [flags, rules] : std::vector<std::pair<std::string, std::string>>{
           {"look-at --forward -z", look_at("forward: -z")},
           {"look-at --forward=-z --roll -15", look_at("forward: -z, roll: -15")},
           {"lookAt --offset '[1, 2, 3]' --at top", look_at("offset: [1, 2, 3], at: top")},
           {"look-at --limit '{yaw: [-9, 9]}'", look_at("limit: {yaw: [-9, 9]}")},
           {"look-at --hinge +y --limit [-5,5]", look_at("hinge: +y, limit: [-5, 5]")},
           {"align-normal --contact false", align_normal()},
           {"align-normal --target-normal below --contact true --gap -0.5",
            align_normal("target-normal: below, contact: true, gap: -0.5")},
           {"turn-toward --speed 30 --clip Spin", turn_toward("speed: 30, clip: Spin")}}) {
    apply(scene, rules);
    EXPECT_THAT(run("apply --source A --target T --mode " + flags + " scene.glb -o flags.glb"),
                exits(0));
    EXPECT_TRUE(read("flags.glb") == read("out.glb")) << flags;
  }
}

TEST_F(Flags, NeedNoYamlQuotingForNames) {
  Asset({{.name = "Desk_Lamp"}, {.name = "#1: 'T'", .at = x_axis}}).save(dir / "scene.glb");
  ASSERT_THAT(
      run(R"(apply scene.glb --source '*_Lamp' --target "#1: 'T'" --mode look-at -o out.glb)"),
      exits(0));
  EXPECT_THAT(Pose(load("out.glb")).rotation(0), is_turn(ry(90)));
}

TEST_F(Flags, AreNamedInTheirErrors) {
  aiming(x_axis).save(dir / "scene.glb");
  const std::string command = "apply scene.glb --dry-run --source A --mode look-at ";
  EXPECT_THAT(run(command), exits(2, {"target"}));
  EXPECT_THAT(run(command + "--target T --weight 7"), exits(2, {"--weight"}));
  EXPECT_THAT(run(command + "--target T --offset '[1, 2'"), exits(2, {"--offset"}));
}

}  // namespace
}  // namespace gltfaim::test
