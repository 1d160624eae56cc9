#include "gltf/container.hpp"

#include <array>
#include <bit>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "core/narrow.hpp"

namespace gltfaim {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF data is read in place");

constexpr std::uint32_t glb_magic = 0x4654'6C67;
constexpr std::uint32_t json_chunk = 0x4E4F'534A;
constexpr std::uint32_t binary_chunk = 0x004E'4942;
constexpr std::uint64_t file_header_bytes = 12;
constexpr std::uint64_t chunk_header_bytes = 8;

template <std::size_t Count>
std::array<std::uint32_t, Count> read_words(const Blob& blob) {
  std::array<std::uint32_t, Count> words{};
  if (blob.holds(0, sizeof words)) {
    blob.slice(0, sizeof words).read_into(reinterpret_cast<char*>(words.data()));
  }
  return words;
}

Content words(std::initializer_list<std::uint64_t> values) {
  std::string bytes;
  for (const std::uint64_t value : values) bytes.append(reinterpret_cast<const char*>(&value), 4);
  return Content::of(std::move(bytes));
}

/// Takes the first chunk off `chunks`, if it is of that type.
std::optional<Blob> take_chunk(Blob& chunks, std::uint32_t wanted, const std::string& name) {
  const auto [size, type] = read_words<2>(chunks);
  if (type != wanted) return std::nullopt;
  if (!chunks.holds(chunk_header_bytes, size)) {
    throw Error(name, fmt::format("the GLB's {} chunk claims {} bytes, but only {} are left",
                                  type == json_chunk ? "JSON" : "binary", size,
                                  chunks.size() - chunk_header_bytes));
  }
  Blob data = chunks.slice(chunk_header_bytes, size);
  chunks = chunks.from(chunk_header_bytes + size);
  return data;
}

}  // namespace

Container read_container(const Blob& file, const std::string& name) {
  if (read_words<1>(file)[0] != glb_magic) return {.whole = file, .json = file};

  const auto [magic, version, length] = read_words<3>(file);
  if (length < file_header_bytes) throw Error(name, "the GLB's header is cut short or damaged");
  if (version != 2) {
    throw Error(name, fmt::format("this is GLB version {}; only version 2 can be read", version));
  }
  if (length > file.size()) {
    throw Error(name, fmt::format("the GLB is cut short: it claims {} bytes and has {}", length,
                                  file.size()));
  }
  Blob chunks = file.slice(file_header_bytes, length - file_header_bytes);
  const std::optional<Blob> json = take_chunk(chunks, json_chunk, name);
  if (!json) throw Error(name, "the GLB does not start with a JSON chunk");
  std::optional<Blob> binary = take_chunk(chunks, binary_chunk, name);
  return {Format::glb, file, *json, std::move(binary), chunks, file.from(length)};
}

Content frame_glb(Content json, std::optional<Content> binary, const Container& original,
                  const std::string& name) {
  std::vector<Content> parts;
  const auto add_chunk = [&](std::uint32_t type, Content data, char filler) {
    const std::uint64_t padding = (4 - data.size % 4) % 4;
    parts.push_back(words({data.size + padding, type}));
    parts.push_back(std::move(data));
    parts.push_back(Content::of(std::string(size_in_memory(padding), filler)));
  };
  add_chunk(json_chunk, std::move(json), ' ');
  if (binary) add_chunk(binary_chunk, std::move(*binary), '\0');
  parts.push_back(original.other_chunks.content());

  std::uint64_t length = file_header_bytes;
  for (const Content& part : parts) length += part.size;
  if (length > limits::glb_bytes) {
    throw Error(name, fmt::format("the result has {} bytes, and a GLB ends at 4 GiB", length),
                "write a .gltf instead");
  }
  parts.insert(parts.begin(), words({glb_magic, 2, length}));
  parts.push_back(original.trailer.content());
  return Content::join(std::move(parts));
}

}  // namespace gltfaim
