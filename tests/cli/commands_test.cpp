#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using Usage = Cli;
using Apply = Cli;
using Check = Cli;
using List = Cli;
using Report = Cli;

const std::string check = "check scene.glb -r rules.yaml ";
const std::string hostile_name = "<b>&\"x\"]]>\\\n\x01\x1b[31m";

TEST_F(Usage, HelpAndVersionGoToStdout) {
  EXPECT_THAT(run("--version"), exits(0));
  EXPECT_THAT(last.out, testing::ContainsRegex("[0-9]+\\.[0-9]+"));
  EXPECT_THAT(run("--help"), exits(0));
  for (const char* command : {"apply", "check", "list", "preview", "schema"}) {
    EXPECT_THAT(last.out, HasSubstr(command));
  }
  EXPECT_THAT(last.err, IsEmpty());
}

TEST_F(Usage, AMistakeIsAnErrorThatWritesNothing) {
  stage(aiming(x_axis), look_at());
  const auto before = snapshot(dir.path());
  for (const char* arguments :
       {"aim scene.glb", "apply -r rules.yaml -o out.glb", "apply scene.glb -o out.glb",
        "apply scene.glb -r rules.yaml", "apply scene.glb -r rules.yaml -o out.glb --in-place",
        "apply scene.glb -r rules.yaml -o out.glb --wat",
        "apply scene.glb -r rules.yaml -o out.fbx",
        "apply scene.glb -r rules.yaml --out-dir out --shard 0/2",
        "apply scene.glb -r rules.yaml --out-dir out --shard 3/2",
        "apply scene.glb -r rules.yaml -o out.glb --resources steal",
        "check scene.glb -r rules.yaml --tolerance -1", "list"}) {
    EXPECT_THAT(run(arguments), exits(2)) << arguments;
    EXPECT_THAT(last.err, Not(IsEmpty())) << arguments;
    EXPECT_EQ(snapshot(dir.path()), before) << arguments;
  }
}

TEST_F(Apply, PrintsWhatTurnedUnlessQuiet) {
  const Asset scene{{.name = "Turret"}, {.name = "T", .at = x_axis}};
  attempt(scene, rule("look-at", "Turret", "T"));
  EXPECT_THAT(last.out, testing::AllOf(HasSubstr("Turret"), HasSubstr("90")));
  const std::string results = last.out;

  EXPECT_EQ(attempt(scene, rule("look-at", "Turret", "T"), "-v").out, results);
  EXPECT_THAT(attempt(scene, rule("look-at", "Turret", "T"), "-q"), exits(0));
  EXPECT_THAT(last.out + last.err, IsEmpty());
}

TEST_F(Apply, SummarisesWhenManyTurned) {
  Asset scene{{.name = "T", .at = x_axis}};
  for (int i = 0; i < 789; ++i) scene.add({});
  attempt(scene, rule("look-at", "{not: T}", "T"));
  EXPECT_THAT(last.out, HasSubstr("789"));
  EXPECT_LT(std::ranges::count(last.out, '\n'), 50);
}

TEST_F(Apply, WritesNothingOnADryRun) {
  stage(aiming(x_axis), look_at());
  const auto before = snapshot(dir.path());
  EXPECT_THAT(run("apply scene.glb -r rules.yaml --dry-run"), exits(0));
  EXPECT_THAT(last.out, HasSubstr("90"));
  EXPECT_EQ(snapshot(dir.path()), before);
}

TEST_F(Apply, TakesAndWritesVrmAnimations) {
  stage(aiming(x_axis), look_at());
  ASSERT_THAT(run("apply scene.glb -r rules.yaml -o clips/wave.vrma"), exits(0));
  EXPECT_THAT(read("clips/wave.vrma"), testing::StartsWith("glTF"));
  EXPECT_THAT(run("check clips -r rules.yaml"), exits(0));
}

