#include "preview/draw_list.hpp"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace gltfaim::picture {
namespace {

using NodeSet = std::vector<bool>;

/// Returns the sources and the camera, with their ancestors.
NodeSet subjects_and_ancestors(const Scene& scene, const Preview& preview,
                               std::span<const AimGuide> guides) {
  NodeSet nodes(scene.size());
  const auto add = [&](NodeId node) {
    for (; node != none && !nodes[node]; node = scene[node].parent) nodes[node] = true;
  };
  add(preview.camera);
  for (const AimGuide& guide : guides) add(guide.node);
  for (const NodeId node : preview.changed) add(node);
  return nodes;
}

/// Returns the roots of the default scene, unless only another one has a node of `wanted`.
std::vector<NodeId> roots_of_best_scene(const Document& document, const NodeSet& wanted) {
  const std::span<const Json> scenes = document.list("scenes");
  if (scenes.empty()) return {};
  const auto roots_of = [&](const Json& scene) {
    std::vector<NodeId> roots;
    for (const Json& root : scene["nodes"].elements()) {
      roots.push_back(root.index(wanted.size(), "node"));
    }
    return roots;
  };
  const auto is_wanted = [&](const Json& scene) {
    return std::ranges::any_of(roots_of(scene), [&](NodeId root) { return wanted[root]; });
  };
  const std::uint64_t index = document["scene"].natural_or(0);
  const Json& usual = scenes[index < scenes.size() ? static_cast<std::size_t>(index) : 0];
  const auto other = std::ranges::find_if(scenes, is_wanted);
  return roots_of(is_wanted(usual) || other == scenes.end() ? usual : *other);
}

NodeSet with_descendants(const Scene& scene, NodeSet nodes) {
  for (const NodeId node : scene.hierarchy().order()) {
    if (scene[node].parent != none && nodes[scene[node].parent]) nodes[node] = true;
  }
  return nodes;
}

NodeSet shown_nodes(const Scene& scene, const Preview& preview, std::span<const AimGuide> guides) {
  NodeSet shown = subjects_and_ancestors(scene, preview, guides);
  const std::vector<NodeId> roots = roots_of_best_scene(scene.document(), shown);
  if (roots.empty()) shown.assign(scene.size(), true);
  for (const NodeId root : roots) shown[root] = true;
  shown = with_descendants(scene, std::move(shown));
  NodeSet hidden(scene.size());
  for (NodeId node = 0; node < scene.size(); ++node) hidden[node] = scene[node].is_hidden;
  hidden = with_descendants(scene, std::move(hidden));
  for (NodeId node = 0; node < scene.size(); ++node) shown[node] = shown[node] && !hidden[node];
  return shown;
}

Kind marker_kind(Scene& scene, NodeId node) {
  try {
    return scene[node].has_camera_or_light() ? scene.kind_of(node) : Kind::empty;
  } catch (const Error&) {
    return Kind::light;  // Its type cannot be read.
  }
}

/// Lists what the shown nodes of a scene come to in a pose.
class DrawListBuilder {
 public:
  DrawListBuilder(Scene& scene, Shapes& shapes, const Preview& preview,
                  std::span<const AimGuide> guides)
      : scene_(scene),
        shapes_(shapes),
        guides_(guides),
        shown_(shown_nodes(scene, preview, guides)),
        turned_(scene.size()) {
    for (const NodeId node : preview.changed) turned_[node] = true;
    turned_ = with_descendants(scene, std::move(turned_));
  }

  [[nodiscard]] DrawList build(RestPose& pose) {
    DrawList list;
    for (const NodeId node : scene_.hierarchy().order()) {
      if (!shown_[node]) continue;
      pose.freeze(node);
      if (scene_[node].mesh != none) add_items(node, pose, list.items);
    }
    for (const NodeId node : scene_.hierarchy().order()) {
      if (shown_[node] && (scene_[node].has_camera_or_light() || list.items.empty())) {
        list.markers.push_back({node, marker_kind(scene_, node), pose.world(node), turned_[node]});
      }
    }
    const std::vector<Contents> contents = contents_of_nodes(list);
    list.lines.reserve(guides_.size());
    for (const AimGuide& guide : guides_) {
      list.lines.push_back(line_of(guide, pose, contents[guide.node]));
    }
    return list;
  }

 private:
  /// Sums up what a node holds, with its descendants.
  struct Contents {
    Box meshes;
    bool has_optics = false;
  };

