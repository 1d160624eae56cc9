#include "cli/clips.hpp"

namespace gltfaim::test {
namespace {

std::vector<double> frame_times(double length_s) {
  std::vector<double> times;
  for (int frame = 0; frame <= std::lround(30 * length_s); ++frame) times.push_back(frame / 30.0);
  return times;
}

}  // namespace

Asset animated(Asset scene, const std::vector<Channel>& channels) {
  for (const Channel& channel : channels) scene.add_channel(channel);
  return scene;
}

Channel spin(const Ref& node, double from_deg, double to_deg) {
  return {.node = node,
          .path = "rotation",
          .times = {0, 4},
          .values = flat_turns({ry(from_deg), ry(to_deg)})};
}

Channel hold(const std::string& clip, const Ref& node, const Vec3& at) {
  return {.clip = clip, .node = node, .times = {0, 1}, .values = flat({at, at})};
}

Channel wander(Random& random, const Ref& node, const std::string& path,
               const std::string& interpolation) {
  Channel channel{.node = node,
                  .path = path,
                  .times = {0, 1, 2, 3, 4},
                  .values = {},
                  .interpolation = interpolation};
  const bool cubic = interpolation == "CUBICSPLINE";
  Quat turn = random.rotation();
  for (int i = 0; i < (cubic ? 15 : 5); ++i) {
    const bool tangent = cubic && i % 3 != 1;
    turn = ry(random.number(-40, 40)) * rx(random.number(-40, 40)) * turn;
    const auto value = path == "rotation"
                           ? flat_turns({tangent ? 0.3 * random.rotation() : turn})
                           : flat({random.point(4) + (tangent ? 0.0 : 10.0) * z_axis});
    channel.values.insert(channel.values.end(), value.begin(), value.end());
  }
  return channel;
}

Channel keyed(const Ref& node, double length_s, const std::function<Vec3(double)>& position) {
  const std::vector<double> times = frame_times(length_s);
  std::vector<Vec3> positions(times.size());
  std::ranges::transform(times, positions.begin(), position);
  return {.node = node, .times = times, .values = flat(positions)};
}

Channel keyed_turns(const Ref& node, double length_s, const std::function<Quat(double)>& rotation) {
  const std::vector<double> times = frame_times(length_s);
  std::vector<Quat> rotations(times.size());
  std::ranges::transform(times, rotations.begin(), rotation);
  return {.node = node, .path = "rotation", .times = times, .values = flat_turns(rotations)};
}

double worst(const Clip& clip, const std::function<double(const Pose&)>& error) {
  const auto error_at = [&](double time_s) {
    return std::abs(time_s - std::round(time_s)) <= 0.001 ? 0 : error(clip.at(time_s));
  };
  return worst_between(0, clip.end_s(), error_at, 500);
}

double worst_between(double start_s, double end_s, const std::function<double(double)>& error,
                     int count) {
  double largest = 0;
  for (int i = 0; i < count; ++i) {
    // The golden ratio keeps the times from falling in step with any frame rate.
    const double found = error(std::lerp(start_s, end_s, (i + std::fmod(i * 0.618034, 1)) / count));
    if (found > largest || std::isnan(found)) largest = found;
  }
  return largest;
}

double heading_deg(const Pose& pose, const Ref& node) {
  const Vec3 ahead = pose.direction(node);
  return glm::degrees(std::atan2(ahead.x, ahead.z));
}

}  // namespace gltfaim::test
