#include "gltf/views.hpp"

#include <fmt/core.h>

#include "gltf/layouts.hpp"
#include "gltf/meshopt.hpp"

namespace gltfaim {
namespace {

// Most systems let a process hold 1,024 open files, and several scenes are worked on at once.
constexpr std::size_t most_open_buffers = 32;

}  // namespace

Json meshopt_extension(const Json& owner) {
  const Json extensions = owner["extensions"];
  const Json ratified = extensions["KHR_meshopt_compression"];
  return ratified ? ratified : extensions["EXT_meshopt_compression"];
}

const View& Views::open(const Json& reference) {
  const std::span<const Json> all = document_.list("bufferViews");
  const std::size_t index = reference.index(all.size(), "buffer view");
  if (const auto known = views_.find(index); known != views_.end()) return known->second;

  const Json& json = all[index];
  const ViewLayout layout = load_view_layout(json);
  const Json compression = meshopt_extension(json);
  View view{compression ? decode(compression) : slice_buffer(json, layout.offset, layout.size),
            layout.stride};
  return views_.emplace(index, std::move(view)).first->second;
}

void Views::spend(std::uint64_t numbers, const Json& culprit) {
  if (numbers > budget_) {
    culprit.fail(fmt::format("this decodes to {} numbers, far more than the scene's data can hold",
                             numbers));
  }
  budget_ -= numbers;
}

Blob Views::slice_buffer(const Json& owner, std::uint64_t offset, std::uint64_t size) {
  const std::size_t index =
      owner.require("buffer").index(document_.list("buffers").size(), "buffer");
  auto buffer = buffers_.find(index);
  if (buffer == buffers_.end()) {
    Blob bytes = open_buffer(document_, index, resources_);
    if (buffers_.size() >= most_open_buffers) bytes = Blob::own(bytes.read());
    budget_ += bytes.size() * limits::decoded_numbers_per_byte;
    buffer = buffers_.emplace(index, std::move(bytes)).first;
  }
  if (!buffer->second.holds(offset, size)) {
    owner.fail(fmt::format("bytes {} to {} lie outside buffer {}, which has {}", offset,
                           offset + size, index, buffer->second.size()));
  }
  return buffer->second.slice(offset, size);
}

Blob Views::decode(const Json& extension) {
  const Blob stream = slice_buffer(extension, extension["byteOffset"].natural_or(0),
                                   extension.require("byteLength").natural());
  const MeshoptStream layout = read_meshopt_stream(extension);
  spend(layout.count * layout.stride / 4, extension);
  return Blob::own(decode_meshopt(layout, stream.read(), extension));
}

}  // namespace gltfaim
