#include "support/asset.hpp"

#include <cstring>
#include <limits>
#include <stdexcept>

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

namespace gltfaim::test {
namespace {

constexpr std::size_t glb_json_offset = 20;

template <typename Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

template <typename Number>
Number number_at(const std::string& bytes, std::size_t offset) {
  if (offset + sizeof(Number) > bytes.size()) throw std::out_of_range("read past a view's end");
  Number number{};
  std::memcpy(&number, &bytes[offset], sizeof number);
  return number;
}

std::string padded(std::string bytes, char filler) {
  bytes.resize((bytes.size() + 3) / 4 * 4, filler);
  return bytes;
}

/// Calls `action` with a zero of the component's C++ type.
template <typename Action>
auto with_type(Component component, const Action& action) {
  if (component == Component::i8) return action(std::int8_t{});
  if (component == Component::u8) return action(std::uint8_t{});
  if (component == Component::i16) return action(std::int16_t{});
  if (component == Component::u16) return action(std::uint16_t{});
  if (component == Component::u32) return action(std::uint32_t{});
  return action(float{});
}

std::size_t width_of(const std::string& type) {
  if (type == "SCALAR") return 1;
  return type == "MAT4" ? 16 : std::stoul(type.substr(3));
}

std::string encode(double value, Storage storage) {
  return with_type(storage.component, [&]<typename Number>(Number) {
    const double largest = std::numeric_limits<Number>::max();
    return bytes_of(static_cast<Number>(storage.normalized ? std::round(value * largest) : value));
  });
}

/// Reads the elements at `place`, an object with `bufferView` and `byteOffset`.
std::vector<double> decode(const Asset& asset, const Json& place, std::size_t count,
                           std::size_t width, Storage storage) {
  std::vector<double> values(count * width);
  if (!place.contains("bufferView")) return values;
  const std::size_t view = place["bufferView"];
  const std::string bytes = asset.view(view);
  const std::size_t start = place.value("byteOffset", 0U);
  with_type(storage.component, [&]<typename Number>(Number) {
    const auto stride = asset.json["bufferViews"][view].value("byteStride", width * sizeof(Number));
    const double largest = std::numeric_limits<Number>::max();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const double stored =
          number_at<Number>(bytes, start + i / width * stride + i % width * sizeof(Number));
      values[i] = storage.normalized ? std::max(stored / largest, -1.0) : stored;
    }
  });
  return values;
}

std::size_t append(Json& array, Json element) {
  array.push_back(std::move(element));
  return array.size() - 1;
}

void use_extension(Json& json, const char* name) {
  Json& used = json["extensionsUsed"];
  if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
}

void attach(Json& json, Json& node, Carries carries) {
  if (carries == Carries::camera) {
    node["camera"] = append(json["cameras"], R"({"type": "perspective",
        "perspective": {"yfov": 0.8, "znear": 0.1}})"_json);
    return;
  }
  Json light = {{"type", carries == Carries::point ? "point" : "directional"}};
  if (carries == Carries::spot) light = R"({"type": "spot", "spot": {}})"_json;
  const char* extension = "KHR_lights_punctual";
  use_extension(json, extension);
  node["extensions"][extension]["light"] = append(json["extensions"][extension]["lights"], light);
}

std::string from_base64(std::string_view text) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  std::size_t bits = 0;
  int held = 0;
  for (const char digit : text.substr(0, text.find('='))) {
    bits = bits << 6 | digits.find(digit);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    bytes += static_cast<char>(bits >> held);
  }
  return bytes;
}

}  // namespace

std::size_t Ref::in(const Json& array) const {
  if (index) return *index;
  for (std::size_t i = 0; i < array.size(); ++i) {
    if (array[i].value("name", "") == name) return i;
  }
  throw std::out_of_range("nothing is named " + name);
}

Mesh square(double half) {
  return {{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}},
          {0, 1, 2, 0, 2, 3}};
}

