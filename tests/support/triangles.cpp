#include "support/triangles.hpp"

#include <algorithm>
#include <numeric>

#include <glm/gtc/type_ptr.hpp>

namespace gltfaim::test {
namespace {

/// A primitive's positions after its default morph weights.
std::vector<double> morphed(const Asset& asset, const Json& primitive, const Json& weights) {
  std::vector<double> positions = asset.accessor(primitive["attributes"]["POSITION"]);
  for (std::size_t t = 0; t < weights.size(); ++t) {
    const Json& target = primitive.at("targets").at(t);
    if (!target.contains("POSITION")) continue;
    const std::vector<double> shifts = asset.accessor(target["POSITION"]);
    for (std::size_t i = 0; i < shifts.size(); ++i) {
      positions.at(i) += weights[t].get<double>() * shifts[i];
    }
  }
  return positions;
}

/// One matrix per vertex, blended from the skin's joints.
std::vector<Mat4> skinning(const Asset& asset, const Pose& rest, const Json& skin,
                           const Json& attributes, std::size_t vertex_count) {
  std::vector<Mat4> joints;
  for (const std::size_t joint : skin["joints"]) joints.push_back(rest.world(joint));
  if (skin.contains("inverseBindMatrices")) {
    const std::vector<double> binds = asset.accessor(skin["inverseBindMatrices"]);
    for (std::size_t i = 0; i < joints.size(); ++i) joints[i] *= glm::make_mat4(&binds.at(16 * i));
  }
  std::vector<Mat4> blends(vertex_count, Mat4{0});
  for (int set = 0; attributes.contains("JOINTS_" + std::to_string(set)); ++set) {
    const auto chosen = asset.accessor(attributes["JOINTS_" + std::to_string(set)]);
    const auto weights = asset.accessor(attributes["WEIGHTS_" + std::to_string(set)]);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (weights[i] > 0)
        blends[i / 4] += weights[i] * joints.at(static_cast<std::size_t>(chosen[i]));
    }
  }
  return blends;
}

/// The vertex of every corner, three to a triangle; none for points and lines.
std::vector<double> corners(const Asset& asset, const Json& primitive, std::size_t vertex_count) {
  enum { list = 4, strip, fan };
  std::vector<double> order(vertex_count);
  std::iota(order.begin(), order.end(), 0);
  if (primitive.contains("indices")) order = asset.accessor(primitive["indices"]);
  const int mode = primitive.value("mode", int{list});
  if (mode == list) return order;

  std::vector<double> result;
  for (std::size_t i = 0; i + 2 < order.size(); ++i) {
    if (mode == strip)
      result.insert(result.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
    if (mode == fan) result.insert(result.end(), {order[i + 1], order[i + 2], order[0]});
  }
  return result;
}

void add_primitive(const Asset& asset, const Pose& rest, const Json& node, const Json& primitive,
                   const Json& weights, const Mat4& world, std::vector<Triangle>& result) {
  const std::vector<double> positions = morphed(asset, primitive, weights);
  const std::size_t count = positions.size() / 3;
  std::vector<Mat4> matrices(count, world);
  if (node.contains("skin") && primitive["attributes"].contains("JOINTS_0")) {
    const Json& skin = asset.json["skins"][node["skin"].get<std::size_t>()];
    matrices = skinning(asset, rest, skin, primitive["attributes"], count);
  }
  const std::vector<double> order = corners(asset, primitive, count);
  const auto corner = [&](std::size_t i) {
    const auto vertex = static_cast<std::size_t>(order[i]);
    return Vec3{matrices.at(vertex) * glm::dvec4{glm::make_vec3(&positions[3 * vertex]), 1}};
  };
  for (std::size_t i = 0; i + 2 < order.size(); i += 3) {
    Triangle triangle{corner(i), corner(i + 1), corner(i + 2)};
    if (glm::determinant(world) < 0) std::swap(triangle.b, triangle.c);
    if (triangle.area() > 0) result.push_back(triangle);
  }
}

/// Whether a point of the triangle's plane lies within it.
bool covers(const Triangle& triangle, const Vec3& point) {
  const auto is_left_of = [&, normal = triangle.normal()](const Vec3& from, const Vec3& to) {
    return glm::dot(glm::cross(to - from, point - from), normal) >= 0;
  };
  return is_left_of(triangle.a, triangle.b) && is_left_of(triangle.b, triangle.c) &&
         is_left_of(triangle.c, triangle.a);
}

void keep_closer(std::optional<Hit>& best, const Hit& hit) {
  if (!best || hit.distance < best->distance) best = hit;
}

}  // namespace

std::vector<Triangle> triangles(const Asset& asset, const Pose& rest, const Ref& node) {
  const Json& owner = asset.node(node);
  std::vector<Triangle> result;
  if (owner.contains("mesh")) {
    const Json& mesh = asset.json["meshes"][owner["mesh"].get<std::size_t>()];
    const Json weights = owner.value("weights", mesh.value("weights", Json::array()));
    std::vector<Trs> instances = asset.instances(node);
    if (instances.empty()) instances.emplace_back();
    for (const Trs& instance : instances) {
      const Mat4 world = rest.world(node) * instance.matrix();
      for (const Json& primitive : mesh["primitives"]) {
        add_primitive(asset, rest, owner, primitive, weights, world, result);
      }
    }
  }
  for (const std::size_t child : owner.value("children", Json::array())) {
    std::ranges::copy(triangles(asset, rest, child), std::back_inserter(result));
  }
  return result;
}

std::optional<Hit> nearest(const std::vector<Triangle>& surface, const Vec3& point) {
  std::optional<Hit> best;
  for (const Triangle& face : surface) {
    const Vec3 normal = face.normal();
    const Vec3 foot = face.a + across(normal, point - face.a);
    if (covers(face, foot)) keep_closer(best, {foot, normal, glm::distance(foot, point), false});
    for (const auto& [from, to] : {std::pair{face.a, face.b}, {face.b, face.c}, {face.c, face.a}}) {
      const double share = glm::dot(point - from, to - from) / glm::dot(to - from, to - from);
      const Vec3 closest = glm::mix(from, to, std::clamp(share, 0.0, 1.0));
      keep_closer(best, {closest, normal, glm::distance(closest, point), true});
    }
  }
  return best;
}

std::optional<Hit> cast_ray(const std::vector<Triangle>& surface, const Vec3& origin,
                            const Vec3& unit_direction) {
  std::optional<Hit> best;
  for (const Triangle& face : surface) {
    const Vec3 normal = face.normal();
    const double distance = glm::dot(face.a - origin, normal) / glm::dot(unit_direction, normal);
    if (!std::isfinite(distance) || distance < 0) continue;
    const Vec3 point = origin + distance * unit_direction;
    if (covers(face, point)) keep_closer(best, {point, normal, distance, false});
  }
  return best;
}

}  // namespace gltfaim::test
