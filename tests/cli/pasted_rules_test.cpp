#include "cli/cli.hpp"

namespace gltfaim::test {
namespace {

using JsonRules = Cli;
using PastedRules = Cli;

TEST_F(JsonRules, EveryValidSpellingReads) {
  for (const std::string name : {"Lamp💡", "a\u2028b\u0085c", "a\x7F\uFFFF", "a\\/\"\t"}) {
    const Asset scene{{.name = name}, {.name = "T", .at = x_axis}};
    const Json rules{
        {"rules", {{{"source", {{"name", name}}}, {"target", "T"}, {"mode", "look-at"}}}}};
    std::string broken_up = rules.dump();
    broken_up.insert(broken_up.find(':'), "\r\n\t");
    for (const std::string& text :
         {rules.dump(), rules.dump(-1, ' ', true), broken_up, "\t" + rules.dump(1, '\t') + "\n\t",
          "\xEF\xBB\xBF\n\t" + rules.dump(2, ' ', true)}) {
      SCOPED_TRACE(text);
      EXPECT_LT(solve(scene, text).miss_deg(0, "T"), exact_deg);
    }
  }
}

TEST_F(JsonRules, FaultsAreStillLocated) {
  const std::string start = "\t[{\"name\": \"\\ud83d\\udca1\",\r\n\t\"source\": \"é\", ";
  expect_refused(aiming(x_axis), start + R"("target": "T", "mode": "lookat?"}])", {":2:40"});
  write("rules.json", start + R"("target" "T"}])");
  EXPECT_THAT(run("check scene.glb -r rules.json"), exits(2, {"rules.json:2:", "not valid JSON"}));
}

TEST_F(PastedRules, TheMessageNamesTheCharacter) {
  for (const auto& [rules, cause] : std::vector<std::pair<std::string, std::string>>{
           {"- source: A\n\u2002\u2002target: T\n  mode: look-at\n", "en space"},
           {"- source:\u2002A\n  target: T\n  mode: look-at\n", "en space"},
           {"-\u2003source: A\n  target: T\n  mode: look-at\n", "em space"},
           {"- source: A\n  target: T\n  mode:\u00A0look-at\n", "no-break space"},
           {"- source: A\u200B\n  target: T\n  mode: look-at\n", "zero-width space"},
           {"- {source: A,\u2002target: T, mode: look-at}", "en space"},
           {"– source: A\n  target: T\n  mode: look-at\n", "dash"},
           {look_at("forward: −z"), "dash"},
           {rule("look-at", "“A”", "T"), "curly quotes"},
           {rule("look-at", "A", "‘T’"), "curly quotes"},
           {rule("“look-at”", "A", "T"), "curly quotes"},
           {"[{“source”: “A”, “target”: “T”, “mode”: “look-at”}]", "curly quotes"},
           {look_at("files: “*.glb”"), "curly quotes"}}) {
    SCOPED_TRACE(rules);
    expect_refused(aiming(x_axis), rules, {cause});
  }
  EXPECT_THAT(run("check scene.glb --source “A” --target T --mode look-at"), exits(2, {"curly"}));
}

TEST_F(PastedRules, ANameMayStillHoldSuchCharacters) {
  const Asset scene{{.name = "Bob’s\u2002lamp"}, {.name = "T", .at = x_axis}};
  EXPECT_THAT(attempt(scene, rule("look-at", "Bob’s\u2002lamp", "T")), has_no_warning());
  attempt(scene, rule("look-at", "Bob’s", "T"));
  EXPECT_THAT(last.err, Not(HasSubstr("curly")));
}

}  // namespace
}  // namespace gltfaim::test