Mesh box(const Vec3& low, const Vec3& high) {
  Mesh mesh{.indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,    // -x, +x
                        0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3,    // -y, +y
                        0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6}};  // -z, +z
  for (int corner = 0; corner < 8; ++corner) {
    mesh.positions.push_back(glm::mix(low, high, glm::bvec3{corner & 1, corner & 2, corner & 4}));
  }
  return mesh;
}

std::vector<double> flat(const std::vector<Vec3>& vectors) {
  std::vector<double> values;
  for (const Vec3& v : vectors) values.insert(values.end(), {v.x, v.y, v.z});
  return values;
}

std::vector<double> flat_turns(const std::vector<Quat>& rotations) {
  std::vector<double> values;
  for (const Quat& q : rotations) values.insert(values.end(), {q.x, q.y, q.z, q.w});
  return values;
}

Vec3 to_vec3(const Json& array) {
  return glm::make_vec3(array.get<std::array<double, 3>>().data());
}

Quat to_quat(const Json& array) { return {array.at(3).get<double>(), to_vec3(array)}; }

Container Container::of(const std::string& file_bytes) {
  if (!file_bytes.starts_with("glTF")) return {file_bytes};
  if (number_at<std::uint32_t>(file_bytes, 8) != file_bytes.size()) {
    throw std::runtime_error("the GLB's header gives the wrong length");
  }
  const std::size_t length = number_at<std::uint32_t>(file_bytes, 12);
  return {file_bytes.substr(glb_json_offset, length), file_bytes.substr(glb_json_offset + length)};
}

std::string Container::glb(std::size_t bytes_to_come) const {
  const std::string text = padded(json, ' ');
  const std::size_t total = glb_json_offset + text.size() + chunks.size() + bytes_to_come;
  return "glTF" + bytes_of(std::uint32_t{2}) + bytes_of(static_cast<std::uint32_t>(total)) +
         chunk_header(text.size(), "JSON") + text + chunks;
}

std::string chunk_header(std::size_t length, std::string_view type) {
  return bytes_of(static_cast<std::uint32_t>(length)).append(type);
}

Asset::Asset(std::initializer_list<Node> nodes)
    : json(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{}]})"_json) {
  for (const Node& each : nodes) add(each);
}

Asset Asset::load(const fs::path& path) {
  const Container container = Container::of(read_file(path));
  Asset asset;
  asset.json = Json::parse(container.json);
  for (const Json& buffer : asset.json.value("buffers", Json::array())) {
    std::string bytes;  // stays empty for a meshopt fallback buffer
    if (buffer.contains("uri")) {
      bytes = fetch(buffer["uri"], path.parent_path());
    } else if (asset.buffers.empty() && !container.chunks.empty()) {
      bytes = container.chunks.substr(8, number_at<std::uint32_t>(container.chunks, 0));
    }
    asset.buffers.push_back(bytes.substr(0, buffer.at("byteLength")));
  }
  return asset;
}

void Asset::save(const fs::path& path) const {
  const bool binary = path.extension() != ".gltf";
  Json document = json;
  std::string chunks;
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    if (buffers[i].empty()) continue;
    Json& buffer = document["buffers"][i];
    if (binary && i == 0) {
      const std::string bytes = padded(buffers[i], '\0');
      chunks = chunk_header(bytes.size()) + bytes;
      buffer.erase("uri");
    } else {
      const std::string name = path.stem().string() + (i == 0 ? "" : std::to_string(i)) + ".bin";
      write_file(path.parent_path() / name, buffers[i]);
      buffer["uri"] = name;
    }
  }
  write_file(path, binary ? Container{document.dump(), chunks}.glb() : document.dump(2));
}

