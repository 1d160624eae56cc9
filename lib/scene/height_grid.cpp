#include "scene/height_grid.hpp"

#include <algorithm>
#include <numeric>

namespace gltfaim {
namespace {

constexpr int step_bits = 8;
constexpr int last_step = (1 << step_bits) - 1;

Vec2 from_above(const Vec3& point) { return {point.x, point.z}; }

/// Returns the height of a triangle over a place, and the y of its normal, if it is over that
/// place.
std::optional<std::pair<GroundHeight, double>> height_over(const Triangle& triangle,
                                                           const Vec2& place) {
  constexpr double rounding = 1e-9;  // It is a share of the triangle, and closes the seams.
  const auto& [a, b, c] = triangle.corners;
  const Vec3 normal = triangle.area_normal();
  const Vec2 offset = place - from_above(a);
  const double toward_b = (offset.y * (c.x - a.x) - offset.x * (c.z - a.z)) * normal.y;
  const double toward_c = (offset.x * (b.z - a.z) - offset.y * (b.x - a.x)) * normal.y;
  const double whole = normal.y * normal.y;
  const bool is_inside =
      std::min({toward_b, toward_c, whole - toward_b - toward_c}) > -rounding * whole;
  if (!is_inside || std::abs(normal.y) <= 1e-7 * largest_part(normal)) return std::nullopt;
  const Vec2 slope = from_above(normal) / -normal.y;
  return std::pair{GroundHeight{a.y + dot(slope, offset), slope}, normal.y};
}

}  // namespace

HeightGrid::HeightGrid(std::span<const Part> parts) : parts_(parts) {
  constexpr double faces_per_cell = 6;
  constexpr std::size_t most_entries_per_face = 6;
  Box bounds;
  std::size_t faces = 0;
  for (const auto& [mesh, placement] : parts) {
    bounds.include(placement.around(mesh->box));
    first_faces_.push_back(static_cast<std::uint32_t>(faces));
    windings_.push_back(handedness(placement.linear));
    faces += mesh->faces.size();
  }
  low_ = from_above(bounds.min);
  size_ = from_above(bounds.size());
  if (faces == 0 || !std::isnormal(size_.x * size_.y)) return;

  // Long, thin faces each lie in many cells, and call for a coarser grid.
  choose_cells(static_cast<double>(faces) / faces_per_cell);
  while (!count_entries(most_entries_per_face * faces)) choose_cells(cells_.x * cells_.y / 8.0);
  fill_entries();
}

void HeightGrid::choose_cells(double count) {
  const double most = std::clamp(count, 1.0, 1e6);
  cells_ = Steps(glm::clamp(size_ * std::sqrt(count / (size_.x * size_.y)), 1.0, most));
  steps_per_unit_ = Vec2(cells_ << step_bits) / size_;
}

HeightGrid::Steps HeightGrid::steps_at(const Vec2& place) const {
  return {glm::clamp((place - low_) * steps_per_unit_, Vec2(0), Vec2((cells_ << step_bits) - 1))};
}

std::size_t HeightGrid::cell_at(const Steps& cell) const {
  return static_cast<std::size_t>(std::int64_t{cell.y} * cells_.x + cell.x);
}

template <class Visit>
void HeightGrid::for_each_face(const Visit& visit) const {
  std::uint32_t face = 0;
  std::vector<Steps> steps;
  for (const auto& [mesh, placement] : parts_) {
    steps.clear();
    steps.reserve(mesh->positions.size());
    for (const Vec3& vertex : mesh->positions) {
      steps.push_back(steps_at(from_above(placement.point(vertex))));
    }
    for (const auto& [a, b, c] : mesh->faces) {
      visit(face++, min(min(steps[a], steps[b]), steps[c]), max(max(steps[a], steps[b]), steps[c]));
    }
  }
}

/// Counts each cell's entries into `starts_`, unless there are more than `most`.
bool HeightGrid::count_entries(std::size_t most) {
  starts_.assign(cell_at({0, cells_.y}) + 1, 0);
  std::size_t total = 0;
  for_each_face([&](std::uint32_t, const Steps& low, const Steps& high) {
    for (int z = low.y >> step_bits; z <= high.y >> step_bits && total <= most; ++z) {
      for (int x = low.x >> step_bits; x <= high.x >> step_bits; ++x, ++total) {
        ++starts_[cell_at({x, z})];
      }
    }
  });
  return total <= most;
}

void HeightGrid::fill_entries() {
  // This is a counting sort: each start begins as its cell's end.
  std::inclusive_scan(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(starts_.back());
  for_each_face([&](std::uint32_t face, const Steps& low, const Steps& high) {
    for (int z = low.y >> step_bits; z <= high.y >> step_bits; ++z) {
      for (int x = low.x >> step_bits; x <= high.x >> step_bits; ++x) {
        const Steps corner = Steps(x, z) << step_bits;
        entries_[--starts_[cell_at({x, z})]] = {face, glm::u8vec2(max(low - corner, 0)),
                                                glm::u8vec2(min(high - corner, last_step))};
      }
    }
  });
}

std::optional<GroundHeight> HeightGrid::below(const Vec3& point) const {
  constexpr std::uint32_t most_entries_to_search = 2048;
  if (entries_.empty() || !is_finite(point)) return std::nullopt;
  const Steps steps = steps_at(from_above(point));
  const std::size_t cell = cell_at(steps >> step_bits);
  const std::uint32_t count = starts_[cell + 1] - starts_[cell];
  if (count > most_entries_to_search) return std::nullopt;

  const Steps at = steps & last_step;
  std::optional<GroundHeight> first;
  std::pair first_rank{true, infinity};
  for (const auto& [face, low, high] : std::span(entries_).subspan(starts_[cell], count)) {
    // The differences are tested together, since a branch for each would be hard to predict.
    if (((at.x - low.x) | (high.x - at.x) | (at.y - low.y) | (high.y - at.y)) < 0) continue;
    const auto part = static_cast<std::size_t>(std::ranges::upper_bound(first_faces_, face) -
                                               first_faces_.begin() - 1);
    Triangle triangle = parts_[part].mesh->triangle(face - first_faces_[part]);
    for (Vec3& corner : triangle.corners) corner = parts_[part].placement.point(corner);
    const auto found = height_over(triangle, from_above(point));
    if (!found) continue;
    const double above = found->first.height - point.y;
    const std::pair rank{above > 0, std::abs(above)};
    if (rank >= first_rank) continue;
    first_rank = rank;
    first = found->second * windings_[part] > 0 ? std::optional(found->first) : std::nullopt;
  }
  return first;
}

}  // namespace gltfaim
