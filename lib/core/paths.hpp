#pragma once

#include <filesystem>
#include <string>

namespace gltfaim {

namespace fs = std::filesystem;

/// The folder that holds `file`; "." for a bare name.
[[nodiscard]] fs::path folder_of(const fs::path& file);

/// Absolute, with every symlink followed. The end of the path need not exist.
[[nodiscard]] fs::path real_path(const fs::path& path);

/// Whether `path` is `folder` or lies below it. Both are real paths.
[[nodiscard]] bool is_within(const fs::path& path, const fs::path& folder);

/// ".glb" for "Scene.GLB".
[[nodiscard]] std::string extension_of(const fs::path& path);

}  // namespace gltfaim
