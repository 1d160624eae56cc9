#include "scene/vertex_tree.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace gltfaim {
namespace {

/// Returns how far `inner` sticks out of `outer`, which is negative if it does not.
double overhang(const Box& inner, const Box& outer) {
  const Vec3 out = glm::max(outer.min - inner.min, inner.max - outer.max);
  return std::max({out.x, out.y, out.z});
}

}  // namespace

VertexTree::VertexTree(SkinnedVertices vertices) : vertices_(std::move(vertices)) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> by_joint;
  for (std::uint32_t vertex = 0; vertex < vertices_.positions.size(); ++vertex) {
    by_joint[main_joint(vertex)].push_back(vertex);
  }
  order_.reserve(vertices_.positions.size());
  std::set<std::uint32_t> used;
  for (const auto& [joint, followers] : by_joint) {
    order_.insert(order_.end(), followers.begin(), followers.end());
    roots_.push_back(add_cluster(std::span(order_).last(followers.size()), joint));
    used.insert(joint);
    for (const Pull& pull : clusters_[roots_.back()].pulls) used.insert(pull.joint);
  }
  used_joints_.assign(used.begin(), used.end());
}

std::span<const SkinnedVertices::Influence> VertexTree::influences(std::uint32_t vertex) const {
  if (vertices_.ends.empty()) return {};
  const std::size_t begin = vertex == 0 ? 0 : vertices_.ends[vertex - 1];
  return std::span(vertices_.influences).subspan(begin, vertices_.ends[vertex] - begin);
}

std::uint32_t VertexTree::main_joint(std::uint32_t vertex) const {
  const auto all = influences(vertex);
  return all.empty() ? 0 : std::ranges::max(all, {}, &SkinnedVertices::Influence::weight).joint;
}

std::vector<VertexTree::Pull> VertexTree::pulls_on(const Cluster& cluster) const {
  std::map<std::uint32_t, std::pair<Pull, std::size_t>> found;
  for (const std::uint32_t vertex : cluster.vertices) {
    for (const auto& [joint, weight] : influences(vertex)) {
      if (joint == cluster.joint) continue;
      auto& [pull, count] = found.try_emplace(joint, Pull{joint, weight, weight}, 0).first->second;
      pull = {joint, std::min(pull.least, weight), std::max(pull.most, weight)};
      ++count;
    }
  }
  std::vector<Pull> pulls;
  for (const auto& [joint, entry] : found) {
    const auto& [pull, count] = entry;
    const bool is_on_all = count == cluster.vertices.size();
    pulls.push_back(is_on_all ? pull
                              : Pull{joint, std::min(pull.least, 0.0), std::max(pull.most, 0.0)});
  }
  return pulls;
}

std::uint32_t VertexTree::add_cluster(std::span<std::uint32_t> vertices, std::uint32_t joint) {
  constexpr std::size_t vertices_per_leaf = 16;
  const auto index = static_cast<std::uint32_t>(clusters_.size());
  Cluster cluster{.joint = joint, .vertices = vertices};
  for (const std::uint32_t vertex : vertices) cluster.box.include(vertices_.positions[vertex]);
  cluster.pulls = pulls_on(cluster);
  const int axis = dominant_axis(cluster.box.size());
  clusters_.push_back(std::move(cluster));
  if (vertices.size() <= vertices_per_leaf) return index;

  const std::size_t half = vertices.size() / 2;
  std::ranges::nth_element(
      vertices, vertices.begin() + static_cast<std::ptrdiff_t>(half), {},
      [&](std::uint32_t i) { return std::pair(vertices_.positions[i][axis], i); });
  add_cluster(vertices.first(half), joint);
  const std::uint32_t second_half = add_cluster(vertices.subspan(half), joint);
  clusters_[index].second_half = second_half;
  return index;
}

Vec3 VertexTree::posed(std::uint32_t vertex, std::span<const Affine> joints) const {
  const Vec3& position = vertices_.positions[vertex];
  const auto all = influences(vertex);
  Vec3 sum = all.empty() ? joints[0].point(position) : zero;
  for (const auto& [joint, weight] : all) sum += weight * joints[joint].point(position);
  return sum;
}

/// Weights sum to 1, so a vertex is where its main joint takes it, plus each other joint's weight
/// times how differently that joint would take it.
Box VertexTree::bound(const Cluster& cluster, std::span<const Affine> joints) {
  const Affine& main = joints[cluster.joint];
  Box around = main.around(cluster.box);
  for (const auto& [joint, least, most] : cluster.pulls) {
    const Box shift =
        Affine{joints[joint].linear - main.linear, joints[joint].origin - main.origin}.around(
            cluster.box);
    Box weighted;
    for (const double weight : {least, most}) {
      weighted.include(weight * shift.min);
      weighted.include(weight * shift.max);
    }
    around = {around.min + weighted.min, around.max + weighted.max};
  }
  return around;
}

void VertexTree::search(std::uint32_t cluster, const Box& around, std::span<const Affine> joints,
                        Box& box) const {
  // Without some slack, rounding would send the search through every vertex of a flat side.
  if (!(overhang(around, box) > 1e-9 * largest_part(box.size()))) return;
  const Cluster& whole = clusters_[cluster];
  if (whole.second_half == 0) {
    for (const std::uint32_t vertex : whole.vertices) box.include(posed(vertex, joints));
    return;
  }
  std::pair first{cluster + 1, bound(clusters_[cluster + 1], joints)};
  std::pair second{whole.second_half, bound(clusters_[whole.second_half], joints)};
  if (overhang(second.second, box) > overhang(first.second, box)) std::swap(first, second);
  search(first.first, first.second, joints, box);
  search(second.first, second.second, joints, box);
}

void VertexTree::include_in(Box& box, std::span<const Affine> joints) const {
  for (const std::uint32_t root : roots_) {
    box.include(posed(clusters_[root].vertices.front(), joints));
    box.include(posed(clusters_[root].vertices.back(), joints));
  }
  for (const std::uint32_t root : roots_) search(root, bound(clusters_[root], joints), joints, box);
}

}  // namespace gltfaim
