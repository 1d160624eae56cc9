#include <fmt/format.h>

#include "commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "inputs.hpp"
#include "side_file.hpp"

namespace gltfaim::tool {

Verdict run_list(const Arguments& arguments, Console& console) {
  Inputs inputs(arguments);
  const TextResult result = list_nodes(inputs.scenes()[0], arguments.list, arguments.options);
  console.print(result.text);
  console.show(result.diagnostics);
  return result.verdict;
}

Verdict run_infer(const Arguments& arguments, Console& console) {
  const fs::path output = arguments.output.empty() ? "-" : arguments.output;
  const std::string extension = extension_of(output);
  if (!extension.empty() && extension != ".yaml" && extension != ".yml") {
    throw Error(output, "the rules are YAML, so the file's name must end in .yaml or .yml");
  }
  refuse_to_replace(output, arguments.scenes);
  Inputs inputs(arguments);
  const TextResult result = infer_rules(inputs.scenes()[0], arguments.options);
  console.show(result.diagnostics);
  if (!result.ok()) return result.verdict;

  write_side_file(output, result.text, console);
  if (!is_pipe(output)) {
    console.result(fmt::format("{}: {} written to {}", arguments.scenes[0].native(),
                               counted(Rules::from_text(result.text).size(), "rule"),
                               output.native()));
  }
  return result.verdict;
}

}  // namespace gltfaim::tool
