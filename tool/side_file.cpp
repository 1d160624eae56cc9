#include "side_file.hpp"

#include <fstream>

#include "core/atomic_file.hpp"
#include "core/descriptor.hpp"
#include "core/error.hpp"

namespace gltfaim::tool {

void refuse_to_replace(const fs::path& path, std::span<const fs::path> files) {
  if (path.empty() || is_pipe(path)) return;
  for (const fs::path& file : files) {
    std::error_code missing;
    if (fs::equivalent(path, file, missing) || path.lexically_normal() == file.lexically_normal()) {
      throw Error(path, "this would replace a scene, a resource or a rule file of the run",
                  "choose another name");
    }
  }
}

void refuse_to_print_binary() {
  if (::isatty(STDOUT_FILENO) == 0) return;
  throw Error("gltfaim", "-o - would write binary data to the terminal",
              "pipe it to another program, or name a file");
}

void write_side_file(const fs::path& path, std::string text, Console& console) {
  if (is_pipe(path)) return console.print(text);
  const bool is_stream =
      path.native().starts_with("/dev/std") || path.native().starts_with("/dev/fd/");
  if (std::error_code missing; is_stream || fs::is_other(path, missing)) {
    std::fflush(stdout);
    if (!(std::ofstream(path, std::ios::app) << text << std::flush) && errno != EPIPE)
      throw Error(path, "cannot write: " + system_reason());
  } else {
    write_file(fs::is_symlink(path, missing) ? real_path(path) : path,
               Content::of(std::move(text)));
  }
}

}  // namespace gltfaim::tool
