#include "math/bone_chain.hpp"

#include <numeric>

namespace gltfaim {

BoneChain::BoneChain(std::span<const double> shares) {
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (const double share : shares.first(shares.size() - 1)) {
    links_.push_back({total > 0 ? share / total : 0});
  }
}

bool BoneChain::start_from(const Affine& parent_world, std::span<const Transform> locals) {
  parent_world_ = parent_world;
  Affine world = parent_world;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const std::optional<Mat3> from_world = invert(world.linear);
    if (!from_world) return false;
    links_[i].local = locals[i];
    links_[i].axis_from_world = *from_world * handedness(world.linear);
    world = world * locals[i].affine();
    links_[i].origin_world = world.origin;
  }
  const Vec3 end = world.point(locals.back().placement.translation);
  lever_ = 0;
  for (const Link& link : links_) lever_ += link.share * distance(link.origin_world, end);
  return true;
}

// All bones turn about one axis, so turning a parent leaves that axis where it was in its space.
Affine BoneChain::bend(const Vec3& axis_world, double angle_rad,
                       std::span<Placement> placements) const {
  Affine world = parent_world_;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Link& link = links_[i];
    const Vec3 axis = normalize(link.axis_from_world * axis_world);
    placements[i] = link.local.placement;
    placements[i].rotation = glm::angleAxis(link.share * angle_rad, axis) * placements[i].rotation;
    world = world * link.local.at(placements[i]).affine();
  }
  return world;
}

}  // namespace gltfaim
