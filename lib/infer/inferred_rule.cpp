#include "infer/inferred_rule.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "scene/axes.hpp"

namespace gltfaim {

Vec3 rounded_within(const Vec3& vector, double tolerance) {
  constexpr int most_decimals = 15;
  Vec3 rounded = vector;
  for (int axis = 0; axis < 3; ++axis) {
    for (int decimals = 0; decimals <= most_decimals; ++decimals) {
      const double scale = std::pow(10.0, decimals);
      const double shorter = std::round(vector[axis] * scale) / scale + 0.0;
      if (std::abs(shorter - vector[axis]) > tolerance) continue;
      rounded[axis] = shorter;
      break;
    }
  }
  return rounded;
}

std::string yaml_number(double value) { return fmt::format("{}", value + 0.0); }

std::string yaml_vector(const Vec3& vector) {
  return fmt::format("[{}, {}, {}]", yaml_number(vector.x), yaml_number(vector.y),
                     yaml_number(vector.z));
}

std::string yaml_axis(const Vec3& direction) {
  const std::string name = axis_text(direction);
  return name.starts_with('[') ? yaml_vector(rounded_within(normalize(direction), 5e-7)) : name;
}

std::string yaml_local_point(const Vec3& point_world, const Affine& node_world, double tolerance) {
  const Vec3 local = invert(node_world).value_or(Affine{}).point(point_world);
  return yaml_vector(rounded_within(local, tolerance / largest_gain(node_world.linear)));
}

}  // namespace gltfaim
