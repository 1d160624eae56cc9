#include "scene/shapes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/error.hpp"
#include "gltf/skin.hpp"

namespace gltfaim {
namespace {

/// A subtree of no more nodes than this is quicker to walk than to search.
constexpr std::size_t small_subtree = 32;

constexpr auto leave_nothing_out = [](NodeId) { return false; };

std::string_view bytes_of(std::span<const Part> parts) {
  return {reinterpret_cast<const char*>(parts.data()), parts.size_bytes()};
}

/// Takes world space into the axes of a node; to a point, if the node has no extent.
Affine into_axes_of(NodeId node, RestPose& pose) {
  pose.freeze(node);
  return invert(pose.world(node)).value_or(Affine{Mat3(0)});
}

}  // namespace

void Shapes::spend(std::uint64_t parts, std::uint64_t vertices) {
  const auto refuse = [&](std::uint64_t most, const char* noun) {
    throw Error(
        scene_.document().name(),
        fmt::format("the geometry that the rules read comes to more than {} {}", most, noun),
        "name smaller parts of the scene, or give points and normals as vectors");
  };
  placed_meshes_ += parts;
  placed_vertices_ += vertices;
  if (placed_meshes_ > limits::placed_meshes) refuse(limits::placed_meshes, "nodes and instances");
  if (placed_vertices_ > limits::placed_vertices) refuse(limits::placed_vertices, "vertices");
}

std::vector<Affine> Shapes::joint_matrices(std::uint32_t skin, RestPose& pose) {
  std::vector<Affine> matrices;
  for (const auto& [joint, inverse_bind] : read_skin(skin, scene_.accessors())) {
    pose.freeze(joint);
    matrices.push_back(inverse_bind ? pose.world(joint) * *inverse_bind : pose.world(joint));
  }
  return matrices;
}

const Mesh& Shapes::mesh_of(NodeId node, RestPose& pose) {
  const Node& row = scene_[node];
  const Json weights = row.has_weights ? scene_.document().json_of(node)["weights"] : Json();
  // A skin ignores its node's transform, but viewers still take the winding from it.
  const bool is_mirrored = row.skin != none && handedness(pose.world(node).linear) < 0;
  const std::tuple key{row.mesh, row.skin, row.skin == none ? nullptr : &pose, weights.raw(),
                       is_mirrored};
  if (const auto known = meshes_.find(key); known != meshes_.end()) return known->second;

  const std::vector<Affine> joints =
      row.skin == none ? std::vector<Affine>() : joint_matrices(row.skin, pose);
  Mesh mesh = reader_.read({row.mesh, weights, joints, with_normals_, is_mirrored});
  scene_.warn_of_skipped_vertices(row.mesh, mesh.skipped_vertices);
  return meshes_[key] = std::move(mesh);
}

Part Shapes::own_part(NodeId node, RestPose& pose) {
  scene_.require_sound(node);
  return {&mesh_of(node, pose), scene_[node].skin == none ? Affine{} : into_axes_of(node, pose)};
}

std::vector<Part> Shapes::parts(NodeId top, RestPose& pose, LeaveOut leave_out) {
  return walk(top, pose, leave_out, [](NodeId, const Affine&, std::size_t) {});
}

std::vector<Part> Shapes::walk(NodeId top, RestPose& pose, LeaveOut leave_out, NoteNode note) {
  std::vector<Part> found;
  const auto add = [&](NodeId node, const Affine& placement) {
    note(node, placement, found.size());
    scene_.require_sound_contents(node);
    if (scene_[node].mesh == none) return;
    const Mesh* mesh = &mesh_of(node, pose);
    if (scene_[node].skin != none) {
      found.push_back({mesh, into_axes_of(top, pose)});  // A skin leaves it in world space.
    } else if (scene_[node].is_instanced) {
      const std::vector<Transform>& instances = pose.instances(node);
      spend(instances.size(), 0);
      for (const Transform& one : instances) found.push_back({mesh, placement * one.affine()});
    } else {
      found.push_back({mesh, placement});
    }
  };
  add(top, {});

  const Nodes below = scene_.hierarchy().subtree(top).subspan(1);
  if (below.empty()) return found;
  std::vector<std::pair<NodeId, Affine>> ancestry{{top, {}}};
  for (std::size_t i = 0; i < below.size(); ++i) {
    const NodeId node = below[i];
    spend(1, 0);
    if (scene_[node].is_hidden || leave_out(node)) {
      i += scene_.hierarchy().subtree(node).size() - 1;
      continue;
    }
    while (ancestry.back().first != scene_[node].parent) ancestry.pop_back();
    ancestry.emplace_back(node, ancestry.back().second * pose.local(node).affine());
    add(node, ancestry.back().second);
  }
  return found;
}

std::vector<NodeId> Shapes::mesh_nodes(NodeId top, LeaveOut leave_out) const {
  std::vector<NodeId> found;
  for (Nodes rest = scene_.hierarchy().subtree(top); !rest.empty();) {
    const NodeId node = rest[0];
    const bool is_left_out = node != top && (scene_[node].is_hidden || leave_out(node));
    if (!is_left_out && scene_[node].mesh != none) found.push_back(node);
    rest = rest.subspan(is_left_out ? scene_.hierarchy().subtree(node).size() : 1);
  }
  return found;
}

const VertexTree& Shapes::vertex_tree(NodeId node, RestPose& pose) {
  const Node& row = scene_[node];
  const Json weights = row.has_weights ? scene_.document().json_of(node)["weights"] : Json();
  const std::vector<Affine> joints(row.skin == none ? 0 : scene_.joints(row.skin).size());
  const std::tuple key{row.mesh, joints.size(), weights.raw()};
  if (const auto known = vertex_trees_.find(key); known != vertex_trees_.end())
    return known->second;

  SkinnedVertices vertices;
  if (joints.empty()) {
    vertices.positions = mesh_of(node, pose).positions;
  } else {
    std::ignore = reader_.read(
        {.mesh = row.mesh, .weights = weights, .joints = joints, .unposed = &vertices});
  }
  return vertex_trees_.try_emplace(key, std::move(vertices)).first->second;
}

const Geometry& Shapes::geometry(std::vector<Part> parts) {
  if (const auto known = by_parts_.find(bytes_of(parts)); known != by_parts_.end()) {
    return *known->second;
  }
  for (const Part& part : parts) {
    spend(0, part.mesh->positions.size());
  }
  const Geometry& made = geometries_.emplace_back(std::move(parts));
  by_parts_.emplace(bytes_of(made.parts()), &made);
  return made;
}

const Geometry& Shapes::geometry(NodeId top, RestPose& pose, LeaveOut leave_out) {
  return geometry(parts(top, pose, leave_out));
}

void Shapes::index_subtree(NodeId top, RestPose& pose) {
  struct Start {
    std::uint32_t rank;
    std::size_t first_part;
  };
  const Hierarchy& hierarchy = scene_.hierarchy();
  std::vector<Start> starts;
  std::vector<std::pair<NodeId, PartTree::Range>> ranges;
  std::vector<Part> all = walk(
      top, pose, leave_nothing_out,
      [&](NodeId node, const Affine& placement, std::size_t first_part) {
        starts.push_back({hierarchy.rank(node), first_part});
        // A node whose axes would magnify rounding gets a tree of its own when it is asked for.
        const std::optional<Affine> back = invert(placement);
        const bool is_precise = back && distortion(placement.linear) < 1e3 &&
                                largest_gain(back->linear) * largest_part(placement.origin) < 1e6;
        if (is_precise && hierarchy.subtree(node).size() > small_subtree)
          ranges.push_back({node, {.begin = first_part, .into_axes = *back}});
      });
  starts.push_back({none, all.size()});
  const PartTree& tree = trees_.emplace_back(
      std::move(all),
      [this](std::uint64_t parts, std::uint64_t vertices) { spend(parts, vertices); });
  for (auto& [node, range] : ranges) {
    const std::size_t end_rank = hierarchy.rank(node) + hierarchy.subtree(node).size();
    range.end = std::ranges::lower_bound(starts, end_rank, {}, &Start::rank)->first_part;
    range.tree = &tree;
    nested_.try_emplace(node, Nested{range});
  }
}

const Geometry& Shapes::whole_geometry(NodeId top, RestPose& pose) {
  // Most scenes are walked only a few times over, and their copies of a prop share one geometry.
  const std::size_t size = scene_.hierarchy().subtree(top).size();
  if (size > small_subtree && measured_.insert(top).second) measured_nodes_ += size;
  if (size <= small_subtree || measured_nodes_ <= 4 * std::uint64_t{scene_.size()})
    return geometry(top, pose, leave_nothing_out);
  if (!nested_.contains(top)) index_subtree(top, pose);
  Nested& nested = nested_.at(top);
  if (nested.geometry == nullptr) nested.geometry = &geometries_.emplace_back(nested.range);
  return *nested.geometry;
}

}  // namespace gltfaim
