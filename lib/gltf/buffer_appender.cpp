#include "gltf/buffer_appender.hpp"

#include <fmt/format.h>

#include "core/narrow.hpp"

namespace gltfaim {

std::uint64_t BufferAppender::add_bytes(Content bytes, std::uint64_t alignment) {
  const std::uint64_t padding = (alignment - size_ % alignment) % alignment;
  if (padding > 0) parts_.push_back(Content::of(std::string(size_in_memory(padding), '\0')));
  const std::uint64_t offset = size_ + padding;
  size_ = offset + bytes.size;
  parts_.push_back(std::move(bytes));
  return offset;
}

std::size_t BufferAppender::add_view(Content bytes) {
  const std::uint64_t size = bytes.size;
  views_.push_back(fmt::format(R"({{"buffer":{},"byteOffset":{},"byteLength":{}}})", buffer_,
                               add_bytes(std::move(bytes), 4), size));
  return document_.list("bufferViews").size() + views_.size() - 1;
}

std::size_t BufferAppender::add_accessor(std::span<const float> numbers, std::size_t width) {
  const std::size_t view =
      add_view(Content::of({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()}));
  // As doubles, the bounds read back exactly whichever precision a reader uses.
  const std::string type = width == 1 ? fmt::format(R"("SCALAR","min":[{}],"max":[{}])",
                                                    double{numbers.front()}, double{numbers.back()})
                                      : fmt::format(R"("VEC{}")", width);
  accessors_.push_back(
      fmt::format(R"({{"bufferView":{},"componentType":5126,"count":{},"type":{}}})", view,
                  numbers.size() / width, type));
  return document_.list("accessors").size() + accessors_.size() - 1;
}

void BufferAppender::describe(Patch& patch) const {
  patch.append(document_.root(), "accessors", document_["accessors"], accessors_);
  patch.append(document_.root(), "bufferViews", document_["bufferViews"], views_);
}

}  // namespace gltfaim
