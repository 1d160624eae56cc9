#include "constraint/target_surface.hpp"

namespace gltfaim {
namespace {

bool keeps_level(const Mat3& motion) {
  const Vec3 rises{motion[0].y, 0, motion[2].y};
  return largest_part(rises) + largest_part(across(motion[1], y_axis)) < 1e-12 * motion[1].y;
}

}  // namespace

PosedSurface::PosedSurface(std::span<const MovingSurface> surfaces, const Pose* pose)
    : surfaces_(surfaces) {
  const auto moves = [&](const MovingSurface& moving) {
    return pose != nullptr && moving.carrier != none;
  };
  const auto piece_of = [&](const MovingSurface& moving) {
    return Ground::Piece{&moving.surface,
                         moves(moving) ? pose->world(moving.carrier) * moving.from_rest : Affine{}};
  };
  if (surfaces.size() != 1) {
    several_.reserve(surfaces.size());
    for (const MovingSurface& moving : surfaces) several_.push_back(piece_of(moving));
    return;
  }
  only_ = piece_of(surfaces[0]);
  if (!surfaces[0].grid) return;
  if (moves(surfaces[0]) && keeps_level(only_.motion.linear)) into_grid_ = invert(only_.motion);
  if (!moves(surfaces[0]) || into_grid_) grid_ = surfaces[0].grid.get();
}

std::optional<GroundHeight> PosedSurface::height_below(const Vec3& point) const {
  if (grid_ != nullptr) {
    const std::optional<GroundHeight> found =
        grid_->below(into_grid_ ? into_grid_->point(point) : point);
    if (found && !into_grid_) return found;
    if (found) {
      const double rise = only_.motion.linear[1].y;
      const Vec3 slope = rise * Vec3(found->slope.x, 0, found->slope.y) * into_grid_->linear;
      return GroundHeight{only_.motion.origin.y + rise * found->height, {slope.x, slope.z}};
    }
  }
  const std::optional<SurfacePoint> found = ground().below(point);
  if (!found) return std::nullopt;
  return GroundHeight{found->point.y, Vec2(found->normal.x, found->normal.z) / -found->normal.y};
}

SolveStatus PosedSurface::why_none_below(const Vec3& point) const {
  const bool is_upside_down = !ground().below(point) && ground().has_face_in_line(point);
  return is_upside_down ? SolveStatus::faces_down : SolveStatus::no_surface;
}

NodeId PosedSurface::owner_near(const Vec3& point) const {
  std::pair<double, NodeId> best{infinity, none};
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const MovingSurface& moving = surfaces_[i];
    moving.surface.near(point, best.first, pieces()[i].motion, [&](const Facet& facet) {
      const Vec3 nearest = facet.triangle.at(facet.triangle.closest_weights(point));
      const NodeId owner = moving.owners[moving.surface.given_place(facet)];
      best = std::min(best, {distance(nearest, point), owner});
      return best.first;
    });
  }
  return best.second;
}

}  // namespace gltfaim
