#include "scene/playback.hpp"

#include <algorithm>
#include <ranges>

namespace gltfaim {
namespace {

constexpr std::array all_properties{Property::translation, Property::rotation, Property::scale};

}  // namespace

std::vector<const Track*> NodeTracks::present() const {
  std::vector<const Track*> found;
  for (const auto& track : tracks) {
    if (track) found.push_back(track.get());
  }
  return found;
}

Transform NodeSampler::at(double time_s) {
  const auto& [translation, rotation, scale] = tracks_.tracks;
  Transform now = rest_;
  if (translation) now.placement.translation = translation->vector_at(time_s, cursors_[0]);
  if (rotation) now.placement.rotation = rotation->rotation_at(time_s, cursors_[1]);
  if (scale) now.scale = scale->vector_at(time_s, cursors_[2]);
  return now;
}

ClipTracks::ClipTracks(Scene& scene, const Clip* clip, RestPose& rest, Nodes to_bake)
    : scene_(scene), clip_(clip), rest_(rest), may_move_(scene.size()) {
  const auto mark = [&](NodeId top) {
    const Nodes subtree = scene.hierarchy().subtree(top);
    for (std::size_t i = 0; i < subtree.size();) {
      const NodeId node = subtree[i];
      i += may_move_[node] ? scene.hierarchy().subtree(node).size() : 1;
      may_move_[node] = true;
    }
  };
  for (const NodeId node : to_bake) mark(node);
  if (clip == nullptr) return;
  for (const Channel& channel : clip->channels()) mark(channel.node);
}

const NodeTracks& ClipTracks::input_tracks(NodeId node) {
  if (const auto known = input_.find(node); known != input_.end()) return known->second;
  NodeTracks found;
  for (const Property property : all_properties) {
    const Channel* channel = clip_ == nullptr ? nullptr : clip_->find(node, property);
    if (channel == nullptr) continue;
    found[property] =
        std::make_shared<const Track>(clip_->read_track(*channel, scene_.accessors()));
  }
  return input_[node] = std::move(found);
}

NodeTracks ClipTracks::tracks(NodeId node) {
  const auto baked = baked_.find(node);
  return baked == baked_.end() ? input_tracks(node) : baked->second;
}

void ClipTracks::pose_at(double time_s, RestPose& pose) {
  for (NodeId node = 0; node < scene_.size(); ++node) {
    if (may_move(node))
      pose.set_local(node, NodeSampler(tracks(node), rest_.local(node)).at(time_s));
  }
}

const Affine* AnimatedPose::parent_frame(NodeId node) {
  const NodeId parent = clip_.scene_[node].parent;
  if (clip_.may_move(parent)) return &frames_.at(parent).value;
  clip_.rest_.freeze(parent);
  return &(still_[parent] = clip_.rest_.world(parent));
}

void AnimatedPose::watch_frame(NodeId node) {
  std::vector<NodeId> chain;
  for (; clip_.may_move(node) && !frames_.contains(node); node = clip_.scene_[node].parent) {
    chain.push_back(node);
  }
  if (!clip_.may_move(node)) clip_.rest_.freeze(node);
  for (const NodeId link : std::views::reverse(chain)) {
    Watched<Affine> watched{{clip_.tracks(link), clip_.rest_.local(link)}, parent_frame(link)};
    parents_first_.push_back(&frames_.emplace(link, std::move(watched)).first->second);
  }
}

void AnimatedPose::watch_origin(NodeId node) {
  watch_frame(clip_.scene_[node].parent);
  if (!clip_.may_move(node)) return;
  const NodeTracks translation{{clip_.tracks(node)[Property::translation]}};
  origins_.emplace(node, Watched<Vec3>{{translation, clip_.rest_.local(node)}, parent_frame(node)});
}

void AnimatedPose::watch_input(NodeId node) {
  clip_.scene_.require_sound(node);
  inputs_.emplace(
      node, Watched<Transform>{{clip_.input_tracks(node), clip_.scene_[node].local}, nullptr});
}

std::vector<const Track*> AnimatedPose::tracks() const {
  std::vector<const Track*> all;
  const auto add = [&](const auto& watched_nodes) {
    for (const auto& [node, watched] : watched_nodes) {
      std::ranges::copy(watched.sampler.tracks().present(), std::back_inserter(all));
    }
  };
  add(frames_);
  add(origins_);
  add(inputs_);
  return all;
}

void AnimatedPose::seek(double time_s) {
  for (Watched<Affine>* frame : parents_first_) {
    frame->value = *frame->parent * frame->sampler.at(time_s).affine();
  }
  for (auto& [node, origin] : origins_) {
    origin.value = origin.parent->point(origin.sampler.at(time_s).placement.translation);
  }
  for (auto& [node, input] : inputs_) input.value = input.sampler.at(time_s);
}

Affine AnimatedPose::world(NodeId node) const {
  return clip_.may_move(node) ? frames_.at(node).value : clip_.rest_.world(node);
}

Vec3 AnimatedPose::origin(NodeId node) const {
  if (!clip_.may_move(node)) return clip_.rest_.origin(node);
  const auto watched = origins_.find(node);
  return watched == origins_.end() ? frames_.at(node).value.origin : watched->second.value;
}

Transform AnimatedPose::input_local(NodeId node) const { return inputs_.at(node).value; }

}  // namespace gltfaim
