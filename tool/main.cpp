#include "commands.hpp"
#include "core/interrupts.hpp"
#include "core/text.hpp"
#include "pipeline/solved_scene.hpp"
#include "rules/schema.hpp"

namespace gltfaim::tool {
namespace {

Verdict dispatch(std::vector<std::string> words, Console& console) {
  const std::variant<Arguments, Reply> parsed = parse_arguments(std::move(words));
  if (const auto* reply = std::get_if<Reply>(&parsed)) {
    console.print(reply->text);
    return Verdict::passed;
  }
  const auto& arguments = std::get<Arguments>(parsed);
  console.set_verbosity(arguments.quiet, arguments.verbose, arguments.options.strict);
  switch (arguments.command) {
    case Command::list:
      return list(arguments, console);
    case Command::preview:
      return preview(arguments, console);
    case Command::schema:
      console.print(rule_schema());
      return Verdict::passed;
    default:
      return apply_or_check(arguments, console);
  }
}

}  // namespace

void read_rules(const Arguments& arguments, RuleSet& rules, Console& console) {
  for (const fs::path& file : arguments.rule_files) rules.add_file(file);
  if (!arguments.rule_flags.empty()) rules.add_flags(arguments.rule_flags);
  console.show(rules.log().diagnostics());
  console.note("read " + counted(rules.rules().size(), "rule"));
}

}  // namespace gltfaim::tool

int main(int count, char** words) {
  using namespace gltfaim;
  defer_interrupts();
  tool::Console console;
  Log log;
  Verdict verdict = Verdict::failed;
  log_faults(log, "gltfaim", [&] {
    verdict = tool::dispatch({words + 1, words + count}, console);
    console.finish();
  });
  console.show(log.diagnostics());
  return static_cast<int>(log.empty() ? verdict : Verdict::failed);
}
