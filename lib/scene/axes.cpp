#include "scene/axes.hpp"

#include <fmt/format.h>

namespace gltfaim {

StandingAxes standing_axes(const Mat3& to_world) {
  Vec3 toward_up = zero;
  Vec3 toward_front = zero;
  for (int axis = 0; axis < 3; ++axis) {
    const double size = length(to_world[axis]);
    if (!std::isnormal(size)) continue;
    toward_up[axis] = to_world[axis].y / size;
    toward_front[axis] = to_world[axis].z / size;
  }
  const int up = toward_up == zero ? 1 : dominant_axis(toward_up);
  const int one = (up + 1) % 3;
  const int other = (up + 2) % 3;
  const int forward = std::abs(toward_front[one]) >= std::abs(toward_front[other]) ? one : other;
  const auto name = [](int axis, const Vec3& toward) {
    return std::string{toward[axis] < 0 ? '-' : '+', static_cast<char>('x' + axis)};
  };
  return {name(forward, toward_front), name(up, toward_up)};
}

std::string number_text(double value) {
  return fmt::format("{:.12g}", std::round(value * 1e3) / 1e3 + 0.0);
}

std::string vector_text(const Vec3& vector) {
  return fmt::format("[{}, {}, {}]", number_text(vector.x), number_text(vector.y),
                     number_text(vector.z));
}

std::string axis_text(const Vec3& direction) {
  const int axis = dominant_axis(direction);
  if (!are_parallel(direction, Mat3(1)[axis])) return vector_text(normalize(direction));
  return {direction[axis] < 0 ? '-' : '+', static_cast<char>('x' + axis)};
}

std::string angle_text(double angle_rad) { return number_text(glm::degrees(angle_rad)) + "°"; }

}  // namespace gltfaim
