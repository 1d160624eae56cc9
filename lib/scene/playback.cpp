#include "scene/playback.hpp"

#include <algorithm>
#include <ranges>

namespace gltfaim {
namespace {

constexpr std::array all_properties{Property::translation, Property::rotation, Property::scale};

}  // namespace

void NodeTracks::append_to(std::vector<const Track*>& list) const {
  for (const auto& track : tracks) {
    if (track) list.push_back(track.get());
  }
}

void NodeTracks::set_keys(const ChannelEdit& edit) {
  const bool is_rotation = edit.property == Property::rotation;
  Track track{.times_s = {edit.times_s.begin(), edit.times_s.end()}, .property = edit.property};
  track.values.reserve(edit.times_s.size());
  for (std::span rest = edit.values; !rest.empty(); rest = rest.subspan(is_rotation ? 4 : 3)) {
    const Vec4 value(rest[0], rest[1], rest[2], is_rotation ? rest[3] : 0);
    track.values.push_back(is_rotation ? normalize(value) : value);
  }
  (*this)[edit.property] = std::make_shared<const Track>(std::move(track));
}

Transform NodeSampler::at(double time_s) {
  const auto& [translation, rotation, scale] = tracks_.tracks;
  Transform now = rest_;
  if (translation) now.placement.translation = translation->vector_at(time_s, cursors_[0]);
  if (rotation) now.placement.rotation = rotation->rotation_at(time_s, cursors_[1]);
  if (scale) now.scale = scale->vector_at(time_s, cursors_[2]);
  return now;
}

ClipTracks::ClipTracks(Scene& scene, const Clip* clip, RestPose& rest)
    : scene_(scene), clip_(clip), rest_(rest), may_move_(scene.size()) {
  if (clip == nullptr) return;
  for (const Channel& channel : clip->channels()) mark_moving(channel.node);
}

void ClipTracks::mark_moving(NodeId top) {
  const Nodes subtree = scene_.hierarchy().subtree(top);
  for (std::size_t i = 0; i < subtree.size();) {
    const NodeId node = subtree[i];
    i += may_move_[node] ? scene_.hierarchy().subtree(node).size() : 1;
    may_move_[node] = true;
  }
}

const NodeTracks& ClipTracks::input_tracks(NodeId node) {
  if (const auto known = input_.find(node); known != input_.end()) return known->second;
  NodeTracks found;
  for (const Property property : all_properties) {
    const Channel* channel = clip_ == nullptr ? nullptr : clip_->find(node, property);
    if (channel == nullptr) continue;
    std::shared_ptr<const Track>& track = by_sampler_[{clip_->sampler_of(channel->json), property}];
    if (!track)
      track = std::make_shared<const Track>(clip_->read_track(*channel, scene_.accessors()));
    found[property] = track;
  }
  return input_[node] = std::move(found);
}

NodeTracks ClipTracks::tracks(NodeId node) {
  const auto baked = baked_.find(node);
  if (baked == baked_.end()) return input_tracks(node);
  auto& [tracks, unread] = baked->second;
  for (const ChannelEdit* edit : std::exchange(unread, {})) tracks.set_keys(*edit);
  return tracks;
}

ClipTracks::Mount ClipTracks::mount_of(NodeId node) {
  std::vector<NodeId> carried;
  while (may_move(node) && !mounts_.contains(node)) {
    if (tracks(node).empty()) {
      carried.push_back(std::exchange(node, scene_[node].parent));
    } else {
      mounts_[node] = {node};
    }
  }
  Mount mount = may_move(node) ? mounts_[node] : Mount{none, rest_.world(node)};
  for (const NodeId below : std::views::reverse(carried)) {
    mount.offset = mount.offset * rest_.local(below).affine();
    if (mount.carrier != none) mounts_[below] = mount;
  }
  return mount;
}

void ClipTracks::note_tracks(NodeId node, bool has_any) {
  if (has_any) mark_moving(node);
  const auto known = mounts_.find(node);
  if (known != mounts_.end() && (known->second.carrier == node) != has_any) mounts_.clear();
}

void ClipTracks::set_tracks(NodeId node, NodeTracks tracks) {
  note_tracks(node, !tracks.empty());
  baked_[node] = {std::move(tracks)};
}

void ClipTracks::set_keys(const ChannelEdit& edit) {
  if (!baked_.contains(edit.node)) set_tracks(edit.node, input_tracks(edit.node));
  note_tracks(edit.node, true);
  baked_[edit.node].unread.push_back(&edit);
}

void ClipTracks::pose_at(double time_s, RestPose& pose) {
  for (NodeId node = 0; node < scene_.size(); ++node) {
    if (may_move(node))
      pose.set_local(node, NodeSampler(tracks(node), rest_.local(node)).at(time_s));
  }
}

const Affine* AnimatedPose::frame_of(NodeId node) {
  if (clip_.may_move(node)) return &frames_.at(node).value;
  clip_.rest_.freeze(node);
  return &(still_[node] = clip_.rest_.world(node));
}

void AnimatedPose::watch_frame(NodeId node) {
  const auto base_of = [&](NodeId link) {
    const NodeId carrier = clip_.carrier_of(link);
    return carrier == link ? clip_.scene_[link].parent : carrier;
  };
  std::vector<NodeId> chain;
  for (; clip_.may_move(node) && !frames_.contains(node); node = base_of(node)) {
    chain.push_back(node);
  }
  if (!clip_.may_move(node)) clip_.rest_.freeze(node);
  for (const NodeId link : std::views::reverse(chain)) {
    const auto [carrier, offset] = clip_.mount_of(link);
    const NodeId base = base_of(link);
    Frame frame{base == none ? nullptr : frame_of(base), offset};
    if (carrier == link) frame.local = NodeSampler(clip_.tracks(link), clip_.rest_.local(link));
    parents_first_.push_back(&frames_.emplace(link, std::move(frame)).first->second);
  }
}

void AnimatedPose::watch_origin(NodeId node) {
  watch_frame(clip_.scene_[node].parent);
  if (!clip_.may_move(node)) return;
  const NodeTracks translation{{clip_.tracks(node)[Property::translation]}};
  origins_.emplace(node, Watched<Vec3>{{translation, clip_.rest_.local(node)},
                                       frame_of(clip_.scene_[node].parent)});
}

void AnimatedPose::watch_local(NodeId node) {
  locals_.emplace(node, Watched<Transform>{{clip_.tracks(node), clip_.rest_.local(node)}, nullptr});
}

void AnimatedPose::watch_input(NodeId node) {
  clip_.scene_.require_sound(node);
  inputs_.emplace(
      node, Watched<Transform>{{clip_.input_tracks(node), clip_.scene_[node].local}, nullptr});
}

void AnimatedPose::add_breakpoints(std::vector<double> times_s) {
  for (double& time_s : times_s) time_s = static_cast<float>(time_s);
  times_s.erase(std::unique(times_s.begin(), times_s.end()), times_s.end());
  if (times_s.empty()) return;
  Track& track = breakpoints_.emplace_back();
  track.values.resize(times_s.size(), Vec4(0));
  track.times_s = std::move(times_s);
}

std::vector<const Track*> AnimatedPose::tracks() const {
  std::vector<const Track*> all;
  for (const Track& track : breakpoints_) all.push_back(&track);
  const auto add = [&](const auto& watched_nodes) {
    for (const auto& [node, watched] : watched_nodes) {
      watched.sampler.tracks().append_to(all);
    }
  };
  for (const auto& [node, frame] : frames_) {
    if (const auto* sampler = std::get_if<NodeSampler>(&frame.local))
      sampler->tracks().append_to(all);
  }
  add(origins_);
  add(locals_);
  add(inputs_);
  return all;
}

void AnimatedPose::seek(double time_s) {
  for (Frame* frame : parents_first_) {
    auto* sampler = std::get_if<NodeSampler>(&frame->local);
    const Affine local =
        sampler != nullptr ? sampler->at(time_s).affine() : std::get<Affine>(frame->local);
    frame->value = frame->base != nullptr ? *frame->base * local : local;
  }
  for (auto& [node, origin] : origins_) {
    origin.value = origin.parent->point(origin.sampler.at(time_s).placement.translation);
  }
  for (auto& [node, local] : locals_) local.value = local.sampler.at(time_s);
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

Transform AnimatedPose::local(NodeId node) const { return locals_.at(node).value; }

Transform AnimatedPose::input_local(NodeId node) const { return inputs_.at(node).value; }

}  // namespace gltfaim
