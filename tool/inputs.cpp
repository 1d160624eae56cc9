#include "inputs.hpp"

#include "core/blob.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"

namespace gltfaim::tool {

std::vector<InputFile> Inputs::inputs_for(const std::vector<fs::path>& paths,
                                          std::uint64_t most_piped_bytes) {
  std::vector<InputFile> inputs;
  for (const fs::path& path : paths) {
    inputs.push_back({path});
    if (!is_pipe(path)) continue;
    piped_ = read_standard_input(most_piped_bytes);
    inputs.back().bytes = piped_;
  }
  return inputs;
}

std::vector<InputFile> Inputs::scenes() {
  std::vector<InputFile> inputs = inputs_for(arguments_.scenes, limits::piped_scene_bytes);
  const fs::path& list = arguments_.files_from;
  if (list.empty()) return inputs;
  const std::string text = is_pipe(list) ? read_standard_input(limits::rule_file_bytes)
                                         : read_text(list, limits::rule_file_bytes);
  for (std::string_view line : split(text, '\n')) {
    if (line.starts_with(utf8_bom)) line.remove_prefix(utf8_bom.size());
    if (!trim(line).empty()) inputs.push_back({os::path_from(trim(line))});
  }
  return inputs;
}

Rules Inputs::rules() {
  return Rules::from_inputs(inputs_for(arguments_.rule_files, limits::rule_file_bytes),
                            arguments_.rule_flags);
}

}  // namespace gltfaim::tool
