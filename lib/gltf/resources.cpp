#include "gltf/resources.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gltf/foreign_file.hpp"
#include "gltf/uri.hpp"

namespace gltfaim {
namespace {

void add_if_file(const Json& uri, std::vector<Json>& uris) {
  if (uri.raw().starts_with("\"data:")) return;  // It is too long to copy just to look at.
  if (is_usable_uri(uri) && kind_of_uri(uri.string()) == UriKind::file) uris.push_back(uri);
}

std::string signature_of(const Blob& bytes) {
  return bytes.slice(0, std::min<std::uint64_t>(bytes.size(), signature_bytes)).read();
}

std::optional<std::uint64_t> claimed_size(const Json& buffer) {
  std::optional<std::uint64_t> size;
  std::ignore =
      buffer.try_read([&](const Json& json) { size = json.require("byteLength").natural(); });
  return size;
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
    for (const Json& owner : document.list(key)) add_if_file(owner.find("uri"), uris);
  }
  search_extension(document["extensions"], uris);
  return uris;
}

bool is_usable_uri(const Json& uri) {
  if (uri.raw().starts_with("\"data:")) return true;
  if (!uri.is_string()) return false;
  const std::string text = uri.string();
  return !text.empty() && path_of_uri(text).native().find('\0') == std::string::npos;
}

bool Resources::may_read(const fs::path& real) const {
  const auto holds_it = [&](const fs::path& folder) { return is_within(real, folder); };
  return std::ranges::any_of(allowed_, holds_it) || (folder_ && holds_it(real_path(*folder_)));
}

bool Resources::is_missing(const Json& uri) const {
  const os::Status status = os::status(path_of(uri));
  return status.kind != os::FileKind::regular && !status.is_forbidden;
}

std::optional<fs::path> Resources::find_in_any_case(const fs::path& way) const {
  if (!folder_ || os::is_absolute(way)) return std::nullopt;
  fs::path found;
  for (const fs::path& step : way.lexically_normal()) {
    const fs::path folder = *folder_ / found;
    if (!is_folder(folder)) return std::nullopt;
    fs::path spelling = step;
    if (!file_exists(folder / step) && may_read(real_path(folder))) {
      for (const fs::path& name : names_in(folder)) {
        if (lower_case(name.string()) != lower_case(step.string())) continue;
        spelling = spelling == step ? name : std::min(spelling, name);
      }
    }
    found /= spelling;
  }
  const bool is_file = os::status(*folder_ / found).kind == os::FileKind::regular;
  return is_file ? std::optional(found) : std::nullopt;
}

Diagnostic Resources::describe_missing(const Json& uri) const {
  const std::string text = uri.string();
  const bool exists = file_exists(path_of(uri));
  Diagnostic missing{
      .where = uri.where(),
      .message = fmt::format("'{}' is {}", text, exists ? "not a regular file" : "missing")};
  if (const std::optional<fs::path> twin = find_in_any_case(path_of_uri(text))) {
    missing.hint =
        fmt::format("'{}' differs only in case, which matters here", twin->generic_string());
  }
  return missing;
}

fs::path Resources::path_of(const Json& uri) const {
  const fs::path path = path_of_uri(uri.string());
  if (path.native().find('\0') != std::string::npos) uri.fail("the URI holds a null character");
  if (!folder_) {
    uri.fail(fmt::format("cannot read '{}' for a scene that is in no folder", path.native()));
  }
  return path_from_folder(*folder_, path);
}

Blob Resources::open(const Json& uri) const {
  const std::string text = uri.string();
  if (kind_of_uri(text) == UriKind::remote) {
    uri.fail(fmt::format("'{}' is no local file, and gltfaim never reads from a network", text),
             "download it and refer to the copy");
  }
  if (kind_of_uri(text) == UriKind::data) {
    std::optional<std::string> bytes = decode_data_uri(text);
    if (!bytes) uri.fail("the data URI is damaged");
    return Blob::own(std::move(*bytes));
  }
  if (is_missing(uri)) throw Error(describe_missing(uri));
  const fs::path path = path_of(uri);
  fs::path real;
  try {
    real = real_path(path);
    if (may_read(real)) return Blob::open(real);
  } catch (const Error& error) {
    uri.fail(fmt::format("'{}': {}", text, error.what()));
  }
  uri.fail(fmt::format("'{}' lies outside the folders that may be read", text),
           fmt::format("if you trust the scene, add --allow-read '{}'", folder_of(real).native()));
}

bool owns_binary_chunk(const Document& document) {
  const std::span<const Json> buffers = document.list("buffers");
  return document.container().binary && !buffers.empty() && !buffers[0].find("uri").is_string();
}

bool holds_lfs_pointer(const Blob& bytes) { return is_lfs_pointer(signature_of(bytes)); }

Blob open_buffer(const Document& document, std::size_t index, const Resources& resources) {
  const std::optional<Blob>& chunk = document.container().binary;
  if (index == 0 && chunk && owns_binary_chunk(document)) return *chunk;
  const Json buffer = document.list("buffers")[index];
  const Json uri = buffer.require("uri");
  Blob bytes = resources.open(uri);
  // Real data may open with any short signature, but then it has the size that is claimed.
  const std::string signature = signature_of(bytes);
  const std::optional<ForeignFile> foreign = identify_foreign_file(signature);
  if (foreign && (is_lfs_pointer(signature) || claimed_size(buffer) != bytes.size())) {
    uri.fail(fmt::format("the buffer is {}, not the data", foreign->name),
             std::string(foreign->hint));
  }
  return bytes;
}

Json meshopt_extension(const Json& owner) {
  const Json extensions = owner.find("extensions");
  const Json ratified = extensions.find("KHR_meshopt_compression");
  return ratified ? ratified : extensions.find("EXT_meshopt_compression");
}

std::vector<std::uint64_t> view_ends(const Document& document) {
  std::vector<std::uint64_t> ends(document.list("buffers").size());
  const auto note = [&](const Json& range) {
    if (!range) return;
    std::uint64_t& end = ends[range.require("buffer").index(ends.size(), "buffer")];
    end = std::max(end, range["byteOffset"].natural_or(0) + range.require("byteLength").natural());
  };
  for (const Json& view : document.list("bufferViews")) {
    for (const Json& range : {view, meshopt_extension(view)}) std::ignore = range.try_read(note);
  }
  return ends;
}

std::uint64_t size_to_keep(const Json& buffer, std::uint64_t real_size, std::uint64_t view_end) {
  const std::uint64_t claimed = claimed_size(buffer).value_or(real_size);
  if (claimed > real_size && view_end > real_size) {
    buffer.fail(fmt::format("the buffer claims {} bytes and has {}", claimed, real_size));
  }
  return std::min(std::max(claimed, view_end), real_size);
}

}  // namespace gltfaim
