#pragma once

#include <string>

#include "core/os.hpp"

namespace gltfaim {

/// These follow symlinks. What cannot be looked at counts as missing.
[[nodiscard]] bool file_exists(const fs::path& path);
[[nodiscard]] bool is_folder(const fs::path& path);
[[nodiscard]] bool same_file(const fs::path& a, const fs::path& b);

/// Returns the names in a folder, or none if it cannot be read.
[[nodiscard]] std::vector<fs::path> names_in(const fs::path& folder);

/// Returns where `path` leads from `folder`, which is nowhere new if it is absolute.
[[nodiscard]] fs::path path_from_folder(const fs::path& folder, const fs::path& path);

/// Makes the path absolute and shortens it as text, following no symlink.
[[nodiscard]] fs::path absolute_path(const fs::path& path);

/// Returns the folder that holds `file`, or "." for a bare name.
[[nodiscard]] fs::path folder_of(const fs::path& file);

/// Makes the path absolute and follows every symlink. Its end need not exist.
[[nodiscard]] fs::path real_path(const fs::path& path);

/// Tells whether `path` is `folder` or lies below it. Both are real paths.
[[nodiscard]] bool is_within(const fs::path& path, const fs::path& folder);

/// Returns ".glb" for "Scene.GLB".
[[nodiscard]] std::string extension_of(const fs::path& path);

}  // namespace gltfaim
