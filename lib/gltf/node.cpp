#include "gltf/node.hpp"

#include <array>

#include <fmt/format.h>

namespace gltfaim {
namespace {

template <std::size_t Count>
std::array<double, Count> numbers(const Json& json) {
  const std::vector<Json> elements = json.elements();
  if (elements.size() != Count) {
    json.fail(fmt::format("expected {} numbers, not {}", Count, elements.size()));
  }
  std::array<double, Count> values{};
  for (std::size_t i = 0; i < Count; ++i) values[i] = elements[i].number();
  return values;
}

Vec3 read_vector(const Json& json) {
  const auto [x, y, z] = numbers<3>(json);
  return {x, y, z};
}

Vec4 read_quaternion(const Json& json) {
  const auto [x, y, z, w] = numbers<4>(json);
  const Vec4 stored{x, y, z, w};
  if (!std::isnormal(length(stored))) {
    json.fail(fmt::format("a quaternion of length {:g} is no rotation", length(stored)),
              "no turn at all is [0, 0, 0, 1]");
  }
  return stored;
}

void warn_unless_unit(const Json& rotation, double size, Log& log) {
  if (std::abs(size - 1) <= unit_length_slack) return;
  log.warning("rotations that are not of unit length", [&] {
    return Diagnostic{.where = rotation.where(),
                      .message = fmt::format("the rotation has length {:.4g}, not 1", size),
                      .hint = "it is read as if normalised, which not every viewer does"};
  });
}

Transform read_matrix(const Json& json) {
  // Decomposing multiplies up to three entries. No 32-bit number comes near either bound.
  constexpr double largest_scale = 1e100;
  const std::array<double, 16> m = numbers<16>(json);
  Mat3 linear{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]};
  for (int axis = 0; axis < 3; ++axis) {
    const double scale = largest_part(linear[axis]);
    if (scale > largest_scale) json.fail(fmt::format("a scale of {:g} is too large", scale));
    if (scale < 1 / largest_scale) linear[axis] = zero;
  }
  return decompose({linear, {m[12], m[13], m[14]}});
}

std::uint32_t reference(const Json& json) {
  return json ? static_cast<std::uint32_t>(json.natural(none - 1)) : none;
}

void read_node_extensions(const Json& extensions, Node& node) {
  node.is_instanced = static_cast<bool>(extensions.find("EXT_mesh_gpu_instancing"));
  node.is_hidden = extensions.find("KHR_node_visibility").find("visible").raw() == "false";
  node.has_lods = extensions.find("MSFT_lod").find("ids").is_array();
  node.has_ies_light = extensions.find("EXT_lights_ies").is_object();
  node.light = reference(extensions.find("KHR_lights_punctual")["light"]);
}

}  // namespace

std::optional<Damage> read_node(const Json& json, const JsonText& source, Node& node, Log& log) {
  node = {.name = node.name, .begin = node.begin, .end = node.end, .has_extras = node.has_extras};
  if (!json.is_object()) return Damage{json, "expected an object"};

  std::optional<Transform> matrix;
  double rotation_size = 1;
  const auto read_member = [&](std::string_view key, const Json& value) {
    const auto offset = static_cast<std::uint32_t>(value.raw().data() - source.text.data());
    if (key == "translation") {
      node.local.placement.translation = read_vector(value);
      node.translation_at = offset;
    } else if (key == "rotation") {
      const Vec4 stored = read_quaternion(value);
      rotation_size = length(stored);
      node.local.placement.rotation = quat_from_xyzw(stored / rotation_size);
      node.rotation_at = offset;
    } else if (key == "scale") {
      node.local.scale = read_vector(value);
    } else if (key == "matrix") {
      matrix = read_matrix(value);
    } else if (key == "mesh") {
      node.mesh = reference(value);
    } else if (key == "skin") {
      node.skin = reference(value);
    } else if (key == "weights") {
      node.has_weights = !value.is_null();
    } else if (key == "camera") {
      node.camera = reference(value);
    } else if (key == "extensions") {
      read_node_extensions(value, node);
    }
  };

  std::optional<Damage> first;
  for (const Json::Member& member : json.members()) {
    const std::string key = member.key.string();
    std::optional<Damage> damage =
        member.value.try_read([&](const Json& value) { read_member(key, value); });
    if (key == "rotation" && !damage) warn_unless_unit(member.value, rotation_size, log);
    if (!first) first = std::move(damage);
  }
  node.has_matrix = matrix.has_value();
  if (matrix) node.local = *matrix;  // Viewers let it win over the other three.
  return first;
}

}  // namespace gltfaim