  void add_items(NodeId node, RestPose& pose, std::vector<DrawItem>& items) {
    const Mesh* mesh = shapes_.own_part(node, pose).mesh;
    if (mesh->box.empty()) return;
    if (scene_[node].skin != none) {
      items.push_back({{mesh}, node});  // A skin leaves it in world space.
    } else if (!scene_[node].is_instanced) {
      items.push_back({{mesh, pose.world(node)}, node, turned_[node]});
    } else {
      for (const Transform& instance : pose.instances(node)) {
        items.push_back({{mesh, pose.world(node) * instance.affine()}, node});
      }
    }
    if (items.size() > limits::placed_meshes) {
      throw Error(scene_.document().name(),
                  fmt::format("cannot draw more than {} meshes", limits::placed_meshes));
    }
  }

  [[nodiscard]] std::vector<Contents> contents_of_nodes(const DrawList& list) const {
    std::vector<Contents> contents(scene_.size());
    for (const DrawItem& item : list.items) contents[item.node].meshes.include(item.box());
    for (const NodeId node : std::views::reverse(scene_.hierarchy().order())) {
      Contents& own = contents[node];
      own.has_optics |= scene_[node].has_camera_or_light();
      if (const NodeId parent = scene_[node].parent; parent != none) {
        contents[parent].meshes.include(own.meshes);
        contents[parent].has_optics |= own.has_optics;
      }
    }
    return contents;
  }

  [[nodiscard]] Line line_of(const AimGuide& guide, RestPose& pose, Contents contents) {
    Affine world = pose.world(guide.node);
    if (guide.instance != none) {
      world = world * pose.instances(guide.node)[guide.instance].affine();
      if (scene_[guide.node].mesh != none) {
        contents = {world.around(shapes_.own_part(guide.node, pose).mesh->box)};
      }
    }
    const Ray ray = guide.ray(world);
    const Vec3 wanted =
        guide.direction_world ? *guide.direction_world : *guide.target_world - ray.origin;
    std::optional<Vec3> hinge;
    if (guide.hinge_local) hinge = normalize(world.linear * *guide.hinge_local);
    return {.node = guide.node,
            .ray = ray,
            .wanted = std::isnormal(length(wanted)) ? normalize(wanted) : ray.direction,
            .target = guide.target_world,
            .hinge = hinge,
            .ends_at_target = !guide.direction_world,
            .is_optical = contents.has_optics,
            .body = contents.meshes};
  }

  Scene& scene_;
  Shapes& shapes_;
  std::span<const AimGuide> guides_;
  NodeSet shown_;
  NodeSet turned_;
};

/// Only comparing the two poses tells which instances, and which parts of a skin, have turned.
void mark_differences(DrawItem& before, DrawItem& after) {
  if (before.mesh != after.mesh) {
    before.other_pose = after.mesh;
    after.other_pose = before.mesh;
  } else if (before.placement.linear != after.placement.linear ||
             before.placement.origin != after.placement.origin) {
    before.is_turned = after.is_turned = true;
  }
}

/// A barrel on a turret does reach its target, so both sides judge it by the whole angle.
void drop_harmless_hinge(Line& before, Line& after) {
  Line free = after;
  free.hinge.reset();
  if (free.meets()) before.hinge = after.hinge = std::nullopt;
}

}  // namespace

bool DrawItem::has_turned(std::uint32_t face) const {
  if (other_pose == nullptr) return is_turned;
  const double visible_move = 1e-3 * largest_part(mesh->box.size());
  return std::ranges::all_of(mesh->faces[face], [&](std::uint32_t vertex) {
    return distance(mesh->positions[vertex], other_pose->positions[vertex]) > visible_move;
  });
}

std::vector<DrawList> build_draw_lists(Scene& scene, Shapes& shapes, const Preview& preview,
                                       PreviewPoses& poses) {
  DrawListBuilder builder(scene, shapes, preview, poses.guides);
  std::vector<DrawList> lists;
  lists.push_back(builder.build(poses.before));
  if (!preview.has_after) return lists;
  lists.push_back(builder.build(poses.after));
  for (std::size_t i = 0; i < lists[0].items.size(); ++i) {
    mark_differences(lists[0].items[i], lists[1].items[i]);
  }
  for (std::size_t i = 0; i < lists[0].lines.size(); ++i) {
    drop_harmless_hinge(lists[0].lines[i], lists[1].lines[i]);
  }
  return lists;
}

}  // namespace gltfaim::picture
