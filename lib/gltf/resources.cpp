#include "gltf/resources.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/error.hpp"
#include "gltf/uri.hpp"

namespace gltfaim {
namespace {

void add_if_file(const Json& uri, std::vector<Json>& uris) {
  if (!uri || uri.raw().starts_with("\"data:")) return;  // Too long to copy just to look at.
  if (kind_of_uri(uri.string()) == UriKind::file) uris.push_back(uri);
}

/// Extensions for audio, lighting profiles and metadata all name their files alike.
void search_extension(const Json& value, std::vector<Json>& uris) {
  if (value.is_array()) {
    for (const Json& element : value.elements()) search_extension(element, uris);
  } else if (value.is_object()) {
    for (const auto& [quoted_key, member] : value.members()) {
      const std::string key = quoted_key.string();
      if ((key == "uri" || key == "schemaUri") && member.is_string()) add_if_file(member, uris);
      if (key != "extras") search_extension(member, uris);
    }
  }
}

}  // namespace

std::vector<Json> extension_uris(const Document& document) {
  std::vector<Json> uris;
  search_extension(document["extensions"], uris);
  return uris;
}

std::vector<Json> file_uris(const Document& document) {
  std::vector<Json> uris;
  for (const char* key : {"buffers", "images"}) {
    for (const Json& owner : document.list(key)) add_if_file(owner["uri"], uris);
  }
  search_extension(document["extensions"], uris);
  return uris;
}

fs::path Resources::path_of(const Json& uri) const {
  const fs::path path = path_of_uri(uri.string());
  if (path.native().find('\0') != std::string::npos) uri.fail("the URI holds a null character");
  if (!folder_) {
    uri.fail(fmt::format("cannot read '{}' for a scene that is in no folder", path.native()));
  }
  return *folder_ / path;
}

Blob Resources::open(const Json& uri) const {
  const std::string text = uri.string();
  if (kind_of_uri(text) == UriKind::remote) {
    uri.fail(fmt::format("'{}' is on a network, where gltfaim never reads", text),
             "download it and refer to the copy");
  }
  if (kind_of_uri(text) == UriKind::data) {
    std::optional<std::string> bytes = decode_data_uri(text);
    if (!bytes) uri.fail("the data URI is damaged");
    return Blob::own(std::move(*bytes));
  }
  const fs::path path = path_of(uri);
  fs::path real;
  try {
    real = real_path(path);
    const auto holds_it = [&](const fs::path& folder) { return is_within(real, folder); };
    if (std::ranges::any_of(allowed_, holds_it) || holds_it(real_path(*folder_))) {
      return Blob::open(real);
    }
  } catch (const Error& error) {
    uri.fail(fmt::format("'{}': {}", text, error.what()));
  }
  uri.fail(fmt::format("'{}' lies outside the folders that may be read", text),
           fmt::format("if you trust the scene, add --allow-read '{}'", folder_of(real).native()));
}

bool owns_binary_chunk(const Document& document) {
  const std::span<const Json> buffers = document.list("buffers");
  return document.container().binary && !buffers.empty() && !buffers[0]["uri"];
}

Blob open_buffer(const Document& document, std::size_t index, const Resources& resources) {
  const Json buffer = document.list("buffers")[index];
  const Blob bytes = index == 0 && owns_binary_chunk(document)
                         ? *document.container().binary
                         : resources.open(buffer.require("uri"));
  const std::uint64_t size = buffer.require("byteLength").natural();
  if (size > bytes.size()) {
    buffer.fail(fmt::format("the buffer claims {} bytes and has {}", size, bytes.size()));
  }
  return bytes.slice(0, size);
}

}  // namespace gltfaim
