#pragma once

#include <filesystem>
#include <string>

namespace gltfaim {

namespace fs = std::filesystem;

/// Returns the folder that holds `file`, or "." for a bare name.
[[nodiscard]] fs::path folder_of(const fs::path& file);

/// Makes the path absolute and follows every symlink. Its end need not exist.
[[nodiscard]] fs::path real_path(const fs::path& path);

/// Tells whether `path` is `folder` or lies below it. Both are real paths.
[[nodiscard]] bool is_within(const fs::path& path, const fs::path& folder);

/// Returns ".glb" for "Scene.GLB".
[[nodiscard]] std::string extension_of(const fs::path& path);

}  // namespace gltfaim
