#include "side_file.hpp"

#include <system_error>

#include <unistd.h>

#include "core/atomic_file.hpp"
#include "core/error.hpp"

namespace gltfaim::tool {

void refuse_to_replace(const fs::path& path, std::span<const fs::path> files) {
  if (path.empty() || is_pipe(path)) return;
  for (const fs::path& file : files) {
    if (same_file(path, file) || path.lexically_normal() == file.lexically_normal()) {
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
  if (!is_stream && os::status(path).kind != os::FileKind::other) {
    const bool is_link = os::own_status(path).kind == os::FileKind::symlink;
    write_file(is_link ? real_path(path) : path, Content::of(std::move(text)));
    return;
  }
  std::fflush(stdout);
  try {
    os::append(path, text);
  } catch (const std::system_error& refusal) {
    if (refusal.code() == std::errc::broken_pipe) return;
    throw Error(path, "cannot write: " + refusal.code().message());
  }
}

}  // namespace gltfaim::tool
