#include "scene/part_tree.hpp"

#include <algorithm>
#include <bit>

namespace gltfaim {
namespace {

/// Returns how far a placed box goes along `direction`.
double extent_along(const Vec3& direction, const Affine& placement, const Box& box) {
  if (box.empty()) return -infinity;
  const Vec3 local = direction * placement.linear;
  return dot(direction, placement.origin) +
         dot(glm::max(local * box.min, local * box.max), Vec3(1));
}

}  // namespace

/// A branch covers some parts, and has a place in `bounds_` as in a binary heap.
struct PartTree::Branch {
  static constexpr std::size_t leaf_size = 4;

  std::size_t place;
  std::size_t begin;
  std::size_t end;

  [[nodiscard]] bool is_leaf() const { return end - begin <= leaf_size; }
  [[nodiscard]] std::array<Branch, 2> halves() const {
    const std::size_t middle = (begin + end) / 2;
    return {{{2 * place, begin, middle}, {2 * place + 1, middle, end}}};
  }
};

/// This finds how far the vertices of a range go along a direction, by branch and bound.
class PartTree::Reach {
 public:
  Reach(const Range& range, const Vec3& direction)
      : range_(range), tree_(*range.tree), direction_(direction) {}

  [[nodiscard]] double find() && {
    search({1, 0, tree_.parts_.size()});
    tree_.spend_(0, vertices_);
    return best_;
  }

 private:
  /// A tie is passed over, since all the links of a straight chain tie sideways.
  [[nodiscard]] bool may_win(double extent) const {
    return extent - 1e-13 * std::abs(extent) > best_ + 1e-13;
  }

  [[nodiscard]] double extent_of(const Branch& branch) const {
    if (branch.end <= range_.begin || branch.begin >= range_.end) return -infinity;
    const auto& [axes, box] = tree_.bounds_[branch.place];
    return extent_along(direction_, axes, box);
  }

  void search(const Branch& branch) {
    if (branch.is_leaf()) {
      const std::size_t end = std::min(branch.end, range_.end);
      for (std::size_t i = std::max(branch.begin, range_.begin); i < end; ++i)
        measure(tree_.parts_[i]);
      return;
    }
    const std::array<Branch, 2> halves = branch.halves();
    const std::array extents{extent_of(halves[0]), extent_of(halves[1])};
    const std::size_t first = extents[1] > extents[0] ? 1 : 0;
    for (const std::size_t half : {first, 1 - first}) {
      if (may_win(extents.at(half))) search(halves.at(half));
    }
  }

  void measure(const Part& part) {
    if (!may_win(extent_along(direction_, part.placement, part.mesh->box))) return;
    const Vec3 local = direction_ * part.placement.linear;
    double most = -infinity;
    for (const Vec3& vertex : part.mesh->positions) most = std::max(most, dot(local, vertex));
    best_ = std::max(best_, most + dot(direction_, part.placement.origin));
    vertices_ += part.mesh->positions.size();
  }

  const Range& range_;
  const PartTree& tree_;
  Vec3 direction_;
  double best_ = -infinity;
  std::uint64_t vertices_ = 0;
};

PartTree::PartTree(std::vector<Part> parts, Spend spend)
    : parts_(std::move(parts)),
      bounds_(2 * std::bit_ceil(parts_.size() / Branch::leaf_size + 1)),
      spend_(std::move(spend)) {
  if (!parts_.empty()) build({1, 0, parts_.size()});
}

void PartTree::build(const Branch& branch) {
  constexpr double tolerable_distortion = 100;
  Bound& bound = bounds_[branch.place];
  const Affine& first = parts_[branch.begin].placement;
  const std::optional<Affine> back =
      distortion(first.linear) < tolerable_distortion ? invert(first) : std::nullopt;
  if (back) bound.axes = first;
  for (std::size_t i = branch.begin; i < branch.end; ++i) {
    const auto& [mesh, placement] = parts_[i];
    if (!mesh->box.empty())
      bound.box.include((back.value_or(Affine{}) * placement).around(mesh->box));
  }
  if (branch.is_leaf()) return;
  for (const Branch& half : branch.halves()) build(half);
}

std::vector<Part> PartTree::Range::placed(std::size_t most) const {
  std::vector<Part> parts;
  std::uint64_t vertices = 0;
  for (const auto& [mesh, placement] : in_tree().first(std::min(most, end - begin))) {
    parts.push_back({mesh, into_axes * placement});
    vertices += mesh->positions.size();
  }
  tree->spend_(parts.size(), vertices);
  return parts;
}

Box PartTree::Range::box() const {
  const Mat3 rows = transpose(into_axes.linear);
  Box found;
  for (int axis = 0; axis < 3; ++axis) {
    found.min[axis] = into_axes.origin[axis] - Reach(*this, -rows[axis]).find();
    found.max[axis] = into_axes.origin[axis] + Reach(*this, rows[axis]).find();
  }
  return found;
}

}  // namespace gltfaim
