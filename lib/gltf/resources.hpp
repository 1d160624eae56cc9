#pragma once

#include <optional>
#include <vector>

#include "core/blob.hpp"
#include "core/paths.hpp"
#include "gltf/document.hpp"

namespace gltfaim {

/// Lists every `uri` in the root's extensions that names a file.
[[nodiscard]] std::vector<Json> extension_uris(const Document& document);
/// Lists the URIs of buffers and images that name a file, and then those of the extensions.
[[nodiscard]] std::vector<Json> file_uris(const Document& document);

/// Tells whether a `uri` could lead anywhere: it is a string, is not empty, and holds no null.
[[nodiscard]] bool is_usable_uri(const Json& uri);

/// This reads what a scene's URIs refer to, from allowed folders only and never from a network.
class Resources {
 public:
  /// `folder` is where relative URIs start; a scene that came from memory may have none.
  /// It is allowed itself, and so is everything below the real paths in `allowed`.
  Resources(std::optional<fs::path> folder, std::vector<fs::path> allowed)
      : folder_(std::move(folder)), allowed_(std::move(allowed)) {}

  /// Returns where a file URI leads, whether or not that may be read.
  [[nodiscard]] fs::path path_of(const Json& uri) const;
  [[nodiscard]] Blob open(const Json& uri) const;

  /// Tells whether a file URI leads to no regular file.
  [[nodiscard]] bool is_missing(const Json& uri) const;
  /// Says that a file is missing, and names one that may be read and differs only in case.
  [[nodiscard]] Diagnostic describe_missing(const Json& uri) const;

 private:
  [[nodiscard]] bool may_read(const fs::path& real) const;
  [[nodiscard]] std::optional<fs::path> find_in_any_case(const fs::path& way) const;

  std::optional<fs::path> folder_;
  std::vector<fs::path> allowed_;
};

/// Tells whether the bytes are the pointer that Git LFS leaves in place of a file.
[[nodiscard]] bool holds_lfs_pointer(const Blob& bytes);

/// Returns all bytes of a buffer, wherever they are. Like viewers, it does not trust `byteLength`.
[[nodiscard]] Blob open_buffer(const Document& document, std::size_t index,
                               const Resources& resources);

/// Returns, for each buffer, where the last of its views ends.
[[nodiscard]] std::vector<std::uint64_t> view_ends(const Document& document);

/// Returns how many of the bytes that a buffer has belong in an output: its `byteLength`, or more
/// if its views need them. It is an `Error` if the buffer has been cut short within its views.
[[nodiscard]] std::uint64_t size_to_keep(const Json& buffer, std::uint64_t real_size,
                                         std::uint64_t view_end);

/// Returns the EXT_ or KHR_meshopt_compression object of a view or a buffer, if it has one.
[[nodiscard]] Json meshopt_extension(const Json& owner);

/// Tells whether the first buffer is the GLB's own binary chunk.
[[nodiscard]] bool owns_binary_chunk(const Document& document);

}  // namespace gltfaim
