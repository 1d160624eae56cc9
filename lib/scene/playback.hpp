#pragma once

#include <array>
#include <atomic>
#include <list>
#include <map>
#include <memory>
#include <unordered_map>
#include <variant>
#include <vector>

#include "gltf/edits.hpp"
#include "scene/pose.hpp"

namespace gltfaim {

/// A node's tracks in one clip, by `Property`. One that is null stays at rest.
struct NodeTracks {
  std::array<std::shared_ptr<const Track>, 3> tracks{};

  [[nodiscard]] const std::shared_ptr<const Track>& operator[](Property property) const {
    return tracks.at(static_cast<std::size_t>(property));
  }
  [[nodiscard]] std::shared_ptr<const Track>& operator[](Property property) {
    return tracks.at(static_cast<std::size_t>(property));
  }
  [[nodiscard]] bool empty() const { return !tracks[0] && !tracks[1] && !tracks[2]; }
  /// Appends those that are not null.
  void append_to(std::vector<const Track*>& list) const;
  /// Plays the keys of `edit` from now on, exactly as a viewer will read them.
  void set_keys(const ChannelEdit& edit);
};

/// Plays one node's tracks. Moving forward in time is cheapest.
class NodeSampler {
 public:
  NodeSampler(NodeTracks tracks, const Transform& rest) : tracks_(std::move(tracks)), rest_(rest) {}

  [[nodiscard]] Transform at(double time_s);
  [[nodiscard]] const NodeTracks& tracks() const { return tracks_; }
  [[nodiscard]] const Transform& rest() const { return rest_; }

 private:
  NodeTracks tracks_;
  Transform rest_;
  std::array<std::size_t, 3> cursors_{};
};

/// One clip over a rest pose, with the channels that have been baked so far. It is not thread-safe.
class ClipTracks {
 public:
  /// `clip` is null for one that is new. Offsets between nodes are cached, so `rest` must be final.
  ClipTracks(Scene& scene, const Clip* clip, RestPose& rest);

  /// Returns them as the file has them. Keys are read on first use.
  [[nodiscard]] const NodeTracks& input_tracks(NodeId node);
  [[nodiscard]] NodeTracks tracks(NodeId node);
  void set_tracks(NodeId node, NodeTracks tracks);
  /// Puts keys in place of one track. `edit` has to last until that track is first used.
  void set_keys(const ChannelEdit& edit);

  /// Says whether the node or an ancestor may move in this clip.
  [[nodiscard]] bool may_move(NodeId node) const { return node != none && may_move_[node]; }

  /// Returns the nearest node at or above this one that has a track. Nodes with the same carrier
  /// move as one rigid thing, and those with `none` stand still.
  [[nodiscard]] NodeId carrier_of(NodeId node) {
    return may_move(node) ? mount_of(node).carrier : none;
  }

  /// No two objects of this class share this number, so caches can tell them apart.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }

  /// Plays every track into `pose`, in which no node may be frozen yet.
  void pose_at(double time_s, RestPose& pose);

 private:
  friend class AnimatedPose;

  struct Baked {
    NodeTracks tracks;
    std::vector<const ChannelEdit*> unread{};
  };

  struct Mount {
    NodeId carrier = none;
    Affine offset{};  // It leads from a node's axes to its carrier's, or else to the world.
  };

  void mark_moving(NodeId top);
  [[nodiscard]] Mount mount_of(NodeId node);
  void note_tracks(NodeId node, bool has_any);

  static inline std::atomic<std::uint64_t> last_serial = 0;
  std::uint64_t serial_ = ++last_serial;
  Scene& scene_;
  const Clip* clip_;
  RestPose& rest_;
  std::vector<bool> may_move_;
  std::map<NodeId, NodeTracks> input_;
  std::map<std::pair<std::size_t, Property>, std::shared_ptr<const Track>> by_sampler_;
  std::map<NodeId, Baked> baked_;
  std::unordered_map<NodeId, Mount> mounts_;  // It holds only those that have a carrier.
};

/// The pose of just some nodes of a clip, at any time. Say which with the `watch` members.
/// After that it only reads the clip and the rest pose, and one thread may `seek`.
class AnimatedPose final : public Pose {
 public:
  explicit AnimatedPose(ClipTracks& clip) : clip_(clip) {}

  /// This does not make the node's ancestors readable.
  void watch_frame(NodeId node);
  /// Returns where each `seek` leaves the frame of a node that is watched.
  [[nodiscard]] const Affine* frame_of(NodeId node);
  void watch_origin(NodeId node);
  void watch_local(NodeId node);
  void watch_input(NodeId node);
  /// Adds a constant track with keys at these ascending times, so that a bake samples them.
  void add_breakpoints(std::vector<double> times_s);

  /// Returns every track that is watched.
  [[nodiscard]] std::vector<const Track*> tracks() const;

  void seek(double time_s);
  [[nodiscard]] Affine world(NodeId node) const override;
  [[nodiscard]] Vec3 origin(NodeId node) const override;
  [[nodiscard]] Transform local(NodeId node) const override;
  [[nodiscard]] Transform input_local(NodeId node) const override;

 private:
  template <class Value>
  struct Watched {
    NodeSampler sampler;
    const Affine* parent;
    Value value{};
  };

  /// A node with no tracks is placed straight from its carrier, whatever lies between them.
  struct Frame {
    const Affine* base;  // It is null for a root.
    std::variant<NodeSampler, Affine> local;
    Affine value{};
  };

  ClipTracks& clip_;
  std::map<NodeId, Affine> still_;
  std::map<NodeId, Frame> frames_;
  std::map<NodeId, Watched<Vec3>> origins_;
  std::map<NodeId, Watched<Transform>> locals_;
  std::map<NodeId, Watched<Transform>> inputs_;
  std::vector<Frame*> parents_first_;
  std::list<Track> breakpoints_;
};

}  // namespace gltfaim
