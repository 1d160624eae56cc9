#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gltf/document.hpp"
#include "gltf/patch.hpp"

namespace gltfaim {

/// This gathers data for the end of one buffer, with the views and accessors that describe it.
/// They go after the document's own, so no existing index changes.
class BufferAppender {
 public:
  BufferAppender(const Document& document, std::size_t buffer)
      : document_(document), buffer_(buffer) {}

  /// Adds the bytes of a whole buffer, and returns their offset. That is a multiple of 8, since
  /// extensions such as EXT_structural_metadata store 64-bit numbers.
  std::uint64_t add_buffer(Content bytes) { return add_bytes(std::move(bytes), 8); }
  /// Returns the index of the view.
  std::size_t add_view(Content bytes);
  /// Returns the index of the accessor. One of a single number to an element holds key times.
  std::size_t add_accessor(std::span<const float> numbers, std::size_t width);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] Content bytes() const { return Content::join(parts_); }
  /// Adds the views and accessors to the JSON.
  void describe(Patch& patch) const;

 private:
  std::uint64_t add_bytes(Content bytes, std::uint64_t alignment);

  const Document& document_;
  std::size_t buffer_;
  std::uint64_t size_ = 0;
  std::vector<Content> parts_;
  std::vector<std::string> views_;
  std::vector<std::string> accessors_;
};

}  // namespace gltfaim
