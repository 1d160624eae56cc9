#include "gltf/embed.hpp"

#include <array>

#include <fmt/core.h>

#include "gltf/uri.hpp"
#include "gltf/views.hpp"

namespace gltfaim {
namespace {

bool can_embed(const Json& owner) {
  const Json uri = owner["uri"];
  return uri && kind_of_uri(uri.string()) != UriKind::remote;
}

/// Judged by the bytes, as the validator will judge it.
std::string_view media_type_of(const Blob& image) {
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
      return type;
    }
  }
  return "application/octet-stream";
}

/// Opens its source anew for each use, so that a scene of many files does not hold them all open.
Content reopening(std::uint64_t size, std::function<Blob()> open, const Json& owner) {
  return {size, [=, open = std::move(open)](Sink sink) {
            const Blob bytes = open();
            if (bytes.size() != size) owner.fail("its file changed while it was being read");
            bytes.content().emit(sink);
          }};
}

}  // namespace

Embedding::Embedding(const Document& document, const Resources& resources, BufferAppender& appender,
                     Patch& patch)
    : document_(document), resources_(resources), appender_(appender), patch_(patch) {
  embed_buffers();
  for (const Json& image : document.list("images")) {
    if (can_embed(image)) embed_image(image);
  }
}

void Embedding::embed_buffers() {
  std::vector<Place> places;
  for (const Json& buffer : document_.list("buffers")) {
    if (can_embed(buffer)) {
      const auto open = [&document = document_, &resources = resources_, index = places.size()] {
        return open_buffer(document, index, resources);
      };
      places.push_back({0, appender_.add_bytes(reopening(open().size(), open, buffer))});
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
    repoint(view, places);
    if (const Json compression = meshopt_extension(view)) repoint(compression, places);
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

void Embedding::embed_image(const Json& image) {
  if (image["bufferView"]) image.fail("an image has a 'uri' or a 'bufferView', not both");
  const auto open = [&resources = resources_, uri = image["uri"]] { return resources.open(uri); };
  const Blob bytes = open();
  if (bytes.size() == 0) image["uri"].fail("the image is empty, so a GLB cannot hold it");
  std::vector<Patch::NewMember> members{
      {"bufferView", std::to_string(appender_.add_view(reopening(bytes.size(), open, image)))}};
  if (!image["mimeType"]) members.push_back({"mimeType", json_quoted(media_type_of(bytes))});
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
          key == "extensions" && member.value.members().size() == 1 && meshopt_extension(buffer);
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
