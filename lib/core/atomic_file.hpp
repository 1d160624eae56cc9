#pragma once

#include <filesystem>

#include "core/content.hpp"

namespace gltfaim {

enum class Existing {
  keep,            ///< A different file at the path stays.
  replace,         ///< It is replaced, and its permissions and ACL carry over.
  replace_synced,  ///< The new bytes also reach the disk first. Use it for the only copy.
};

/// Tells whether `path` is a readable file of exactly these bytes.
[[nodiscard]] bool file_holds(const std::filesystem::path& path, const Content& content);

/// Makes the file appear whole or not at all, creating its folders. An identical file is left
/// untouched. It returns false if a different one was kept.
bool write_file(const std::filesystem::path& path, const Content& content,
                Existing existing = Existing::replace);

}  // namespace gltfaim
