#include "gltf/embed.hpp"

#include <array>

#include <fmt/format.h>

#include "gltf/uri.hpp"

namespace gltfaim {
namespace {

bool can_embed(const Json& owner) {
  const Json uri = owner.find("uri");
  return is_usable_uri(uri) && kind_of_uri(uri.string()) != UriKind::remote;
}

/// A data URI states its type. Otherwise the bytes decide, as they will for the validator.
std::string media_type_of(const std::string& uri, const Blob& image) {
  if (kind_of_uri(uri) == UriKind::data) {
    if (std::string stated = media_type_of_data_uri(uri); stated.starts_with("image/"))
      return stated;
  }
  struct Signature {
    std::size_t offset;
    std::string_view mark;
    std::string_view type;
  };
  constexpr std::array<Signature, 6> signatures{{{0, "\x89PNG", "image/png"},
                                                 {0, "\xFF\xD8\xFF", "image/jpeg"},
                                                 {8, "WEBP", "image/webp"},
                                                 {1, "KTX 20", "image/ktx2"},
                                                 {4, "ftypavi", "image/avif"},
                                                 {0, "DDS ", "image/vnd-ms.dds"}}};
  for (const auto& [offset, mark, type] : signatures) {
    if (image.holds(offset, mark.size()) && image.slice(offset, mark.size()).read() == mark) {
      return std::string(type);
    }
  }
  return "application/octet-stream";
}

/// Opens its source anew for each use, so that a scene of many files does not hold them all open.
Content reopening(std::uint64_t size, std::uint64_t file_size, std::function<Blob()> open,
                  const Json& owner) {
  return {size, [=, open = std::move(open)](Sink sink) {
            const Blob bytes = open();
            if (bytes.size() != file_size) owner.fail("its file changed while it was being read");
            bytes.slice(0, size).content().emit(sink);
          }};
}

}  // namespace

Embedding::Embedding(const Document& document, const Resources& resources, BufferAppender& appender,
                     Patch& patch)
    : document_(document), resources_(resources), appender_(appender), patch_(patch) {
  embed_buffers();
}

void Embedding::embed_buffers() {
  const std::vector<std::uint64_t> ends = view_ends(document_);
  std::vector<Place> places;
  for (const Json& buffer : document_.list("buffers")) {
    if (can_embed(buffer)) {
      const auto open = [&document = document_, &resources = resources_, index = places.size()] {
        return open_buffer(document, index, resources);
      };
      const std::uint64_t real_size = open().size();
      const std::uint64_t size = size_to_keep(buffer, real_size, ends[places.size()]);
      places.push_back({0, appender_.add_buffer(reopening(size, real_size, open, buffer))});
      merged_.push_back(buffer);
    } else {
      kept_.push_back(buffer);
      places.push_back({kept_.size(), 0});
    }
  }
  if (!kept_.empty() && merged_.empty()) {
    kept_.front().fail("a GLB needs its first buffer at hand, and this one is not");
  }
  for (const Json& view : document_.list("bufferViews")) {
    for (const Json& range : {view, meshopt_extension(view)}) {
      // A view that led nowhere before may go on doing so.
      if (range) std::ignore = range.try_read([&](const Json& user) { repoint(user, places); });
    }
  }
}

void Embedding::repoint(const Json& user, const std::vector<Place>& places) {
  const Json reference = user.require("buffer");
  const std::size_t old = reference.index(places.size(), "buffer");
  const auto [buffer, offset] = places[old];
  if (buffer != old) patch_.replace(reference, std::to_string(buffer));
  if (offset == 0) return;
  patch_.set(user, "byteOffset", std::to_string(offset + user["byteOffset"].natural_or(0)));
}

std::vector<Json> Embedding::embed_images(Log& log) {
  std::vector<Json> left;
  for (const Json& image : document_.list("images")) {
    if (!can_embed(image)) continue;
    const Json uri = image["uri"];
    const std::string text = uri.string();
    const bool is_file = kind_of_uri(text) == UriKind::file;
    if (is_file && resources_.is_missing(uri)) {
      left.push_back(uri);
      continue;
    }
    const Blob bytes =
        is_file ? resources_.open(uri) : Blob::own(decode_data_uri(text).value_or(""));
    std::string_view obstacle;
    if (bytes.size() == 0)
      obstacle = is_file ? "its file is empty" : "its data is empty or damaged";
    if (holds_lfs_pointer(bytes)) obstacle = "it is a Git LFS pointer";
    if (image["bufferView"]) obstacle = "it has a 'bufferView' too";
    if (obstacle.empty()) {
      embed_image(image, bytes);
      continue;
    }
    log.warning("images that are not embedded", [&] {
      return Diagnostic{.where = uri.where(),
                        .message = fmt::format("the image is not embedded, since {}", obstacle)};
    });
    if (is_file) left.push_back(uri);
  }
  return left;
}

void Embedding::embed_image(const Json& image, const Blob& bytes) {
  const auto open = [&resources = resources_, uri = image["uri"]] { return resources.open(uri); };
  std::vector<Patch::NewMember> members{
      {"bufferView",
       std::to_string(appender_.add_view(reopening(bytes.size(), bytes.size(), open, image)))}};
  if (!image["mimeType"]) {
    members.push_back({"mimeType", json_quoted(media_type_of(image["uri"].string(), bytes))});
  }
  patch_.swap_member(image, "uri", members);
}

void Embedding::finish(Log& log) {
  if (appender_.size() == 0 && merged_.empty()) return;
  if (appender_.size() == 0) merged_.front().fail("the buffer is empty, so a GLB cannot hold it");
  std::string first = fmt::format(R"({{"byteLength":{})", appender_.size());
  for (const Json& buffer : merged_) {
    for (const Json::Member& member : buffer.members()) {
      const std::string key = member.key.string();
      // Merged with real data, a buffer is no longer a mere fallback for compressed views.
      const bool is_fallback_mark =
          key == "extensions" && meshopt_extension(buffer) && member.value.members().size() == 1;
      if (key == "uri" || key == "byteLength" || is_fallback_mark) continue;
      if (&buffer == merged_.data()) {
        first += fmt::format(",{}", member.raw());
      } else if (key != "name") {
        log.warning("buffers that lose data", [&] {
          return Diagnostic{.where = member.value.where(),
                            .message = "this is lost, since a GLB merges all buffers into one"};
        });
      }
    }
  }
  std::vector<std::string> buffers{first + '}'};
  for (const Json& buffer : kept_) buffers.emplace_back(buffer.raw());
  if (const Json old = document_["buffers"]) return patch_.splice(old.raw(), json_array(buffers));
  patch_.append(document_.root(), "buffers", {}, buffers);
}

}  // namespace gltfaim
