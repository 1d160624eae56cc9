#include "scene/scene.hpp"

#include <fmt/format.h>

#include "scene/skeleton.hpp"

namespace gltfaim {

Scene::Scene(const Blob& file, std::string name, Resources resources, Log& log)
    : document_(file, std::move(name), log),
      resources_(std::move(resources)),
      hierarchy_(document_),
      accessors_(document_, resources_) {}

Scene::~Scene() = default;

void Scene::gather_model() {
  model_root_ = add_model_root(document_, [&](NodeId node) {
    return hierarchy_.subtree(node).size() == 1 && !is(node, Kind::joint);
  });
  hierarchy_ = Hierarchy(document_);
  is_joint_.clear();
}

std::span<const Clip> Scene::clips() {
  if (!clips_) {
    std::vector<Clip> all;
    while (all.size() < document_.list("animations").size())
      all.emplace_back(document_, all.size());
    clips_ = std::move(all);
  }
  return *clips_;
}

Nodes Scene::joints(std::uint32_t skin) {
  if (const auto known = joints_.find(skin); known != joints_.end()) return known->second;
  std::vector<NodeId> nodes;
  const auto read = [&](const Json& json) {
    for (const Json& joint : json["joints"].elements())
      nodes.push_back(joint.index(size(), "node"));
  };
  if (document_.list("skins")[skin].try_read(read)) nodes.clear();
  return joints_[skin] = std::move(nodes);
}

Skeletons& Scene::skeletons() {
  if (!skeletons_) skeletons_ = std::make_unique<Skeletons>(*this);
  return *skeletons_;
}

const Vrm* Scene::vrm() {
  if (!vrm_) vrm_ = read_vrm(document_);
  return vrm_->has_value() ? &vrm_->value() : nullptr;
}

bool Scene::is(NodeId node, Kind kind) {
  const Node& row = (*this)[node];
  switch (kind) {
    case Kind::camera:
      return row.camera != none;
    case Kind::light:
      return row.has_light();
    case Kind::mesh:
      return row.mesh != none;
    case Kind::point:
    case Kind::spot:
    case Kind::directional:
      return row.light != none && document_.lights()[row.light].find("type").spells(
                                      kind_names.at(static_cast<std::size_t>(kind)));
    case Kind::empty:
      return row.mesh == none && !row.has_camera_or_light() && !is(node, Kind::joint);
    case Kind::joint:
      break;
  }
  if (is_joint_.empty()) {
    is_joint_.resize(size());
    for (std::uint32_t skin = 0; skin < document_.list("skins").size(); ++skin) {
      for (const NodeId joint : joints(skin)) is_joint_[joint] = true;
    }
  }
  return is_joint_[node];
}

Kind Scene::kind_of(NodeId node) {
  int kind = 0;
  while (!is(node, static_cast<Kind>(kind))) ++kind;
  return static_cast<Kind>(kind);
}

void Scene::require_sound_contents(NodeId node) const {
  require_sound(node);
  if ((*this)[node].shares_child) require_sound(document_.shared_child_of(node));
}

void Scene::warn_of_skipped_vertices(std::uint32_t mesh, std::size_t count) {
  if (count == 0 || guard_log_ == nullptr || !warned_meshes_.insert(mesh).second) return;
  guard_log_->warning("meshes with skipped faces", [&] {
    return Diagnostic{
        .where = document_.list("meshes")[mesh].where(),
        .message = count == 1
                       ? "a vertex is NaN or infinite, so its faces are skipped"
                       : fmt::format("{} vertices are NaN or infinite, so their faces are skipped",
                                     count)};
  });
}

NodeId Scene::wrapped_by(NodeId node) const {
  if (node == model_root_.node) return none;
  const Nodes below = hierarchy_.subtree(node).subspan(1);
  if (below.empty() || (*this)[node].mesh != none || (*this)[node].faces_minus_z()) return none;
  const bool is_only_child = hierarchy_.subtree(below[0]).size() == below.size();
  return is_only_child && (*this)[below[0]].faces_minus_z() ? below[0] : none;
}

std::string Scene::label(NodeId node) const {
  const std::string_view name = (*this)[node].name;
  return name.empty() ? fmt::format("node {}", node) : fmt::format("'{}'", name);
}

std::string Scene::path_label(NodeId node) const {
  constexpr int most_steps = 8;
  std::string path((*this)[node].name);
  NodeId above = (*this)[node].parent;
  for (int step = 0; above != none && step < most_steps; ++step, above = (*this)[above].parent) {
    path = fmt::format("{}/{}", (*this)[above].name, path);
  }
  return fmt::format("{}{} (node {})", above == none ? "" : ".../", path, node);
}

}  // namespace gltfaim
