#include "gltf/meshopt.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "core/narrow.hpp"

namespace gltfaim {
namespace {

constexpr bool reads_newer_streams = MESHOPTIMIZER_VERSION >= 1000;

/// Whether it uses what KHR_meshopt_compression adds: version 1 of the vertex codec, or a filter.
bool is_newer(const MeshoptStream& stream, std::string_view bytes) {
  return stream.filter == "COLOR" || (stream.mode == "ATTRIBUTES" && bytes.starts_with('\xA1'));
}

bool is_well_formed(const MeshoptStream& stream) {
  const auto& [count, stride, mode, filter] = stream;
  if (mode == "TRIANGLES" || mode == "INDICES") {
    return (stride == 2 || stride == 4) && filter == "NONE" &&
           (mode == "INDICES" || count % 3 == 0);
  }
  if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0) return false;
  if (filter == "OCTAHEDRAL" || filter == "COLOR") return stride <= 8;
  if (filter == "QUATERNION") return stride == 8;
  return filter == "NONE" || filter == "EXPONENTIAL";
}

}  // namespace

MeshoptStream read_meshopt_stream(const Json& extension) {
  const Json filter = extension["filter"];
  MeshoptStream stream{.count = extension.require("count").natural(),
                       .stride = extension.require("byteStride").natural(256),
                       .mode = extension.require("mode").string(),
                       .filter = filter ? filter.string() : "NONE"};
  if (!is_well_formed(stream)) {
    extension.fail(fmt::format("mode {} with filter {} cannot hold {} elements of {} bytes",
                               stream.mode, stream.filter, stream.count, stream.stride));
  }
  return stream;
}

std::string decode_meshopt(const MeshoptStream& stream, std::string_view bytes,
                           const Json& extension) {
  const std::size_t count = size_in_memory(stream.count);
  const std::size_t stride = size_in_memory(stream.stride);
  const std::string& mode = stream.mode;
  const std::string& filter = stream.filter;
  if (!reads_newer_streams && is_newer(stream, bytes)) {
    extension.fail(
        fmt::format("this KHR_meshopt_compression stream needs meshoptimizer 1.0, and gltfaim was "
                    "built with 0.{}",
                    MESHOPTIMIZER_VERSION / 10),
        "build against the newer library, or aim the scene before it is compressed");
  }
  auto* decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string decoded(size_in_memory(stream.count * stream.stride), '\0');
  if (decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()),
             bytes.size()) != 0) {
    extension.fail("the meshopt stream is damaged");
  }
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(decoded.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(decoded.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(decoded.data(), count, stride);
#if MESHOPTIMIZER_VERSION >= 1000
  if (filter == "COLOR") meshopt_decodeFilterColor(decoded.data(), count, stride);
#endif
  return decoded;
}

}  // namespace gltfaim
