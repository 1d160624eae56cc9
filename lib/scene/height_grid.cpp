#include "scene/height_grid.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gltfaim {
namespace {

constexpr int step_bits = 8;
constexpr int last_step = (1 << step_bits) - 1;

Vec2 from_above(const Vec3& point) { return {point.x, point.z}; }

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

/// A wall is left out, since nothing lies straight above it.
void HeightGrid::add_face(Cursor::Patch& patch, std::uint32_t face) const {
  const auto part = static_cast<std::size_t>(std::ranges::upper_bound(first_faces_, face) -
                                             first_faces_.begin() - 1);
  Triangle triangle = parts_[part].mesh->triangle(face - first_faces_[part]);
  for (Vec3& corner : triangle.corners) corner = parts_[part].placement.point(corner);
  const auto& [a, b, c] = triangle.corners;
  const Vec3 normal = triangle.area_normal();
  if (!(std::abs(normal.y) > 1e-7 * largest_part(normal))) return;
  const Mat3 along = transpose(Mat3(b - a, c - b, a - c));
  const Vec3 inward =
      std::copysign(1.0, normal.y) / sqrt(along[0] * along[0] + along[2] * along[2]);
  const double height_over_far_edge = normal.y * inward.y;
  patch.faces.push_back(
      {.corner = from_above(a),
       .height = a.y,
       .slope = from_above(normal) / -normal.y,
       .depths = {along[2] * inward, -along[0] * inward, {0, height_over_far_edge, 0}},
       .seam = 1e-9 * std::abs(normal.y) * largest_part(inward),
       .faces_up = normal.y * windings_[part] > 0});
}

/// Gathers the faces that may lie at `place`, and narrows the cell to a range that has no others.
void HeightGrid::gather(Cursor::Patch& patch, const Vec2& place) const {
  constexpr std::uint32_t most_entries_to_search = 2048;
  const Steps steps = steps_at(place);
  const std::size_t cell = cell_at(steps >> step_bits);
  const std::uint32_t count = starts_[cell + 1] - starts_[cell];
  const Steps at = steps & last_step;
  Steps from{0};
  Steps to{last_step};
  patch.faces.clear();
  for (const auto& [face, low, high] :
       std::span(entries_).subspan(starts_[cell], count > most_entries_to_search ? 0 : count)) {
    const Steps gaps = max(Steps(low) - at, at - Steps(high));
    if (gaps.x <= 0 && gaps.y <= 0) {
      add_face(patch, face);
      continue;
    }
    // Each edge is chosen without a branch, which would be hard to predict.
    const bool is_aside = gaps.x >= gaps.y;
    from.x = std::max(from.x, (is_aside & (high.x < at.x)) * (high.x + 1));
    from.y = std::max(from.y, (!is_aside & (high.y < at.y)) * (high.y + 1));
    to.x = std::min(to.x, last_step - (is_aside & (low.x > at.x)) * (last_step + 1 - low.x));
    to.y = std::min(to.y, last_step - (!is_aside & (low.y > at.y)) * (last_step + 1 - low.y));
  }
  constexpr double rounding = 1e-3;
  patch.low = low_ + (Vec2(steps - at + from) + rounding) / steps_per_unit_;
  patch.high = low_ + (Vec2(steps - at + to + 1) - rounding) / steps_per_unit_;
}

void HeightGrid::move(Cursor& cursor, const Vec2& place) const {
  for (cursor.last_ = 0; cursor.last_ < cursor.patches_.size(); ++cursor.last_) {
    if (cursor.patches_[cursor.last_].room_at(place) >= 0) return;
  }
  cursor.last_ = std::exchange(cursor.oldest_, (cursor.oldest_ + 1) % cursor.patches_.size());
  gather(cursor.patches_[cursor.last_], place);
}

std::optional<GroundHeight> HeightGrid::below(const Vec3& point, Cursor& cursor) const {
  if (entries_.empty() || !is_finite(point)) return std::nullopt;
  const Vec2 place = from_above(point);
  if (cursor.patches_[cursor.last_].room_at(place) < 0) move(cursor, place);
  const Cursor::Patch& patch = cursor.patches_[cursor.last_];

  const Cursor::Face* first = nullptr;
  double first_height = 0;
  double reach = glm::max(patch.room_at(place), 0.0);
  const auto rank = [&](double height) {
    return std::pair{height > point.y, std::abs(height - point.y)};
  };
  for (const Cursor::Face& face : patch.faces) {
    const Vec2 way = place - face.corner;
    const Vec3 depths = face.depths * Vec3(way, 1);
    const double depth = glm::min(depths.x, glm::min(depths.y, depths.z));
    reach = glm::min(reach, std::abs(depth));
    if (!(depth > -face.seam)) continue;
    const double height = face.height + dot(face.slope, way);
    if (first != nullptr) {
      reach = 0;  // Of two levels, the nearer may change from one place to the next.
      if (rank(height) >= rank(first_height)) continue;
    }
    first = &face;
    first_height = height;
  }
  if (first == nullptr || !first->faces_up || !std::isfinite(first_height)) return std::nullopt;
  return GroundHeight{first_height, first->slope, reach};
}

}  // namespace gltfaim