TEST_F(Apply, InPlaceKeepsTheAclAndGainsNoneFromTheFolder) {
  if (is_npm_package()) GTEST_SKIP() << "Node.js cannot read an ACL";
  stage(aiming(x_axis), look_at());
  write("plain.glb", read("scene.glb"));
  if (shell("setfacl -m u:4321:rw,g::- scene.glb && setfacl -dm u:1234:r .").status != 0) {
    GTEST_SKIP() << "ACLs cannot be set here";
  }
  const std::string before = shell("getfacl -n scene.glb plain.glb").out;
  ASSERT_THAT(run("apply scene.glb plain.glb -r rules.yaml --in-place"), exits(0));
  EXPECT_THAT(run(check + "plain.glb"), exits(0));
  EXPECT_EQ(shell("getfacl -n scene.glb plain.glb").out, before);
}

TEST_F(Apply, StrictWithholdsASceneThatHasAWarning) {
  EXPECT_THAT(attempt(aiming(Vec3{0}), look_at("on-miss: skip"), "--strict"), exits(1));
  EXPECT_FALSE(exists("out.glb"));
  EXPECT_THAT(run(check), exits(0));
  EXPECT_THAT(run(check + "--strict"), exits(1));
  EXPECT_THAT(attempt(aiming(x_axis), look_at(), "--strict"), exits(0));
}

TEST_F(Apply, RulesThatCompoundNeedARestToBeCheckedOrRunInPlace) {
  for (const std::string& compounding : Words{look_at("weight: 0.5"), look_at("limit: 10"),
                                              turn_toward("speed: 9, duration: 1, bake: none")}) {
    stage(aiming(x_axis), compounding);
    EXPECT_THAT(run("apply scene.glb -r rules.yaml --in-place"), warns({"rest"}));
    EXPECT_THAT(run(check), exits(2, {"rest"}));

    stage(aiming(x_axis), "defaults: {rest: identity}\nrules:\n" + compounding);
    EXPECT_THAT(run("apply scene.glb -r rules.yaml --in-place"), has_no_warning());
    EXPECT_THAT(run(check), exits(0));
  }
}

TEST_F(Check, NamesEachNodeThatIsOffAndWritesNothing) {
  stage({{.name = "Spot_Askew"},
         {.name = "Spot_Right", .rotation = ry(90)},
         {.name = "Spot_Lost", .rotation = ry(91)},
         {.name = "T", .at = x_axis}},
        rule("look-at", "'Spot*'", "T"));
  const auto before = snapshot(dir.path());
  EXPECT_THAT(run(check), exits(1));
  EXPECT_THAT(last.out + last.err, testing::AllOf(HasSubstr("Spot_Askew"), HasSubstr("Spot_Lost"),
                                                  Not(HasSubstr("Spot_Right"))));
  EXPECT_EQ(snapshot(dir.path()), before);

  ASSERT_THAT(run("apply scene.glb -r rules.yaml --in-place"), exits(0));
  EXPECT_THAT(run(check), exits(0));
}

TEST_F(Check, AllowsATurnWithinTheTolerance) {
  stage(aiming(x_axis, {.rotation = ry(90.008)}), look_at());
  EXPECT_THAT(run(check), exits(0));
  EXPECT_THAT(run(check + "--tolerance 0.005"), exits(1));
  stage(aiming(x_axis, {.rotation = ry(90.012)}), look_at());
  EXPECT_THAT(run(check), exits(1));
  EXPECT_THAT(run(check + "--tolerance 0.02"), exits(0));
}

TEST_F(Check, AllowsAMoveWithinTheDistance) {
  stage({{.name = "A", .at = {0, 0.0002, 0}}, {.name = "T", .mesh = square(1)}},
        align_normal("target-normal: below, contact: true"));
  EXPECT_THAT(run(check), exits(1));
  EXPECT_THAT(run(check + "--distance 0.0003"), exits(0));
}

