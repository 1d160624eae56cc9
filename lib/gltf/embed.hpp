#pragma once

#include <vector>

#include "gltf/buffer_appender.hpp"
#include "gltf/resources.hpp"

namespace gltfaim {

/// Moves the buffers and images of a .gltf into `appender`, which becomes the first buffer.
class Embedding {
 public:
  Embedding(const Document& document, const Resources& resources, BufferAppender& appender, Patch& patch);

  /// Rewrites the list of buffers, once nothing more will be appended.
  void finish(Log& log);

 private:
  struct Place {
    std::size_t buffer = 0;
    std::uint64_t offset = 0;
  };

  void embed_buffers();
  void repoint(const Json& user, const std::vector<Place>& places);
  void embed_image(const Json& image);

  const Document& document_;
  const Resources& resources_;
  BufferAppender& appender_;
  Patch& patch_;
  std::vector<Json> merged_;
  std::vector<Json> kept_;  // Buffers with no bytes here: meshopt's placeholders, and remote ones.
};

}  // namespace gltfaim
