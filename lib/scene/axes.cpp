#include "scene/axes.hpp"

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

}  // namespace gltfaim
