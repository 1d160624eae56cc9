#include "cli/compress.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace gltfaim::test {
namespace {

void require_extension(Asset& asset, const char* name) {
  asset.json["extensionsUsed"].push_back(name);
  asset.json["extensionsRequired"].push_back(name);
}

std::string meshopt_stream(const Asset& asset, std::size_t accessor, bool holds_indices) {
  const Json& described = asset.json["accessors"][accessor];
  const std::size_t count = described["count"];
  const std::string plain = asset.view(described["bufferView"]);
  std::vector<unsigned char> stream(2 * plain.size() + 1024);
  if (holds_indices) {
    const std::vector<double> numbers = asset.accessor(accessor);
    const std::vector<unsigned> indices(numbers.begin(), numbers.end());
    meshopt_encodeIndexVersion(1);
    stream.resize(meshopt_encodeIndexBuffer(stream.data(), stream.size(), indices.data(), count));
  } else {
    meshopt_encodeVertexVersion(0);  // the only one that the extension allows
    stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), plain.data(), count,
                                             plain.size() / count));
  }
  return {stream.begin(), stream.end()};
}

}  // namespace

void compress_with_meshopt(Asset& asset) {
  const char* extension = "EXT_meshopt_compression";
  std::string streams;
  for (std::size_t i = 0; i < asset.json["accessors"].size(); ++i) {
    const Json& accessor = asset.json["accessors"][i];
    const bool holds_indices = accessor["componentType"] == Component::u32;
    const std::string stream = meshopt_stream(asset, i, holds_indices);
    Json& view = asset.json["bufferViews"][accessor["bufferView"].get<std::size_t>()];
    view["buffer"] = 1;
    view["extensions"][extension] = {
        {"buffer", 0},
        {"byteOffset", streams.size()},
        {"byteLength", stream.size()},
        {"byteStride", view["byteLength"].get<int>() / accessor["count"].get<int>()},
        {"count", accessor["count"]},
        {"mode", holds_indices ? "TRIANGLES" : "ATTRIBUTES"}};
    streams += stream;
    streams.resize((streams.size() + 3) / 4 * 4);
  }
  asset.json["buffers"][0]["byteLength"] = streams.size();
  asset.json["buffers"][1]["byteLength"] = asset.buffers[0].size();
  asset.json["buffers"][1]["extensions"][extension]["fallback"] = true;
  asset.buffers = {streams, ""};
  require_extension(asset, extension);
}

void compress_with_draco(Asset& asset) {
  Json& primitive = asset.json["meshes"][0]["primitives"][0];
  const std::size_t positions_accessor = primitive["attributes"]["POSITION"];
  const std::size_t indices_accessor = primitive["indices"];
  const std::vector<double> numbers = asset.accessor(positions_accessor);
  const std::vector<float> positions(numbers.begin(), numbers.end());
  const std::vector<double> indices = asset.accessor(indices_accessor);

  draco::TriangleSoupMeshBuilder builder;
  builder.Start(static_cast<int>(indices.size() / 3));
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (unsigned face = 0; face < indices.size() / 3; ++face) {
    const auto corner = [&](unsigned i) {
      return &positions[3 * static_cast<std::size_t>(indices[3 * face + i])];
    };
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), corner(0), corner(1), corner(2));
  }
  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 20);
  draco::EncoderBuffer stream;
  if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &stream).ok()) {
    throw std::runtime_error("Draco cannot encode the mesh");
  }

  const char* extension = "KHR_draco_mesh_compression";
  primitive["extensions"][extension] = {
      {"bufferView", asset.add_view({stream.data(), stream.size()})},
      {"attributes", {{"POSITION", id}}}};
  asset.json["accessors"][positions_accessor].erase("bufferView");
  asset.json["accessors"][indices_accessor].erase("bufferView");
  require_extension(asset, extension);
}

}  // namespace gltfaim::test
