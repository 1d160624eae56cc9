#include "constraint/stack_pose.hpp"

#include <algorithm>

namespace gltfaim {

StackPose::StackPose(std::vector<Write> limb, const Scene& scene, ClipTracks& clip,
                     const TimeSpan& time_span)
    : span(time_span),
      limb_(std::move(limb)),
      scene_(scene),
      scene_pose_(clip),
      locals_(limb_.size()) {
  const NodeId parent = scene[limb_[0].node].parent;
  scene_pose_.watch_frame(parent);
  parent_world_ = scene_pose_.frame_of(parent);
  for (NodeId node = clip.carrier_of(parent); node != none;
       node = clip.carrier_of(scene[node].parent)) {
    ancestors_.push_back({node, clip.tracks(node)});
  }
}

std::vector<NodeSampler> StackPose::start_from(std::vector<NodeSampler> motions) {
  return std::exchange(start_, std::move(motions));
}

bool StackPose::is_still() const {
  return ancestors_.empty() &&
         std::ranges::all_of(start_, [](const NodeSampler& node) { return node.tracks().empty(); });
}

NodeId StackPose::vehicle() const {
  const auto found = std::ranges::find_if(ancestors_, [](const Ancestor& ancestor) {
    const std::shared_ptr<const Track>& path = ancestor.tracks[Property::translation];
    return path && !path->is_constant();
  });
  return found == ancestors_.end() ? none : found->node;
}

std::vector<const Track*> StackPose::own_tracks() const {
  std::vector<const Track*> all;
  for (const Ancestor& ancestor : ancestors_) ancestor.tracks.append_to(all);
  for (const NodeSampler& node : start_) node.tracks().append_to(all);
  return all;
}

std::vector<const Track*> StackPose::tracks() const {
  std::vector<const Track*> all = scene_pose_.tracks();
  for (const NodeSampler& node : start_) node.tracks().append_to(all);
  return all;
}

void StackPose::seek(double time_s) {
  scene_pose_.seek(time_s);
  for (std::size_t place = 0; place < start_.size(); ++place) {
    locals_[place] = start_[place].at(time_s);
  }
}

Affine StackPose::limb_parent_world(std::size_t place) const {
  return limb_world(scene_, limb_, *parent_world_, locals_,
                    place_in(limb_, scene_[limb_[place].node].parent));
}

std::vector<double> StackPose::breakpoints(std::span<const Track* const> tracks,
                                           double end_s) const {
  std::vector<double> times_s{span.start_s};
  std::vector<double> merged;
  for (const Track* track : tracks) {
    merged.clear();
    std::set_union(times_s.begin(), times_s.end(),
                   std::ranges::upper_bound(track->times_s, span.start_s), track->times_s.end(),
                   std::back_inserter(merged));
    times_s.swap(merged);
  }
  times_s.erase(std::ranges::lower_bound(times_s, end_s), times_s.end());
  times_s.push_back(end_s);
  return times_s;
}

}  // namespace gltfaim
