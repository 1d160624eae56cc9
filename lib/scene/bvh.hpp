#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "math/vectors.hpp"

namespace gltfaim {

/// Four numbers that the processor works on at once.
using Float4 = float __attribute__((vector_size(16)));

[[nodiscard]] inline Float4 lesser(Float4 a, Float4 b) { return b < a ? b : a; }
[[nodiscard]] inline Float4 greater(Float4 a, Float4 b) { return a < b ? b : a; }
[[nodiscard]] inline Float4 four(float value) { return Float4{value, value, value, value}; }

/// A bounding volume hierarchy of 32-bit boxes, with four children to a node. Its leaves are short
/// runs of `order()`. The same boxes give the same tree on any number of threads.
class Bvh {
 public:
  /// The fourth lane is not used.
  struct Bounds {
    Float4 low = four(std::numeric_limits<float>::infinity());
    Float4 high = -low;

    void include(const Bounds& other) {
      low = lesser(low, other.low);
      high = greater(high, other.high);
    }
  };

  [[nodiscard]] static Bounds bounds_of(const Box& box);

  Bvh() = default;
  /// The boxes must be finite.
  Bvh(std::vector<Bounds> boxes, std::uint32_t most_per_leaf);

  /// Returns the indices of the boxes, leaf after leaf.
  [[nodiscard]] std::span<const std::uint32_t> order() const { return order_; }

  // A search calls `visit` with the place in `order()` where a leaf starts, nearest first. That
  // returns how far the search still has to reach.

  template <class Visit>
  void along(const glm::vec3& origin, const glm::vec3& direction, float from, float to,
             const Visit& visit) const {
    // A tiny slope in place of none keeps 0 times infinity out of the sums.
    const auto inverse = [](float slope) {
      return 1 / (std::abs(slope) < 1e-18F ? 1e-18F : slope);
    };
    const glm::vec3 per_step{inverse(direction.x), inverse(direction.y), inverse(direction.z)};
    const std::array<bool, 3> falls{per_step.x < 0, per_step.y < 0, per_step.z < 0};
    const auto entries = [&](const Node& node) {
      const auto crossing = [&](int axis, bool is_far) {
        const auto index = static_cast<std::size_t>(axis);
        return (node.planes[index][falls[index] != is_far ? 1 : 0] - origin[axis]) * per_step[axis];
      };
      const Float4 in = greater(greater(crossing(0, false), crossing(1, false)),
                                greater(crossing(2, false), four(from)));
      const Float4 out = lesser(lesser(crossing(0, true), crossing(1, true)), crossing(2, true));
      return in * 0.999999F <= out ? in * 0.999999F : four(never);
    };
    search(entries, to, visit);
  }

  /// Distances are squared, in `reach` and from `visit`.
  template <class Visit>
  void near(const glm::vec3& point, float reach, const Visit& visit) const {
    const auto distances = [&](const Node& node) {
      const auto squared_gap = [&](int axis) {
        const auto& [low, high] = node.planes[static_cast<std::size_t>(axis)];
        const Float4 gap = greater(greater(low - point[axis], point[axis] - high), four(0));
        return gap * gap;
      };
      return squared_gap(0) + squared_gap(1) + squared_gap(2);
    };
    search(distances, reach, visit);
  }

 private:
  class Builder;

  static constexpr float never = std::numeric_limits<float>::infinity();
  static constexpr std::uint32_t leaf_bit = 1U << 31U;
  static constexpr std::size_t deepest = 64;

  /// An unused child has an empty box, which is `never` reached.
  struct Node {
    std::array<std::array<Float4, 2>, 3> planes;  ///< For each axis, the lows and the highs.
    std::array<std::uint32_t, 4> children;
  };

  template <class Measure, class Visit>
  void search(const Measure& distances_to, float reach, const Visit& visit) const {
    struct Waiting {
      std::uint32_t child;
      float distance;
    };
    if (nodes_.empty()) return;
    reach = std::min(reach, std::numeric_limits<float>::max());
    std::array<Waiting, 3 * deepest + 1> stack;  // NOLINT(*-member-init): it is written first.
    stack[0] = {0, 0};
    for (std::size_t size = 1; size > 0;) {
      const Waiting next = stack[--size];
      if (next.distance > reach) continue;
      if ((next.child & leaf_bit) != 0) {
        reach = std::min(reach, visit(next.child & ~leaf_bit));
        continue;
      }
      const Node& node = nodes_[next.child];
      const Float4 distances = distances_to(node);
      const std::size_t bottom = size;
      for (std::size_t lane = 0; lane < 4; ++lane) {
        if (!(distances[lane] <= reach)) continue;
        std::size_t at = size++;
        for (; at > bottom && stack[at - 1].distance < distances[lane]; --at) {
          stack[at] = stack[at - 1];
        }
        stack[at] = {node.children[lane], distances[lane]};
      }
    }
  }

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> order_;
};

}  // namespace gltfaim
