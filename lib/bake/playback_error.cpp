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

PlaybackError measure_playback(std::span<const Sample> samples, NodeSampler& played) {
  PlaybackError error{.clip = {}, .time_s = samples[0].time_s};
  double least_agreement = infinity;
  for_each_steady_sample(samples, [&](std::size_t i) {
    const Placement& wanted = samples[i].placement;
    const Placement found = played.at(samples[i].time_s).placement;
    error.distance = std::max(error.distance, distance(found.translation, wanted.translation));
    const double agreement = std::abs(dot(found.rotation, wanted.rotation));
    if (agreement >= least_agreement) return;
    least_agreement = agreement;
    error.angle_rad = angle_between(found.rotation, wanted.rotation);
    error.time_s = samples[i].time_s;
  });
  return error;
}

bool limb_strays(const Scene& scene, std::span<const Write> limb, const LimbSamples& samples,
                 std::span<NodeSampler> played, double angle_rad) {
  // When a limb is nearly straight, an error of 0.1% in its reach bends its joints by this much.
  constexpr double joint_slack_rad = glm::radians(3.0);

  struct Bone {
    std::size_t parent = 0;
    bool is_end = true;
    Affine found{};
    Affine wanted{};
    double reach = 0;
  };
  std::vector<Bone> bones(limb.size());
  for (std::size_t place = 1; place < limb.size(); ++place) {
    bones[place].parent = place_in(limb, scene[limb[place].node].parent);
    bones[bones[place].parent].is_end = false;
  }

  bool strays = false;
  for_each_steady_sample(samples[0], [&](std::size_t i) {
    for (std::size_t place = 0; place < limb.size() && !strays; ++place) {
      const Transform found = played[place].at(samples[0][i].time_s);
      const Placement& wanted = samples[place][i].placement;
      const Bone parent = place == 0 ? Bone{} : bones[bones[place].parent];
      Bone& bone = bones[place];
      bone.found = parent.found * found.affine();
      bone.wanted = parent.wanted * found.at(wanted).affine();
      bone.reach =
          place == 0 ? 0 : parent.reach + distance(bone.wanted.origin, parent.wanted.origin);
      strays =
          bone.is_end
              ? distance(bone.found.origin, bone.wanted.origin) > (angle_rad + 1e-6) * bone.reach ||
                    angle_between(decompose(bone.found).placement.rotation,
                                  decompose(bone.wanted).placement.rotation) > angle_rad + 1e-6
              : angle_between(found.placement.rotation, wanted.rotation) > joint_slack_rad;
    }
  });
  return strays;
}

}  // namespace gltfaim
