#pragma once

#include "constraint/task.hpp"
#include "math/sample.hpp"
#include "scene/playback.hpp"
#include "solve/solution.hpp"

/// Measures how far the playback of keys strays from samples. The moments around a jump are left
/// out.
namespace gltfaim {

/// A hand or a foot stays in its place to this share of its limb's length.
inline constexpr double limb_end_error = 0.001;

/// The playback of one node, measured in its parent's space.
struct NodePlayback {
  PlaybackError worst;  ///< It lacks the clip's name and the distance.
  /// These are the largest errors as shares of their bounds, less what 32-bit keys round off.
  double angle_share = 0;
  double distance_share = 0;
  double unrounded_distance_share = 0;
};

[[nodiscard]] NodePlayback measure_playback(std::span<const Sample> samples, NodeSampler& played);

/// Says whether an end of the limb strays out of its bound, or whether a joint on the way is
/// plainly bent otherwise. With `places_ends`, an end also has to stay within `limb_end_error`.
[[nodiscard]] bool limb_strays(const Scene& scene, std::span<const Write> limb,
                               const LimbSamples& samples, std::span<NodeSampler> played,
                               bool places_ends);

}  // namespace gltfaim
