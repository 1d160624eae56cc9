#include "bake/playback_error.hpp"

#include <algorithm>

#include "math/rotation.hpp"

namespace gltfaim {
namespace {

/// Calls `visit` with the index of each sample that is clear of jumps.
template <class Visit>
void for_each_steady_sample(std::span<const Sample> samples, const Visit& visit) {
  constexpr double jump_grace_s = 0.001;
  auto jump = std::ranges::find_if(samples, &Sample::jump);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double time_s = samples[i].time_s;
    while (jump != samples.end() && jump->time_s < time_s - jump_grace_s) {
      jump = std::ranges::find_if(jump + 1, samples.end(), &Sample::jump);
    }
    if (jump == samples.end() || jump->time_s > time_s + jump_grace_s) visit(i);
  }
}

}  // namespace

NodePlayback measure_playback(std::span<const Sample> samples, NodeSampler& played) {
  constexpr double rounding_rad = 3e-7;
  constexpr double relative_rounding = 2e-7;

  NodePlayback playback{{.clip = {}, .time_s = samples[0].time_s}};
  double longest_chord = 0;
  for_each_steady_sample(samples, [&](std::size_t i) {
    const auto& [translation, rotation] = samples[i].placement;
    const Tolerance& bound = samples[i].bound;
    const Placement found = played.at(samples[i].time_s).placement;
    // The angle is slow to work out, so a bound from the chord says first whether it may be a peak.
    const double chord = length(same_hemisphere(found.rotation, rotation) - rotation);
    if (chord > longest_chord ||
        chord * (2 + chord * chord / 6) > playback.angle_share * bound.angle_rad) {
      const double angle_rad = angle_between(found.rotation, rotation);
      playback.angle_share =
          std::max(playback.angle_share, (angle_rad - rounding_rad) / bound.angle_rad);
      if (chord > longest_chord) {
        longest_chord = chord;
        playback.worst.angle_rad = angle_rad;
        playback.worst.time_s = samples[i].time_s;
      }
    }
    if (bound.distance == infinity) return;
    const double apart = distance(found.translation, translation);
    playback.unrounded_distance_share =
        std::max(playback.unrounded_distance_share, apart / bound.distance);
    playback.distance_share =
        std::max(playback.distance_share,
                 (apart - relative_rounding * largest_part(translation)) / bound.distance);
  });
  return playback;
}

bool limb_strays(const Scene& scene, std::span<const Write> limb, const LimbSamples& samples,
                 std::span<NodeSampler> played, bool places_ends) {
  // When a limb is nearly straight, an error of 0.1% in its reach bends its joints by this much.
  constexpr double joint_slack_rad = glm::radians(3.0);

  struct Joint {
    std::size_t parent = 0;
    bool is_end = true;
    Affine found{};
    Affine wanted{};
    double reach = 0;
  };
  std::vector<Joint> joints(limb.size());
  for (std::size_t place = 1; place < limb.size(); ++place) {
    joints[place].parent = place_in(limb, scene[limb[place].node].parent);
    joints[joints[place].parent].is_end = false;
  }

  bool strays = false;
  for_each_steady_sample(samples[0], [&](std::size_t i) {
    const double angle_rad = samples[0][i].bound.angle_rad;
    const double slack = places_ends ? std::min(angle_rad, limb_end_error) : angle_rad;
    for (std::size_t place = 0; place < limb.size() && !strays; ++place) {
      const Transform found = played[place].at(samples[0][i].time_s);
      const Placement& wanted = samples[place][i].placement;
      const Joint parent = place == 0 ? Joint{} : joints[joints[place].parent];
      Joint& bone = joints[place];
      bone.found = parent.found * found.affine();
      bone.wanted = parent.wanted * found.at(wanted).affine();
      bone.reach =
          place == 0 ? 0 : parent.reach + distance(bone.wanted.origin, parent.wanted.origin);
      strays =
          bone.is_end
              ? distance(bone.found.origin, bone.wanted.origin) > (slack + 1e-6) * bone.reach ||
                    angle_between(decompose(bone.found).placement.rotation,
                                  decompose(bone.wanted).placement.rotation) > angle_rad + 1e-6
              : angle_between(found.placement.rotation, wanted.rotation) > joint_slack_rad;
    }
  });
  return strays;
}

}  // namespace gltfaim
