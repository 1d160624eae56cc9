#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gltf/document.hpp"

namespace gltfaim {

using Nodes = std::span<const NodeId>;

/// The nodes in tree order: each is followed by its descendants, and siblings go by index.
/// A subtree is then a range, and nothing has to recurse, however deep the scene.
class Hierarchy {
 public:
  explicit Hierarchy(const Document& document);

  [[nodiscard]] Nodes order() const { return order_; }
  [[nodiscard]] std::uint32_t rank(NodeId node) const { return spans_[node].rank; }
  /// Returns the node, then its descendants.
  [[nodiscard]] Nodes subtree(NodeId node) const {
    return order().subspan(rank(node), spans_[node].size);
  }
  /// Returns the node as a list of one, at an address that lasts.
  [[nodiscard]] Nodes alone(NodeId node) const { return subtree(node).first(1); }
  [[nodiscard]] bool contains(NodeId top, NodeId node) const {
    return rank(node) - rank(top) < spans_[top].size;
  }

  // These take and give lists in tree order.
  [[nodiscard]] Nodes within(NodeId top, Nodes nodes) const;
  [[nodiscard]] std::vector<NodeId> outermost(Nodes nodes) const;
  [[nodiscard]] bool is_listed(Nodes nodes, NodeId node) const;

  /// Puts into tree order, and drops repeats.
  void sort(std::vector<NodeId>& nodes) const;

 private:
  struct Span {
    std::uint32_t rank = 0;
    std::uint32_t size = 1;
  };

  std::vector<NodeId> order_;
  std::vector<Span> spans_;
};

}  // namespace gltfaim
