#include "gltf/draco.hpp"

#include <algorithm>
#include <cmath>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>

#include "core/narrow.hpp"

namespace gltfaim {
namespace {

/// The larger of the counts of faces and vertices that a stream opens with. Draco fills memory for
/// that many before it finds that they are missing. 0 if it will refuse the stream sooner.
std::uint64_t claimed_count(const std::string& bytes) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok()) return 0;
  const std::pair<int, int> version{header.version_major, header.version_minor};
  draco::GeometryMetadata metadata;
  if (version >= std::pair{1, 3} && (header.flags & METADATA_FLAG_MASK) != 0 &&
      !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) {
    return 0;
  }
  const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  if (is_edgebreaker) buffer.Advance(1);  // The kind of traversal.
  const bool has_varints = version >= std::pair{2, is_edgebreaker ? 0 : 2};
  const int counts = is_edgebreaker && version < std::pair{2, 2} ? 3 : 2;
  std::uint32_t largest = 0;
  for (int i = 0; i < counts; ++i) {
    std::uint32_t count = 0;
    if (!(has_varints ? draco::DecodeVarint(&count, &buffer) : buffer.Decode(&count))) return 0;
    largest = std::max(largest, count);
  }
  return largest;
}

std::unique_ptr<draco::Mesh> decode_stream(const std::string& bytes, const Json& extension) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  std::string reason = "it claims more than memory can hold";
  try {
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (decoded.ok()) return std::move(decoded).value();
    reason = decoded.status().error_msg_string();
  } catch (const std::exception&) {
    // Draco allocates what a stream claims before it checks.
  }
  extension.fail("the Draco stream is damaged: " + reason);
}

std::vector<float> read_attribute(const draco::Mesh& mesh, const Json& id, std::uint64_t width,
                                  float stored_divisor) {
  const draco::PointAttribute* attribute =
      mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.natural(none)));
  if (attribute == nullptr || attribute->num_components() != width) {
    id.fail(fmt::format("the Draco stream has no such attribute of {} numbers", width));
  }
  // Draco divides by itself when its own flag is set.
  const float divisor = attribute->normalized() ? 1 : stored_divisor;
  std::vector<float> numbers(size_in_memory(mesh.num_points() * width));
  for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
    const draco::AttributeValueIndex value = attribute->mapped_index(point);
    if (value >= static_cast<std::uint32_t>(attribute->size()) ||
        !attribute->ConvertValue(value, &numbers[size_in_memory(point.value() * width)])) {
      id.fail("the Draco stream is damaged: a vertex has no value");
    }
  }
  for (float& number : numbers) number /= divisor;
  return numbers;
}

}  // namespace

DracoPrimitive decode_draco(const Json& primitive, std::span<const Attribute> wanted,
                            Accessors& accessors) {
  const Json extension = primitive["extensions"]["KHR_draco_mesh_compression"];
  Views& views = accessors.views();
  const std::string bytes = views.open(extension.require("bufferView")).bytes.read();
  views.spend(3 * claimed_count(bytes), extension);
  const std::unique_ptr<draco::Mesh> mesh = decode_stream(bytes, extension);

  DracoPrimitive result;
  result.corners.reserve(3ULL * mesh->num_faces());
  for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh->face(face))
      result.corners.push_back(corner.value());
  }
  for (const auto& [name, width] : wanted) {
    const Json id = extension.require("attributes")[name];
    if (!id) continue;
    views.spend(mesh->num_points() * width, extension);
    const float divisor = accessors.divisor(primitive["attributes"].require(name));
    result.attributes[name] = read_attribute(*mesh, id, width, divisor);
  }
  return result;
}

}  // namespace gltfaim
