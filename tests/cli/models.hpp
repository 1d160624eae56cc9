#pragma once

#include "cli/cli.hpp"

/// Whole models for tests, and measures of where they stand.
namespace gltfaim::test {

inline Mesh moved_mesh(Mesh mesh, const Trs& transform) {
  for (Vec3& position : mesh.positions) position = transform.matrix() * glm::dvec4(position, 1);
  return mesh;
}

/// A table of three roots that stands on its origin, until `turn` is applied to its vertices.
inline Asset table_model(const Quat& turn = no_turn, const Vec3& offset = Vec3(0)) {
  const auto block = [&](const Vec3& low, const Vec3& high) {
    return moved_mesh(box(low, high), {offset, turn});
  };
  return {{.name = "Top", .mesh = block({-3, 2, -2}, {3, 2.25, 2})},
          {.name = "Left", .mesh = block({-2.5, 0, -1.5}, {-2, 2, 1.5})},
          {.name = "Right", .mesh = block({2, 0, -1.5}, {2.5, 2, 1.5})}};
}

struct WorldBox {
  Vec3 min{1e300};
  Vec3 max{-1e300};
};

/// The box around what a viewer shows of a node, or by default of the first scene.
inline WorldBox world_box(const Asset& asset, const std::optional<Ref>& node = {}) {
  const Pose rest(asset);
  const Json tops =
      node ? Json::array({node->in(asset.json["nodes"])}) : asset.json["scenes"][0]["nodes"];
  WorldBox found;
  for (const std::size_t top : tops) {
    for (const Triangle& face : triangles(asset, rest, top)) {
      found.min = min(found.min, min(face.a, min(face.b, face.c)));
      found.max = max(found.max, max(face.a, max(face.b, face.c)));
    }
  }
  return found;
}

inline void expect_box(const Asset& asset, const Vec3& min, const Vec3& max) {
  const WorldBox found = world_box(asset);
  EXPECT_THAT(found.min, is_at(min, 1e-4));
  EXPECT_THAT(found.max, is_at(max, 1e-4));
}

inline std::string stand(const std::string& keys = "") { return "- {mode: stand, " + keys + "}\n"; }

}  // namespace gltfaim::test
