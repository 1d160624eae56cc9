#include "gltf/export.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "gltf/embed.hpp"
#include "gltf/uri.hpp"
#include "gltf/write_data.hpp"
#include "gltf/write_nodes.hpp"

namespace gltfaim {
namespace {

class Exporter {
 public:
  Exporter(const Document& document, const Edits& edits, Links& links, Log& log)
      : document_(document), edits_(edits), links_(links), log_(log), patch_(document.text()) {
    write_nodes(document, edits, patch_);
    warn_of_unusable_uris();
  }

  Content keep_format() {
    const Container& input = document_.container();
    if (!relink(file_uris(document_)) && edits_.empty()) return input.whole.content();

    std::optional<Content> binary;
    if (input.binary) binary = input.binary->content();
    if (has_data()) {
      const bool can_add_chunk =
          input.format == Format::glb && !input.binary && document_.list("buffers").empty();
      if (owns_binary_chunk(document_) || can_add_chunk) {
        binary = extend_binary_chunk();
      } else {
        add_embedded_buffer();
      }
    }
    if (input.format == Format::gltf) return std::move(patch_).result();
    return glb(std::move(binary));
  }

  Content to_glb(const Resources& resources) {
    // A GLB's JSON may not start with a byte order mark.
    if (document_.text().starts_with(utf8_bom)) {
      patch_.splice(document_.text().substr(0, utf8_bom.size()), "");
    }
    relink(extension_uris(document_));
    BufferAppender appender(document_, 0);
    Embedding embedding(document_, resources, appender, patch_);
    relink(embedding.embed_images(log_));
    write_data(document_, edits_, appender, patch_);
    appender.describe(patch_);
    embedding.finish(log_);
    return glb(appender.size() > 0 ? std::optional(appender.bytes()) : std::nullopt);
  }

  Content to_gltf(const Resources& resources) {
    relink(file_uris(document_));
    if (owns_binary_chunk(document_)) {
      Content binary = has_data() ? extend_binary_chunk() : used_binary_chunk(resources);
      patch_.set(document_.list("buffers")[0], "uri",
                 json_quoted(links_.link_binary(std::move(binary))));
    } else if (has_data()) {
      add_embedded_buffer();
    }
    const Container& input = document_.container();
    const bool has_stray_binary = input.binary && !owns_binary_chunk(document_);
    if (has_stray_binary || input.other_chunks.size() + input.trailer.size() > 0) {
      log_.add({Severity::warning, document_.name(),
                "the GLB has extra chunks, for which a .gltf has no place",
                "write a .glb to keep them"});
    }
    return std::move(patch_).result();
  }

 private:
  [[nodiscard]] bool has_data() const { return !edits_.clips.empty() || !edits_.instances.empty(); }

  void warn_of_unusable_uris() {
    for (const Json& image : document_.list("images")) {
      const Json uri = image.find("uri");
      if (!uri || is_usable_uri(uri) || image["bufferView"]) continue;
      log_.warning("images with no usable URI", [&] {
        return Diagnostic{.where = uri.where(),
                          .message = "the URI is empty or names no file, and is kept as it is"};
      });
    }
  }

  [[nodiscard]] std::uint64_t used_size(const Blob& chunk) const {
    return size_to_keep(document_.list("buffers")[0], chunk.size(), view_ends(document_)[0]);
  }

  [[nodiscard]] Content used_binary_chunk(const Resources& resources) const {
    const Blob chunk = open_buffer(document_, 0, resources);
    return chunk.slice(0, used_size(chunk)).content();
  }

  /// Returns whether any changed.
  bool relink(const std::vector<Json>& uris) {
    bool changed = false;
    for (const Json& uri : uris) {
      const std::optional<std::string> moved = links_.relink(uri);
      if (moved) patch_.replace(uri, json_quoted(*moved));
      changed = changed || moved;
    }
    return changed;
  }

  void add_buffer(const std::string& json) {
    patch_.append(document_.root(), "buffers", document_["buffers"], {&json, 1});
  }

  Content extend_binary_chunk() {
    const std::optional<Blob>& old = document_.container().binary;
    BufferAppender appender(document_, 0);
    if (old) {
      std::ignore = used_size(*old);  // New keys must not land in a view whose own bytes are lost.
      appender.add_buffer(old->content());
    }
    write_data(document_, edits_, appender, patch_);
    appender.describe(patch_);
    if (old) {
      patch_.set(document_.list("buffers")[0], "byteLength", std::to_string(appender.size()));
    } else {
      add_buffer(fmt::format(R"({{"byteLength":{}}})", appender.size()));
    }
    return appender.bytes();
  }

  void add_embedded_buffer() {
    BufferAppender appender(document_, document_.list("buffers").size());
    write_data(document_, edits_, appender, patch_);
    appender.describe(patch_);
    add_buffer(fmt::format(R"({{"byteLength":{},"uri":"{}"}})", appender.size(),
                           encode_data_uri(appender.bytes().to_string())));
  }

  Content glb(std::optional<Content> binary) {
    return frame_glb(std::move(patch_).result(), std::move(binary), document_.container(),
                     document_.name());
  }

  const Document& document_;
  const Edits& edits_;
  Links& links_;
  Log& log_;
  Patch patch_;
};

}  // namespace

Content export_scene(const Document& document, const Edits& edits, const Resources& resources,
                     Format format, Links& links, Log& log) {
  Exporter exporter(document, edits, links, log);
  if (format == document.container().format) return exporter.keep_format();
  return format == Format::glb ? exporter.to_glb(resources) : exporter.to_gltf(resources);
}

}  // namespace gltfaim
