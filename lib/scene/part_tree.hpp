#pragma once

#include <functional>
#include <vector>

#include "scene/planes.hpp"

namespace gltfaim {

/// This holds the parts of a subtree in tree order, so that those of each node in it are a range.
/// It measures a range in any axes without a visit to every part, which a long chain cannot afford.
class PartTree {
 public:
  /// It is told of the work that queries do, on any thread, and may throw to refuse more.
  using Spend = std::function<void(std::uint64_t parts, std::uint64_t vertices)>;

  /// Some neighbouring parts, as seen from other axes.
  struct Range {
    const PartTree* tree = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;
    Affine into_axes{};

    /// Returns the parts as the tree places them.
    [[nodiscard]] std::span<const Part> in_tree() const {
      return std::span(tree->parts_).subspan(begin, end - begin);
    }
    /// Returns the first `most` parts, placed in the range's axes.
    [[nodiscard]] std::vector<Part> placed(std::size_t most = SIZE_MAX) const;
    [[nodiscard]] Box box() const;
  };

  PartTree(std::vector<Part> parts, Spend spend);

 private:
  /// A box in the axes of the first part that it holds, where it is tight around a straight chain.
  struct Bound {
    Affine axes;
    Box box;
  };
  struct Branch;
  class Reach;

  void build(const Branch& branch);

  std::vector<Part> parts_;
  std::vector<Bound> bounds_;
  Spend spend_;
};

}  // namespace gltfaim
