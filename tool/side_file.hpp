#pragma once

#include <span>

#include "console.hpp"

/// A side file is any output but a scene: a report, a depfile, a picture or inferred rules.
namespace gltfaim::tool {

/// Throws an `Error` if the side file `path` is one of `files`.
void refuse_to_replace(const fs::path& path, std::span<const fs::path> files);

/// Throws an `Error` if stdout is a terminal, which a scene or a picture would garble.
void refuse_to_print_binary();

/// Unlike a scene, a side file may go to a device or a named pipe, as /dev/stdout is.
void write_side_file(const fs::path& path, std::string text, Console& console);

}  // namespace gltfaim::tool
