#include "scene/bvh.hpp"

#include <new>
#include <numeric>

#include "core/parallel.hpp"

namespace gltfaim {

/// Splits ranges of boxes where the surface area heuristic says, trying the borders of a few bins
/// along each axis (Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007).
class Bvh::Builder {
 public:
  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    Bounds bounds{};

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
  };

  Builder(std::span<Bounds> boxes, std::span<std::uint32_t> order, std::uint32_t most_per_leaf)
      : boxes_(boxes), order_(order), most_per_leaf_(most_per_leaf) {}

  [[nodiscard]] Range range(std::uint32_t begin, std::uint32_t end) const {
    Range range{begin, end};
    for (std::uint32_t i = begin; i < end; ++i) range.bounds.include(boxes_[i]);
    return range;
  }

  /// Appends the node of a range, and then those below it.
  void add_tree(const Range& whole, std::size_t depth, std::vector<Node>& nodes) const {
    constexpr std::uint32_t worth_threads = 8192;
    const Parts parts = quarter(whole, depth);
    const std::size_t parent = nodes.size();
    nodes.push_back(node_around(parts));

    std::array<std::vector<Node>, 4> subtrees;
    const auto is_inner = [&](std::size_t i) { return parts[i].size() > most_per_leaf_; };
    if (whole.size() > worth_threads && depth < 3) {
      parallel_for(parts.size(), 1, [&](std::size_t i) {
        if (is_inner(i)) add_tree(parts[i], depth + 1, subtrees[i]);
      });
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (!is_inner(i)) continue;
      nodes[parent].children[i] = static_cast<std::uint32_t>(nodes.size());
      subtrees[i].empty() ? add_tree(parts[i], depth + 1, nodes) : graft(subtrees[i], nodes);
    }
  }

 private:
  using Parts = std::array<Range, 4>;

  static constexpr std::uint32_t most_bins = 16;

  struct Bin {
    Bounds bounds;
    std::uint32_t count = 0;
  };

  static float half_area(const Bounds& box) {
    const Float4 size = box.high - box.low;
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
  }

  static Float4 twice_center(const Bounds& box) { return box.low + box.high; }

  static Node node_around(const Parts& parts) {
    Node node{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      node.children[i] = leaf_bit | parts[i].begin;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        node.planes[axis][0][i] = parts[i].bounds.low[axis];
        node.planes[axis][1][i] = parts[i].bounds.high[axis];
      }
    }
    return node;
  }

  static void graft(const std::vector<Node>& subtree, std::vector<Node>& nodes) {
    const auto offset = static_cast<std::uint32_t>(nodes.size());
    for (Node node : subtree) {
      for (std::uint32_t& child : node.children) child += (child & leaf_bit) == 0 ? offset : 0;
      nodes.push_back(node);
    }
  }

  /// Splits the largest part again and again, until there are four or all are leaves.
  [[nodiscard]] Parts quarter(const Range& whole, std::size_t depth) const {
    Parts parts{whole};
    // Halving ends any range within 16 more levels.
    const bool halves = whole.size() <= 4 || depth >= deepest - 17;
    for (std::size_t count = 1; count < parts.size(); ++count) {
      Range& largest = *std::ranges::max_element(parts, {}, &Range::size);
      if (largest.size() <= most_per_leaf_) break;
      std::tie(largest, parts[count]) = halves ? halve(largest) : split(largest);
    }
    return parts;
  }

  [[nodiscard]] std::pair<Range, Range> halve(const Range& whole) const {
    const std::uint32_t middle = whole.begin + whole.size() / 2;
    return {range(whole.begin, middle), range(middle, whole.end)};
  }

  [[nodiscard]] std::pair<Range, Range> split(const Range& whole) const {
    // A large range is judged by an even sample.
    const std::uint32_t stride = (whole.size() / 256) | 1U;
    Bounds centers;
    for (std::uint32_t i = whole.begin; i < whole.end; i += stride) {
      centers.include({twice_center(boxes_[i]), twice_center(boxes_[i])});
    }
    const std::uint32_t bin_count = std::clamp(whole.size() / 4, 4U, most_bins);
    const Float4 width = greater(centers.high - centers.low, four(1e-30F));
    const Float4 bins_per_unit = 0.999F * static_cast<float>(bin_count) / width;
    const auto place_of = [&](const Bounds& box) {
      return (twice_center(box) - centers.low) * bins_per_unit;
    };

    std::array<std::array<Bin, 3>, most_bins> bins;
    for (std::uint32_t i = whole.begin; i < whole.end; i += stride) {
      const Float4 place = place_of(boxes_[i]);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        Bin& bin = bins[static_cast<std::size_t>(static_cast<int>(place[axis]))][axis];
        bin.bounds.include(boxes_[i]);
        ++bin.count;
      }
    }
    const Border best = cheapest_border(std::span(bins).first(bin_count));
    if (best.cost == never) return halve(whole);
    return partition(whole, [&](const Bounds& box) {
      return place_of(box)[best.axis] < static_cast<float>(best.bin);
    });
  }

  struct Border {
    float cost = never;
    std::size_t axis = 0;
    std::size_t bin = 0;  ///< The first one above it.
  };

  static Border cheapest_border(std::span<const std::array<Bin, 3>> bins) {
    const auto add = [](Bin& sum, const Bin& bin) {
      sum.bounds.include(bin.bounds);
      sum.count += bin.count;
      return sum.count == 0 ? never : half_area(sum.bounds) * static_cast<float>(sum.count);
    };
    Border best;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      std::array<float, most_bins> cost_above{};
      Bin above;
      for (std::size_t bin = bins.size() - 1; bin > 0; --bin) {
        cost_above[bin] = add(above, bins[bin][axis]);
      }
      Bin below;
      for (std::size_t bin = 1; bin < bins.size(); ++bin) {
        const float cost = add(below, bins[bin - 1][axis]) + cost_above[bin];
        if (cost < best.cost) best = {cost, axis, bin};
      }
    }
    return best;
  }

  template <class IsBelow>
  [[nodiscard]] std::pair<Range, Range> partition(const Range& whole, IsBelow is_below) const {
    Range below{whole.begin, whole.begin};
    Range above{whole.end, whole.end};
    while (below.end < above.begin) {
      if (is_below(boxes_[below.end])) {
        below.bounds.include(boxes_[below.end++]);
      } else if (!is_below(boxes_[above.begin - 1])) {
        above.bounds.include(boxes_[--above.begin]);
      } else {
        std::swap(boxes_[below.end], boxes_[above.begin - 1]);
        std::swap(order_[below.end], order_[above.begin - 1]);
      }
    }
    return {below, above};
  }

  std::span<Bounds> boxes_;
  std::span<std::uint32_t> order_;
  std::uint32_t most_per_leaf_;
};

Bvh::Bounds Bvh::bounds_of(const Box& box) {
  const glm::vec3 low(box.min);
  const glm::vec3 high(box.max);
  return {Float4{low.x, low.y, low.z, 0}, Float4{high.x, high.y, high.z, 0}};
}

Bvh::Bvh(std::vector<Bounds> boxes, std::uint32_t most_per_leaf) : order_(boxes.size()) {
  if (boxes.size() >= leaf_bit) throw std::bad_alloc();
  if (boxes.empty()) return;
  std::iota(order_.begin(), order_.end(), 0U);
  const Builder builder(boxes, order_, most_per_leaf);
  builder.add_tree(builder.range(0, static_cast<std::uint32_t>(boxes.size())), 0, nodes_);
}

}  // namespace gltfaim