TEST_F(Check, CountsInstancesThatAreOffWhenTheirNodeIsRight) {
  Asset scene = aiming(z_axis, {.mesh = square(1)});
  scene.add_instances("A", {{x_axis, no_turn, Vec3{1}}});
  stage(scene, look_at("instances: true") + look_at("instances: false"));
  EXPECT_THAT(run(check), exits(1));
}

TEST_F(Check, AnErrorOutranksAViolation) {
  stage(aiming(x_axis), look_at());
  write("broken.glb", "not a scene");
  EXPECT_THAT(run(check + "broken.glb"), exits(2, {"broken.glb"}));
}

TEST_F(List, ShowsWhereEachNodeIsAndHowItLies) {
  Asset scene{{.name = "Rig", .at = {100, 0, 0}},
              {.name = "Head", .parent = "Rig", .at = {23.5, 0, 0}, .rotation = rx(-90)},
              {.name = "Eye", .carries = Carries::camera}};
  scene.add_channel({.clip = "Nod", .node = "Head", .times = {0}, .values = {23.5, 0, 0}});
  scene.save(dir / "scene.glb");
  for (const std::string format : {"", " --json"}) {
    ASSERT_THAT(run("list scene.glb" + format), exits(0));
    EXPECT_EQ(Json::accept(last.out), !format.empty());
    for (const char* word : {"Rig", "Head", "Eye", "camera"})
      EXPECT_THAT(last.out, HasSubstr(word));

    ASSERT_THAT(run("list scene.glb --source 'H*'" + format), exits(0));
    for (const char* word : {"Head", "123.5", "-y", "+z", "Nod"})
      EXPECT_THAT(last.out, HasSubstr(word));
    EXPECT_THAT(last.out, Not(HasSubstr("Eye")));
  }
}

TEST_F(Report, DescribesEachNode) {
  const Asset scene{{.name = "T", .at = x_axis}, {.name = "A"}, {.name = "B", .rotation = ry(90)}};
  attempt(scene, rule("look-at", "[A, B]", "T", "name: sentries, limit: 60"));
  EXPECT_EQ(Json::parse(read("report.json"))["version"], 1);
  const Json file = report();
  EXPECT_EQ(file.at("input"), "scene.glb");
  EXPECT_EQ(file.at("output"), "out.glb");
  EXPECT_EQ(file.at("status"), "changed");
  EXPECT_EQ(file.at("diagnostics"), Json::array());

  ASSERT_EQ(file.at("nodes").size(), 2U);
  const Json& node = file["nodes"][0];
  EXPECT_EQ(node.at("index"), 1);
  EXPECT_EQ(node.at("name"), "A");
  EXPECT_EQ(node.at("rule"), "sentries");
  EXPECT_EQ(node.at("status"), "limited");
  EXPECT_NE(node.at("before"), node.at("after"));
  EXPECT_NEAR(node.at("turned"), 60, exact_deg);
  EXPECT_NEAR(node.at("residual"), 30, exact_deg);
  EXPECT_EQ(file["nodes"][1].at("status"), "unchanged");

  attempt(scene, rule("look-at", "B", "T"));
  EXPECT_EQ(report()["status"], "unchanged");
}

TEST_F(Report, IsWrittenWhenTheRunFails) {
  attempt({{.name = "Turret"}, {.name = "T"}}, rule("look-at", "Turet", "T"));
  EXPECT_EQ(report()["status"], "failed");
  const Json diagnostic = report()["diagnostics"][0];
  EXPECT_EQ(diagnostic.at("severity"), "error");
  EXPECT_EQ(diagnostic.at("where"), "rules.yaml:1:12");
  EXPECT_EQ(diagnostic.at("message"), "no node is named 'Turet'");
  EXPECT_EQ(diagnostic.at("hint"), "did you mean 'Turret'?");

  attempt(aiming(x_axis), look_at("foward: +x"));
  EXPECT_EQ(report()["status"], "failed");
  EXPECT_THAT(report()["diagnostics"].dump(), HasSubstr("foward"));
}

