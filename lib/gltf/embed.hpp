#pragma once

#include <vector>

#include "gltf/buffer_appender.hpp"
#include "gltf/resources.hpp"

namespace gltfaim {

/// This moves the buffers and images of a .gltf into `appender`, which becomes the first buffer.
class Embedding {
 public:
  Embedding(const Document& document, const Resources& resources, BufferAppender& appender,
            Patch& patch);

  /// Embeds the images, and returns the URIs of those whose files cannot be embedded.
  [[nodiscard]] std::vector<Json> embed_images(Log& log);
  /// Rewrites the list of buffers, once nothing more will be appended.
  void finish(Log& log);

 private:
  struct Place {
    std::size_t buffer = 0;
    std::uint64_t offset = 0;
  };

  void embed_buffers();
  void repoint(const Json& user, const std::vector<Place>& places);
  void embed_image(const Json& image, const Blob& bytes);

  const Document& document_;
  const Resources& resources_;
  BufferAppender& appender_;
  Patch& patch_;
  std::vector<Json> merged_;
  std::vector<Json> kept_;  // These have no bytes here: they are remote, or meshopt's placeholders.
};

}  // namespace gltfaim
