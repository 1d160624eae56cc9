#include "support/pose.hpp"

#include <algorithm>
#include <stdexcept>

#include <glm/gtc/type_ptr.hpp>

namespace gltfaim::test {
namespace {

Trs local_transform(const Json& node) {
  if (node.contains("matrix")) {
    return Trs::of(glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data()));
  }
  Trs local;
  if (node.contains("translation")) local.translation = to_vec3(node["translation"]);
  if (node.contains("rotation")) local.rotation = to_quat(node["rotation"]);
  if (node.contains("scale")) local.scale = to_vec3(node["scale"]);
  return local;
}

Quat as_turn(const glm::dvec4& xyzw) { return glm::normalize(Quat{xyzw.w, Vec3{xyzw}}); }

/// A track without keys for a channel's target; empty unless that is a node's transform.
std::optional<Track> aimed_at(const Json& target) {
  Track track{.node = target.value("node", 0U), .path = target.at("path")};
  if (track.path == "pointer") {
    const std::string pointer = target["extensions"]["KHR_animation_pointer"]["pointer"];
    if (!pointer.starts_with("/nodes/")) return std::nullopt;
    std::size_t digits = 0;
    track.node = std::stoul(pointer.substr(7), &digits);
    track.path = pointer.substr(8 + digits);
  }
  if (track.path != "translation" && track.path != "rotation" && track.path != "scale") return {};
  return track;
}

}  // namespace

Pose::Pose(const Asset& asset)
    : nodes_(std::make_shared<const Json>(asset.json.at("nodes"))), parents_(nodes_->size()) {
  for (const Json& node : *nodes_) {
    for (const std::size_t child : node.value("children", Json::array())) {
      parents_.at(child) = locals_.size();
    }
    locals_.push_back(local_transform(node));
  }
}

Mat4 Pose::world(const Ref& node) const {
  Mat4 matrix{1};
  for (std::optional at = node.in(*nodes_); at; at = parents_[*at]) {
    matrix = locals_.at(*at).matrix() * matrix;
  }
  return matrix;
}

Vec3 Pose::point(const Ref& node, const Vec3& local_point) const {
  return world(node) * glm::dvec4{local_point, 1};
}

Vec3 Pose::direction(const Ref& node, const Vec3& axis) const {
  return glm::normalize(glm::dmat3{world(node)} * axis);
}

Vec3 Pose::normal(const Ref& node, const Vec3& axis) const {
  return glm::normalize(glm::transpose(glm::inverse(glm::dmat3{world(node)})) * axis);
}

double Pose::miss_deg(const Ref& source, const Ref& target, const Vec3& forward) const {
  return degrees_between(direction(source, forward), point(target) - point(source));
}

glm::dvec4 Track::at(double time_s) const {
  const bool cubic = interpolation == "CUBICSPLINE";
  const auto value = [&](std::size_t key) { return values.at(cubic ? 3 * key + 1 : key); };
  if (time_s <= times.front()) return value(0);
  if (time_s >= times.back()) return value(times.size() - 1);

  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(times, time_s) - times.begin());
  const std::size_t key = next - 1;
  const double span_s = times[next] - times[key];
  const double t = (time_s - times[key]) / span_s;
  if (interpolation == "STEP") return value(key);
  if (cubic) {
    return glm::mix(value(key), value(next), t * t * (3 - 2 * t)) +
           span_s * t * (1 - t) * ((1 - t) * values[3 * key + 2] - t * values[3 * next]);
  }
  if (path != "rotation") return glm::mix(value(key), value(next), t);
  const Quat turn = glm::slerp(as_turn(value(key)), as_turn(value(next)), t);
  return {turn.x, turn.y, turn.z, turn.w};
}

Clip::Clip(const Asset& asset, const Ref& clip) : rest_(asset) {
  const Json& clips = asset.json.at("animations");
  const Json& animation = clips.at(clip.in(clips));
  for (const Json& channel : animation.at("channels")) {
    const Json& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
    std::vector<double> times = asset.accessor(sampler.at("input"));
    end_s_ = std::max(end_s_, times.back());
    std::optional<Track> track = aimed_at(channel.at("target"));
    if (!track) continue;
    if (std::ranges::adjacent_find(times, std::greater_equal{}) != times.end()) {
      throw std::runtime_error("a channel's times do not increase");
    }

    track->interpolation = sampler.value("interpolation", "LINEAR");
    track->times = std::move(times);
    const std::vector<double> numbers = asset.accessor(sampler.at("output"));
    const std::size_t width = track->path == "rotation" ? 4 : 3;
    for (std::size_t i = 0; i < numbers.size(); i += width) {
      track->values.emplace_back(glm::make_vec3(&numbers[i]), width == 4 ? numbers[i + 3] : 0);
    }
    tracks_.push_back(*std::move(track));
  }
}

Pose Clip::at(double time_s) const {
  Pose pose = rest_;
  for (const Track& each : tracks_) {
    Trs& local = pose.locals_.at(each.node);
    if (each.path == "translation") local.translation = each.at(time_s);
    if (each.path == "rotation") local.rotation = as_turn(each.at(time_s));
    if (each.path == "scale") local.scale = each.at(time_s);
  }
  return pose;
}

const Track& Clip::track(const Ref& node, std::string_view path) const {
  const auto wanted = [&, index = node.in(*rest_.nodes_)](const Track& each) {
    return each.node == index && each.path == path;
  };
  if (std::ranges::count_if(tracks_, wanted) != 1) {
    throw std::out_of_range("expected one channel of " + std::string(path));
  }
  return *std::ranges::find_if(tracks_, wanted);
}

std::vector<double> Clip::probe_times(int count) const {
  std::vector<double> times{0};
  for (int i = 1; i < count - 1; ++i) times.push_back(end_s_ * (i - 0.381966) / (count - 2));
  times.push_back(end_s_);
  return times;
}

}  // namespace gltfaim::test
