#include "core/content.hpp"

#include <algorithm>

#include "core/narrow.hpp"

namespace gltfaim {

Content Content::of(std::string bytes) {
  const std::uint64_t size = bytes.size();
  return {size, [bytes = std::move(bytes)](Sink sink) { sink(bytes); }};
}

Content Content::join(std::vector<Content> parts) {
  std::uint64_t size = 0;
  for (const Content& part : parts) size += part.size;
  return {size, [parts = std::move(parts)](Sink sink) {
            for (const Content& part : parts) part.emit(sink);
          }};
}

std::string Content::to_string() const {
  std::string bytes;
  bytes.reserve(size_in_memory(size));
  emit([&](std::string_view piece) { bytes += piece; });
  return bytes;
}

std::uint64_t Content::hash() const {
  std::uint64_t state = 0xCBF2'9CE4'8422'2325;
  emit([&](std::string_view piece) {
    for (const char byte : piece) {
      state = (state ^ static_cast<unsigned char>(byte)) * 0x100'0000'01B3;
    }
  });
  return state;
}

void Content::emit_gathered(Sink sink) const {
  std::string gathered;
  gathered.reserve(size_in_memory(std::min(size, piece_bytes)));
  const auto flush = [&] {
    if (!gathered.empty()) sink(gathered);
    gathered.clear();
  };
  emit([&](std::string_view piece) {
    if (gathered.size() + piece.size() > piece_bytes) flush();
    if (piece.size() >= piece_bytes) {
      sink(piece);
    } else {
      gathered += piece;
    }
  });
  flush();
}

}  // namespace gltfaim
