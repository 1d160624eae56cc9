#include "scene/lods.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "gltf/instances.hpp"

namespace gltfaim {
namespace {

/// Each node with an edit has its alternates here. An alternate of several follows the first.
using Alternates = std::map<NodeId, std::vector<NodeId>>;

void for_each_edited_node(const Edits& edits, FunctionRef<void(NodeId)> visit) {
  for (const NodeEdit& edit : edits.nodes) visit(edit.node);
  for (const InstanceEdit& edit : edits.instances) visit(edit.node);
  for (const ClipEdit& clip : edits.clips) {
    for (const ChannelEdit& channel : clip.channels) visit(channel.node);
  }
}

Alternates find_alternates(const Scene& scene, const Edits& edits,
                           FunctionRef<bool(NodeId)> has_own_rule) {
  Alternates found;
  for_each_edited_node(edits, [&](NodeId node) {
    if (scene[node].has_lods) found.try_emplace(node);
  });
  if (found.empty()) return found;
  std::set<NodeId> taken;
  for_each_edited_node(edits, [&](NodeId node) { taken.insert(node); });
  for (auto& [node, alternates] : found) {
    for (const Json& id :
         scene.document().json_of(node)["extensions"]["MSFT_lod"]["ids"].elements()) {
      const NodeId other = id.index(scene.size(), "node");
      // A descendant is carried along already, and viewers ignore a skinned mesh's transform.
      if (scene.hierarchy().contains(node, other) || scene[other].skin != none) continue;
      if (has_own_rule(other) || !taken.insert(other).second) continue;
      scene.require_sound(other);
      alternates.push_back(other);
    }
  }
  return found;
}

/// This holds an alternate's placement against its node's, as the input has them.
class LodOffset {
 public:
  LodOffset(const Scene& scene, NodeId node, NodeId alternate) {
    const Placement& own = scene[node].local.placement;
    const Placement& other = scene[alternate].local.placement;
    if (other.rotation != own.rotation) turn_ = conjugate(own.rotation) * other.rotation;
    shift_ = conjugate(own.rotation) * (other.translation - own.translation);
  }

  [[nodiscard]] bool is_shifted() const { return shift_ != zero; }
  [[nodiscard]] Placement from(const Placement& node) const {
    return {node.translation + node.rotation * shift_, node.rotation * turn_};
  }

 private:
  Quat turn_ = identity;
  Vec3 shift_ = zero;
};

/// An alternate whose origin lies elsewhere keeps the offset that it has at `rest`.
ChannelEdit channel_for(NodeId alternate, ChannelEdit channel, const LodOffset& offset,
                        const Quat& rest) {
  channel.node = alternate;
  const std::size_t width = channel.property == Property::rotation ? 4 : 3;
  for (std::size_t i = 0; i < channel.values.size(); i += width) {
    const std::span<float> key = std::span(channel.values).subspan(i, width);
    const Vec4 value =
        width == 4
            ? xyzw(offset.from({zero, quat_from_xyzw({key[0], key[1], key[2], key[3]})}).rotation)
            : Vec4(offset.from({{key[0], key[1], key[2]}, rest}).translation, 0);
    const glm::vec4 stored(value);
    std::copy_n(&stored.x, width, key.begin());
  }
  return channel;
}

bool share_instances(const Scene& scene, NodeId node, NodeId alternate) {
  const auto agree_on = [&](std::string_view key) {
    return instance_attributes(scene.document(), node)[key].raw() ==
           instance_attributes(scene.document(), alternate)[key].raw();
  };
  return scene[alternate].is_instanced && agree_on("TRANSLATION") && agree_on("ROTATION");
}

}  // namespace

void turn_lods(const Scene& scene, Edits& edits, FunctionRef<bool(NodeId)> has_own_rule) {
  const Alternates alternates = find_alternates(scene, edits, has_own_rule);
  if (alternates.empty()) return;
  const auto follow = [&]<class Edit>(std::vector<Edit>& list, const auto& edit_for) {
    std::vector<Edit> added;
    for (const Edit& edit : list) {
      const auto found = alternates.find(edit.node);
      if (found == alternates.end()) continue;
      for (const NodeId alternate : found->second) {
        if (std::optional<Edit> one = edit_for(edit, alternate)) added.push_back(std::move(*one));
      }
    }
    std::ranges::move(added, std::back_inserter(list));
    std::ranges::stable_sort(list, {}, &Edit::node);
  };

  follow(edits.nodes, [&](const NodeEdit& edit, NodeId alternate) {
    const LodOffset offset(scene, edit.node, alternate);
    return NodeEdit{alternate, edit.turned, edit.moved || offset.is_shifted(),
                    offset.from(edit.placement)};
  });
  follow(edits.instances, [&](InstanceEdit edit, NodeId alternate) -> std::optional<InstanceEdit> {
    if (!share_instances(scene, edit.node, alternate)) return std::nullopt;
    edit.node = alternate;
    return edit;
  });
  for (ClipEdit& clip : edits.clips) {
    follow(clip.channels, [&](const ChannelEdit& channel, NodeId alternate) {
      const auto edit = std::ranges::lower_bound(edits.nodes, channel.node, {}, &NodeEdit::node);
      const bool is_edited = edit != edits.nodes.end() && edit->node == channel.node;
      const Placement& rest = is_edited ? edit->placement : scene[channel.node].local.placement;
      return channel_for(alternate, channel, {scene, channel.node, alternate}, rest.rotation);
    });
  }
}

}  // namespace gltfaim
