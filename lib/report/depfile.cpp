#include "report/depfile.hpp"

#include "core/error.hpp"
#include "core/paths.hpp"

namespace gltfaim {
namespace {

std::string depfile_word(const fs::path& path) {
  // Make reads these as syntax however they are escaped, and a scene may choose its URIs.
  if (path.native().find_first_of("\n\r\t;|=") != std::string::npos ||
      path.native().ends_with('\\')) {
    throw Error(path,
                "a depfile cannot name a path that holds a line break, a tab, ';', '|' or '='",
                "rename the file");
  }
  std::string word;
  std::size_t backslashes = 0;
  for (const char c : path.native()) {
    if (c == ' ' || c == '#' || c == ':') word.append(backslashes + 1, '\\');
    if (c == '$') word += '$';
    word += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return word;
}

}  // namespace

std::string depfile(std::span<const SceneResult> results, std::span<const fs::path> rule_files) {
  std::string text;
  for (const SceneResult& scene : results) {
    text += depfile_word(scene.output) + ": " + depfile_word(scene.input);
    for (const auto paths : {rule_files, std::span(scene.resources)}) {
      for (const fs::path& path : paths) text += " \\\n  " + depfile_word(path);
    }
    text += '\n';
  }
  return text;
}

}  // namespace gltfaim
