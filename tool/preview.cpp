#include <fmt/format.h>

#include "commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "inputs.hpp"
#include "side_file.hpp"

namespace gltfaim::tool {

Verdict run_preview(const Arguments& arguments, Console& console) {
  const fs::path& output = arguments.output;
  if (is_pipe(output)) {
    refuse_to_print_binary();
  } else if (extension_of(output) != ".png") {
    throw Error(output, "the picture's name must end in .png");
  }
  Inputs inputs(arguments);
  const Rules rules = inputs.rules();
  PreviewResult result = preview(inputs.scenes(), rules, arguments.picture, arguments.options);
  console.show(result.diagnostics);
  if (result.png.empty()) return result.verdict;

  refuse_to_replace(output, result.files);
  write_side_file(output, std::move(result.png), console);
  const std::string subject = result.scene_count > 1 || arguments.scenes.size() > 1
                                  ? counted(result.scene_count, "scene")
                                  : arguments.scenes[0].native();
  console.result(fmt::format("{}: {} would change, drawn in {}", subject,
                             counted(result.changed_count, "node"), output.native()));
  return result.verdict;
}

}  // namespace gltfaim::tool
