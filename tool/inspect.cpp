#include "commands.hpp"
#include "inputs.hpp"

namespace gltfaim::tool {

Verdict run_list(const Arguments& arguments, Console& console) {
  Inputs inputs(arguments);
  const TextResult result = list_nodes(inputs.scenes()[0], arguments.list, arguments.options);
  console.print(result.text);
  console.show(result.diagnostics);
  return result.verdict;
}

}  // namespace gltfaim::tool