std::size_t Asset::add(const Node& added) {
  Json fresh = Json::object();
  if (!added.name.empty()) fresh["name"] = added.name;
  if (added.as_matrix) {
    const Mat4 matrix = Trs{added.at, added.rotation, added.scale}.matrix();
    fresh["matrix"] = std::vector(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
  } else {
    if (added.at != Vec3{0}) fresh["translation"] = flat({added.at});
    if (added.rotation != no_turn) fresh["rotation"] = flat_turns({added.rotation});
    if (added.scale != Vec3{1}) fresh["scale"] = flat({added.scale});
  }
  if (added.carries != Carries::nothing) attach(json, fresh, added.carries);
  if (!added.mesh.positions.empty()) fresh["mesh"] = add_mesh(added.mesh);
  if (!added.extras.empty()) fresh["extras"] = Json::parse(added.extras);

  const std::size_t index = append(json["nodes"], std::move(fresh));
  (added.parent ? node(*added.parent)["children"] : json["scenes"][0]["nodes"]).push_back(index);
  return index;
}

std::size_t Asset::add_view(std::string_view bytes) {
  if (buffers.empty()) buffers.emplace_back();
  std::string& buffer = buffers.front();
  buffer = padded(std::move(buffer), '\0');
  Json fresh = {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}};
  json["buffers"][0]["byteLength"] = buffer.append(bytes).size();
  return append(json["bufferViews"], std::move(fresh));
}

std::size_t Asset::add_accessor(const std::vector<double>& values, const std::string& type,
                                Storage storage) {
  const std::size_t width = width_of(type);
  const std::size_t count = values.size() / width;
  const bool needs_padding = width > 1 && width * encode(0, storage).size() % 4 != 0;
  std::string bytes;
  std::vector<double> low(width, HUGE_VAL);
  std::vector<double> high(width, -HUGE_VAL);
  for (std::size_t i = 0; i < values.size(); ++i) {
    bytes += encode(values[i], storage);
    if (needs_padding && (i + 1) % width == 0) bytes = padded(std::move(bytes), '\0');
    low[i % width] = std::min<double>(low[i % width], static_cast<float>(values[i]));
    high[i % width] = std::max<double>(high[i % width], static_cast<float>(values[i]));
  }

  Json fresh = {{"bufferView", add_view(bytes)},
                {"componentType", storage.component},
                {"count", count},
                {"type", type}};
  if (needs_padding) json["bufferViews"].back()["byteStride"] = bytes.size() / count;
  if (storage.normalized) {
    fresh["normalized"] = true;
  } else {
    fresh["min"] = low;
    fresh["max"] = high;
  }
  return append(json["accessors"], std::move(fresh));
}

std::size_t Asset::add_mesh(const Mesh& mesh) {
  Json primitive;
  primitive["attributes"]["POSITION"] = add_accessor(flat(mesh.positions), "VEC3");
  if (!mesh.normals.empty()) {
    primitive["attributes"]["NORMAL"] = add_accessor(flat(mesh.normals), "VEC3");
  }
  if (!mesh.indices.empty()) {
    primitive["indices"] = add_accessor(mesh.indices, "SCALAR", {Component::u32});
  }
  return append(json["meshes"], {{"primitives", Json::array({primitive})}});
}

void Asset::add_channel(const Channel& channel) {
  const std::size_t index = channel.node.in(json["nodes"]);
  Json target = {{"node", index}, {"path", channel.path}};
  if (channel.as_pointer) {
    use_extension(json, "KHR_animation_pointer");
    target = {{"path", "pointer"}};
    target["extensions"]["KHR_animation_pointer"]["pointer"] =
        fmt::format("/nodes/{}/{}", index, channel.path);
  }
  const char* type = channel.path == "rotation" ? "VEC4" : "VEC3";
  const Json sampler = {{"input", add_accessor(channel.times, "SCALAR")},
                        {"output", add_accessor(channel.values, type, channel.storage)},
                        {"interpolation", channel.interpolation}};

  Json& clips = json["animations"];
  const auto is_named = [&](const Json& clip) { return clip.value("name", "") == channel.clip; };
  if (std::none_of(clips.begin(), clips.end(), is_named)) {
    clips.push_back(channel.clip.empty() ? Json::object() : Json{{"name", channel.clip}});
  }
  Json& clip = *std::find_if(clips.begin(), clips.end(), is_named);
  clip["channels"].push_back({{"sampler", append(clip["samplers"], sampler)}, {"target", target}});
}

