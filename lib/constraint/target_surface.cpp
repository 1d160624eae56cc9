#include "constraint/target_surface.hpp"

namespace gltfaim {
namespace {

bool keeps_level(const Mat3& motion) {
  const Vec3 rises{motion[0].y, 0, motion[2].y};
  return largest_part(rises) + largest_part(across(motion[1], y_axis)) < 1e-12 * motion[1].y;
}

}  // namespace

PosedSurface::PosedSurface(std::span<const MovingSurface> surfaces, const Pose& pose)
    : surfaces_(surfaces) {
  const auto piece_of = [&](const MovingSurface& moving) {
    return Ground::Piece{
        &moving.at_rest->surface,
        moving.carrier == none ? Affine{} : pose.world(moving.carrier) * moving.from_rest};
  };
  if (surfaces.size() != 1) {
    several_.reserve(surfaces.size());
    for (const MovingSurface& moving : surfaces) several_.push_back(piece_of(moving));
    return;
  }
  only_ = piece_of(surfaces[0]);
  const HeightGrid* grid = surfaces[0].at_rest->grid.get();
  const bool moves = surfaces[0].carrier != none;
  if (grid != nullptr && moves && keeps_level(only_.motion.linear))
    into_grid_ = invert(only_.motion);
  if (!moves || into_grid_) grid_ = grid;
}

std::optional<GroundHeight> PosedSurface::height_below(const Vec3& point,
                                                       HeightGrid::Cursor& cursor) const {
  std::optional<GroundHeight> height =
      grid_ == nullptr ? std::nullopt
                       : grid_->below(into_grid_ ? into_grid_->point(point) : point, cursor);
  if (height && into_grid_) {
    const double rise = only_.motion.linear[1].y;
    const Vec3 slope = rise * Vec3(height->slope.x, 0, height->slope.y) * into_grid_->linear;
    height = {only_.motion.origin.y + rise * height->height, {slope.x, slope.z}};
  }
  if (const auto found = height ? std::nullopt : ground().below(point)) {
    height = height_of(*found);
  }
  return height;
}

SolveStatus PosedSurface::why_none_below(const Vec3& point) const {
  const bool is_upside_down = !ground().below(point) && ground().has_face_in_line(point);
  return is_upside_down ? SolveStatus::faces_down : SolveStatus::no_surface;
}

std::optional<PosedSurface::Nearest> PosedSurface::nearest(const Vec3& point) const {
  const double noise = noise_at(point);
  std::optional<Nearest> best;
  std::tuple<std::size_t, const Part*, std::uint32_t> best_order;
  double least = infinity;
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const TargetSurface& target = *surfaces_[i].at_rest;
    const auto visit = [&](const Facet& facet) {
      const Vec3 found = facet.triangle.at(facet.triangle.closest_weights(point));
      const double away = distance(found, point);
      const std::tuple order{i, facet.part, facet.face};
      if (away < least - noise || (best && away <= least + noise && order < best_order)) {
        best = {found, target.owners[target.surface.given_place(facet)]};
        best_order = order;
        least = std::min(least, away);
      }
      return least + noise;
    };
    target.surface.near(point, least + noise, pieces()[i].motion, visit);
  }
  return best;
}

}  // namespace gltfaim