TEST_F(Report, IsWrittenThroughASymlink) {
  shell("echo old > real.json && ln -s real.json link.json");
  stage(aiming(z_axis), look_at());
  ASSERT_THAT(run(check + "--report link.json"), exits(0));
  EXPECT_TRUE(fs::is_symlink(dir / "link.json"));
  EXPECT_EQ(Json::parse(read("real.json"))["version"], 1);
}

TEST_F(Report, JUnitFailsExactlyWhenCheckDoes) {
  const auto has_a_fault = testing::ContainsRegex("<(failure|error)");
  for (const auto& [scene, status] :
       {std::pair{aiming(z_axis), 0}, {aiming(x_axis), 1}, {aiming(Vec3{0}), 2}}) {
    stage(scene, look_at());
    EXPECT_THAT(run(check + "--report report.xml"), exits(status));
    const std::string xml = read("report.xml");
    EXPECT_THAT(xml, testing::AllOf(HasSubstr("<testsuite"), HasSubstr("<testcase"),
                                    HasSubstr("scene.glb")));
    EXPECT_EQ(testing::Value(xml, has_a_fault), status != 0) << xml;
  }
}

TEST_F(Report, JUnitCountsSkippedCasesOnSuitesOnly) {
  if (shell("command -v xmllint").status != 0) GTEST_SKIP() << "xmllint is not installed";
  stage({{.name = hostile_name + "\uFFFF"}, {.name = "T"}},
        rule("look-at", "{index: 0}", "T", "on-miss: skip"));
  ASSERT_THAT(run(check + "--report report.xml"), exits(0));
  ASSERT_THAT(shell("xmllint --xpath 'concat(count(/testsuites/@skipped), //testsuite/@skipped, "
                    "count(//skipped), /testsuites/@tests)' report.xml"),
              exits(0));
  EXPECT_THAT(last.out, testing::StartsWith("0112"));
}

TEST_F(Report, IsNotWrittenUnderTheNameOfAnotherFormat) {
  stage(aiming(x_axis), look_at());
  const auto before = snapshot(dir.path());
  for (const std::string name : {"x.sarif", "x.SARIF.json", "x.html", "x.csv"}) {
    EXPECT_THAT(run("apply scene.glb -r rules.yaml -o out.glb --report " + name),
                exits(2, {name, ".xml"}));
  }
  EXPECT_EQ(snapshot(dir.path()), before);
  EXPECT_THAT(run(check + "--report x.txt"), exits(1));
  EXPECT_TRUE(Json::accept(read("x.txt")));
}

TEST_F(Report, KeepsAHostileNameAsText) {
  attempt({{.name = hostile_name}, {.name = "T", .at = x_axis}},
          rule("look-at", "{index: 0}", "T"));
  EXPECT_EQ(report()["nodes"][0]["name"], hostile_name);

  run(check + "--report report.xml");
  const std::string xml = read("report.xml");
  EXPECT_THAT(xml, HasSubstr("&lt;b"));
  for (const char* markup : {"<b>", "&\"", "\x01", "\x1b", "&#1;", "&#x1"}) {
    EXPECT_THAT(xml, Not(HasSubstr(markup)));
  }
}

TEST_F(Report, NoNameReachesTheTerminalAsAControlCode) {
  stage({{.name = hostile_name}, {.name = "T", .at = x_axis}}, rule("look-at", "{index: 0}", "T"));
  for (const std::string& arguments :
       Words{check, "list scene.glb", "apply scene.glb -r rules.yaml --dry-run",
             "check scene.glb --source '<*' --target '{point: [0, 0, 0]}' --mode look-at"}) {
    run(arguments);
    EXPECT_THAT(last.out + last.err, testing::AllOf(HasSubstr("<b>"), Not(HasSubstr("\x1b"))))
        << arguments;
  }
}

}  // namespace
}  // namespace gltfaim::test