void Asset::add_instances(const Ref& owner, const std::vector<Trs>& instances) {
  std::vector<Vec3> translations;
  std::vector<Quat> rotations;
  std::vector<Vec3> scales;
  for (const Trs& instance : instances) {
    translations.push_back(instance.translation);
    rotations.push_back(instance.rotation);
    scales.push_back(instance.scale);
  }
  Json attributes = {{"TRANSLATION", add_accessor(flat(translations), "VEC3")}};
  if (rotations != std::vector(instances.size(), no_turn)) {
    attributes["ROTATION"] = add_accessor(flat_turns(rotations), "VEC4");
  }
  if (scales != std::vector(instances.size(), Vec3{1})) {
    attributes["SCALE"] = add_accessor(flat(scales), "VEC3");
  }
  use_extension(json, "EXT_mesh_gpu_instancing");
  node(owner)["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
}

Json& Asset::node(const Ref& which) { return json["nodes"].at(which.in(json["nodes"])); }

const Json& Asset::node(const Ref& which) const {
  return json.at("nodes").at(which.in(json["nodes"]));
}

std::string Asset::view(std::size_t index) const {
  const Json& range = json.at("bufferViews").at(index);
  return buffers.at(range.at("buffer")).substr(range.value("byteOffset", 0U), range["byteLength"]);
}

std::vector<double> Asset::accessor(std::size_t index) const {
  const Json& dense = json.at("accessors").at(index);
  const std::size_t width = width_of(dense.at("type"));
  const Storage storage{dense.at("componentType"), dense.value("normalized", false)};
  std::vector<double> values = decode(*this, dense, dense.at("count"), width, storage);
  if (!dense.contains("sparse")) return values;

  const Json& sparse = dense["sparse"];
  const auto places =
      decode(*this, sparse["indices"], sparse["count"], 1, {sparse["indices"]["componentType"]});
  const auto patches = decode(*this, sparse["values"], sparse["count"], width, storage);
  for (std::size_t i = 0; i < patches.size(); ++i) {
    values.at(static_cast<std::size_t>(places[i / width]) * width + i % width) = patches[i];
  }
  return values;
}

std::vector<Trs> Asset::instances(const Ref& owner) const {
  const Json attributes = node(owner).value(
      "/extensions/EXT_mesh_gpu_instancing/attributes"_json_pointer, Json::object());
  std::vector<Trs> result;
  for (const auto& [name, index] : attributes.items()) {
    const std::vector<double> values = accessor(index);
    result.resize(json["accessors"][index.get<std::size_t>()]["count"]);
    for (std::size_t i = 0; i < result.size(); ++i) {
      if (name == "TRANSLATION") result[i].translation = glm::make_vec3(&values[3 * i]);
      if (name == "ROTATION") result[i].rotation = glm::make_quat(&values[4 * i]);
      if (name == "SCALE") result[i].scale = glm::make_vec3(&values[3 * i]);
    }
  }
  return result;
}

std::string fetch(const std::string& uri, const fs::path& folder) {
  if (uri.starts_with("data:")) return from_base64(std::string_view(uri).substr(uri.find(',') + 1));
  std::string name;
  for (std::size_t i = 0; i < uri.size(); i += uri[i] == '%' ? 3U : 1U) {
    name +=
        uri[i] == '%' ? static_cast<char>(std::stoi(uri.substr(i + 1, 2), nullptr, 16)) : uri[i];
  }
  return read_file(folder / name);
}

}  // namespace gltfaim::test
