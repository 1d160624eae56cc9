#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gltfaim {

/// A kind of file that people take for a scene or a buffer.
struct ForeignFile {
  std::string_view name;  ///< It completes "this is ...".
  std::string_view hint;
};

/// So many bytes from the start of a file are enough to tell its kind.
inline constexpr std::size_t signature_bytes = 64;

[[nodiscard]] bool is_lfs_pointer(std::string_view start);
[[nodiscard]] std::optional<ForeignFile> identify_foreign_file(std::string_view start);

}  // namespace gltfaim
