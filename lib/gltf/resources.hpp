#pragma once

#include <optional>
#include <vector>

#include "core/blob.hpp"
#include "core/paths.hpp"
#include "gltf/document.hpp"

namespace gltfaim {

/// Every `uri` in the root's extensions that names a file.
[[nodiscard]] std::vector<Json> extension_uris(const Document& document);
/// Those of buffers and images, and then those.
[[nodiscard]] std::vector<Json> file_uris(const Document& document);

/// Reads what a scene's URIs refer to, from allowed folders only and never from a network.
class Resources {
 public:
  /// `folder` is where relative URIs start; a scene that came from memory may have none.
  /// It is allowed itself, and so is everything below the real paths in `allowed`.
  Resources(std::optional<fs::path> folder, std::vector<fs::path> allowed)
      : folder_(std::move(folder)), allowed_(std::move(allowed)) {}

  /// Where a file URI leads, whether or not that may be read.
  [[nodiscard]] fs::path path_of(const Json& uri) const;
  [[nodiscard]] Blob open(const Json& uri) const;

 private:
  std::optional<fs::path> folder_;
  std::vector<fs::path> allowed_;
};

/// Exactly the `byteLength` bytes of a buffer, wherever they are.
[[nodiscard]] Blob open_buffer(const Document& document, std::size_t index,
                               const Resources& resources);

/// Whether the first buffer is the GLB's own binary chunk.
[[nodiscard]] bool owns_binary_chunk(const Document& document);

}  // namespace gltfaim
