#pragma once

#include "bake/constraint_stack.hpp"

/// Measures how far the playback of keys strays from samples. The moments around a jump are left
/// out.
namespace gltfaim {

/// Measures one node in its parent's space. The clip's name is left empty.
[[nodiscard]] PlaybackError measure_playback(std::span<const Sample> samples, NodeSampler& played);

/// Says whether an end of the limb strays by more than `angle_rad`, or by more than that share of
/// the limb's length, or whether a joint on the way is plainly bent otherwise.
[[nodiscard]] bool limb_strays(const Scene& scene, std::span<const Write> limb,
                               const LimbSamples& samples, std::span<NodeSampler> played,
                               double angle_rad);

}  // namespace gltfaim
