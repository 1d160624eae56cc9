#include "gltf/node.hpp"

#include <array>

#include <fmt/core.h>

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

Quat read_rotation(const Json& json, Log& log) {
  const auto [x, y, z, w] = numbers<4>(json);
  const Vec4 stored{x, y, z, w};
  const double size = length(stored);
  if (!std::isnormal(size)) {
    json.fail(fmt::format("a quaternion of length {:g} is no rotation", size),
              "no turn at all is [0, 0, 0, 1]");
  }
  if (std::abs(size - 1) > unit_length_slack) {
    log.warning("rotations that are not of unit length", [&] {
      return Diagnostic{.where = json.where(),
                        .message = fmt::format("the rotation has length {:.4g}, not 1", size),
                        .hint = "it is read as if normalised, which not every viewer does"};
    });
  }
  return quat_from_xyzw(stored / size);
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

}  // namespace

void read_node(const Json& json, const JsonText& source, Node& node, Log& log) {
  const auto offset = [&](const Json& value) {
    return static_cast<std::uint32_t>(value.raw().data() - source.text.data());
  };
  Json matrix;
  for (const auto& [quoted_key, value] : json.members()) {
    const std::string key = quoted_key.string();
    if (key == "translation") {
      node.translation_at = offset(value);
      node.local.placement.translation = read_vector(value);
    } else if (key == "rotation") {
      node.rotation_at = offset(value);
      node.local.placement.rotation = read_rotation(value, log);
    } else if (key == "scale") {
      node.local.scale = read_vector(value);
    } else if (key == "matrix") {
      matrix = value;
    } else if (key == "mesh") {
      node.mesh = reference(value);
    } else if (key == "skin") {
      node.skin = reference(value);
    } else if (key == "weights") {
      node.has_weights = true;
    } else if (key == "camera") {
      node.camera = reference(value);
    } else if (key == "extensions" && value.is_object()) {
      node.light = reference(value["KHR_lights_punctual"]["light"]);
      node.is_instanced = static_cast<bool>(value["EXT_mesh_gpu_instancing"]);
    }
  }
  node.has_matrix = static_cast<bool>(matrix);
  if (matrix) node.local = read_matrix(matrix);  // Viewers let it win over the other three.
}

}  // namespace gltfaim
