#include "support/rig.hpp"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "support/pose.hpp"
#include "support/random.hpp"

namespace gltfaim::test {

void add_skin(Asset& asset, const std::vector<std::size_t>& joints,
              const std::vector<SkinVertex>& vertices, const Quat& bind_space) {
  const Pose rest(asset);
  std::vector<double> matrices;
  for (const std::size_t joint : joints) {
    const Mat4 inverse_bind = inverse(glm::mat4_cast(bind_space) * rest.world(joint));
    matrices.insert(matrices.end(), value_ptr(inverse_bind), value_ptr(inverse_bind) + 16);
  }
  const std::size_t accessor = asset.add_accessor(matrices, "MAT4");
  asset.json["skins"].push_back({{"joints", joints}, {"inverseBindMatrices", accessor}});
  if (vertices.empty()) return;

  Mesh mesh;
  std::vector<double> slots;
  std::vector<double> weights;
  for (const auto& [joint, at] : vertices) {
    const auto slot = static_cast<double>(std::ranges::find(joints, joint) - joints.begin());
    for (const Vec3& corner : {x_axis, y_axis, -x_axis}) {
      mesh.positions.push_back(bind_space * (at + 0.01 * corner));
      slots.insert(slots.end(), {slot, 0, 0, 0});
      weights.insert(weights.end(), {1, 0, 0, 0});
    }
  }
  const std::size_t node = asset.add({.name = "Skin", .mesh = mesh});
  asset.node(node)["skin"] = asset.json["skins"].size() - 1;
  const Json influences = {{"JOINTS_0", asset.add_accessor(slots, "VEC4", {Component::u16})},
                           {"WEIGHTS_0", asset.add_accessor(weights, "VEC4")}};
  asset.json["meshes"].back()["primitives"][0]["attributes"].update(influences);
}

Asset humanoid(const Humanoid& options) {
  Asset asset{{.name = "Body"}};
  Random random(options.seed.value_or(0));
  std::vector<std::size_t> joints;
  std::vector<SkinVertex> vertices;
  const auto add = [&](const std::string& name, const std::string& parent, const Vec3& at) {
    const Trs above = Trs::of(Pose(asset).world(parent));
    const Quat axes = options.seed ? random.rotation() : no_turn;
    joints.push_back(asset.add({.name = name,
                                .parent = parent,
                                .at = conjugate(above.rotation) * (at - above.translation),
                                .rotation = conjugate(above.rotation) * axes}));
    vertices.push_back({joints.back(), name.ends_with("Foot") ? at + 0.05 * z_axis : at});
  };
  add("Hips", "Body", {0, 1, 0});
  add("Spine", "Hips", {0, 1.1, 0});
  add("Chest", "Spine", {0, 1.3, 0});
  add("Neck", "Chest", {0, 1.5, 0});
  add("Head", "Neck", {0, 1.6, 0});
  for (const double x : {1.0, -1.0}) {
    const std::string side = (x > 0) != options.swaps_sides ? "Left" : "Right";
    add(side + "UpperArm", "Chest", {0.2 * x, 1.4, 0});
    add(side + "LowerArm", side + "UpperArm", {0.52 * x, 1.4, 0});
    add(side + "Hand", side + "LowerArm", {0.8 * x, 1.4, 0});
    add(side + "UpperLeg", "Hips", {0.1 * x, 0.9, 0});
    add(side + "LowerLeg", side + "UpperLeg", {0.1 * x, 0.48, 0});
    add(side + "Foot", side + "LowerLeg", {0.1 * x, 0.1, 0});
    if (options.has_toes) add(side + "Toes", side + "Foot", {0.1 * x, 0, 0.15});
  }
  add_skin(asset, joints, vertices, options.bind_space);
  return asset;
}

}  // namespace gltfaim::test
