#pragma once

#include <span>

#include "core/paths.hpp"

namespace gltfaim::tool {

/// An `Error` if `path`, meant for a report, a depfile or a picture, is one of `files`.
void refuse_to_replace(const fs::path& path, std::span<const fs::path> files);

/// Writes such a file. Unlike a scene, it may go to a device or a pipe, as /dev/stdout is.
void write_side_file(const fs::path& path, std::string text);

}  // namespace gltfaim::tool
