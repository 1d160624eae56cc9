#include "gltf/views.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gltf/meshopt.hpp"
#include "gltf/required_extensions.hpp"
#include "gltf/typed_document.hpp"

namespace gltfaim {
namespace {

// Most systems let a process hold 1,024 open files, and several scenes are worked on at once.
constexpr std::size_t most_open_buffers = 32;

}  // namespace

Views::Views(const Document& document, const Resources& resources)
    : document_(document), resources_(resources) {}

Views::~Views() = default;

const TypedDocument& Views::typed() {
  if (!typed_) typed_ = std::make_unique<const TypedDocument>(document_);
  return *typed_;
}

const View& Views::open(const Json& reference) {
  return open(reference.index(document_.list("bufferViews").size(), "buffer view"));
}

const View& Views::open(std::size_t index) {
  if (const auto known = views_.find(index); known != views_.end()) return known->second;
  const Json& json = document_.list("bufferViews")[index];
  check_extensions(json);
  const tinygltf::BufferView& layout = typed().view(index);
  const Json compression = meshopt_extension(json);
  View view{compression ? decode(compression)
                        : slice_buffer(json, static_cast<std::size_t>(layout.buffer),
                                       layout.byteOffset, layout.byteLength),
            layout.byteStride};
  return views_.emplace(index, std::move(view)).first->second;
}

void Views::check_extensions(const Json& owner, bool lacks_data) {
  if (!unknown_extensions_) unknown_extensions_ = unknown_required_extensions(document_);
  const std::vector<std::string>& unknown = *unknown_extensions_;
  if (unknown.empty()) return;
  if (const Json extensions = owner.find("extensions"); extensions.is_object()) {
    for (const Json::Member& member : extensions.members()) {
      const std::string name = member.key.string();
      if (std::ranges::binary_search(unknown, name)) fail_on_extensions(owner, {&name, 1});
    }
  }
  if (lacks_data) fail_on_extensions(owner, unknown);
}

void Views::repeat(FunctionRef<void()> work) {
  const std::uint64_t before = budget_;
  work();
  const std::uint64_t refund = std::min(before - std::min(before, budget_), repeat_budget_);
  repeat_budget_ -= refund;
  budget_ += refund;
}

void Views::spend(std::uint64_t numbers, const Json& culprit) {
  if (numbers > budget_) {
    culprit.fail(fmt::format("this decodes to {} numbers, far more than the scene's data can hold",
                             numbers));
  }
  budget_ -= numbers;
}

Blob Views::slice_buffer(const Json& owner, std::size_t index, std::uint64_t offset,
                         std::uint64_t size) {
  auto buffer = buffers_.find(index);
  if (buffer == buffers_.end()) {
    const Json json = document_.list("buffers")[index];
    check_extensions(json, !json.find("uri") && !(index == 0 && owns_binary_chunk(document_)));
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
  const std::size_t buffer =
      extension.require("buffer").index(document_.list("buffers").size(), "buffer");
  const Blob stream = slice_buffer(extension, buffer, extension["byteOffset"].natural_or(0),
                                   extension.require("byteLength").natural());
  const MeshoptStream layout = read_meshopt_stream(extension);
  spend(layout.count * layout.stride / 4, extension);
  return Blob::own(decode_meshopt(layout, stream.read(), extension));
}

}  // namespace gltfaim
