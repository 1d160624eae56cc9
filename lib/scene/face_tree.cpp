#include "scene/face_tree.hpp"

#include "core/parallel.hpp"

namespace gltfaim {
namespace {

double girth(const Box& box) { return dot(box.size(), Vec3(1)); }

}  // namespace

FaceTree::FaceTree(const Mesh& mesh, const Mat3& linear)
    : mesh_(mesh),
      linear_(linear == Mat3(1) ? std::nullopt : std::optional(linear)),
      runs_(find_runs()),
      tree_(build_tree()) {}

inline Box FaceTree::box_of(std::uint32_t face) const {
  auto [a, b, c] = mesh_.triangle(face).corners;
  if (linear_) {
    for (Vec3* corner : {&a, &b, &c}) *corner = *linear_ * *corner;
  }
  return {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)};
}

std::vector<FaceTree::Run> FaceTree::find_runs() const {
  constexpr std::uint32_t longest_run = 12;
  constexpr std::size_t faces_per_share = 1U << 16U;
  const std::size_t count = mesh_.faces.size();
  std::vector<std::vector<Run>> shares((count + faces_per_share - 1) / faces_per_share);
  parallel_for(shares.size(), 1, [&](std::size_t share) {
    std::vector<Run>& runs = shares[share];
    Box around;
    double girths = 0;
    const std::size_t end = std::min(count, (share + 1) * faces_per_share);
    for (auto face = static_cast<std::uint32_t>(share * faces_per_share); face < end; ++face) {
      const Box box = box_of(face);
      around.include(box);
      girths += girth(box);
      // Faces that touch are never larger together than laid end to end.
      if (runs.empty() || face - runs.back().begin == longest_run || girth(around) > girths) {
        runs.push_back({face, face});
        around = box;
        girths = girth(box);
      }
      ++runs.back().end;
    }
  });

  std::vector<Run> runs;
  for (const std::vector<Run>& share : shares) runs.insert(runs.end(), share.begin(), share.end());
  return runs;
}

BoxTree FaceTree::build_tree() const {
  return {runs_.size(), Affine{linear_.value_or(Mat3(1))}.around(mesh_.box), [&](std::size_t run) {
            Box box;
            for (std::uint32_t face = runs_[run].begin; face < runs_[run].end; ++face)
              box.include(box_of(face));
            return box;
          }};
}

void FaceTree::near(const Vec3& point, double radius, BoxTree::Visit visit) const {
  const double padding = tree_.padding();
  tree_.near(point, radius, [&](std::uint32_t run) {
    for (std::uint32_t face = runs_[run].begin; face < runs_[run].end; ++face) {
      const Box box = box_of(face);
      const Vec3 gap = point - glm::clamp(point, box.min - padding, box.max + padding);
      if (dot(gap, gap) <= radius * radius * (1 + 1e-9)) radius = visit(face);
    }
    return radius;
  });
}

void FaceTree::along(const Ray& ray, double from, double to, BoxTree::Visit visit) const {
  const double padding = tree_.padding();
  const Vec3 slope = glm::abs(ray.direction);
  tree_.along(ray, from, to, [&](std::uint32_t run) {
    for (std::uint32_t face = runs_[run].begin; face < runs_[run].end; ++face) {
      // The line misses the box if it does so as seen along any axis.
      const Box box = box_of(face);
      const Vec3 half = box.size() / 2.0 + padding;
      const Vec3 miss = glm::abs(cross(ray.direction, box.center() - ray.origin));
      const Vec3 reach{half.y * slope.z + half.z * slope.y, half.z * slope.x + half.x * slope.z,
                       half.x * slope.y + half.y * slope.x};
      if (!any(greaterThan(miss, reach))) to = visit(face);
    }
    return to;
  });
}

const FaceClusters& FaceTree::clusters(
    FunctionRef<NormalSum(std::uint32_t, const Mat3&)> sum_of) const {
  std::call_once(clusters_once_, [&] {
    const Mat3 linear = linear_.value_or(Mat3(1));
    clusters_.emplace(mesh_, linear, [&](std::uint32_t face) { return sum_of(face, linear); });
  });
  return *clusters_;
}

FaceTrees::Entry FaceTrees::entry_for(const Part& part) {
  constexpr double tolerable_distortion = 1.5;
  // Further stretched copies share a tree, and are slower to search.
  constexpr std::size_t most_stretched_faces = 8'000'000;

  const auto& [mesh, placement] = part;
  const std::optional<Affine> back = invert(placement);
  const bool is_stretched = distortion(placement.linear) > tolerable_distortion;
  if (!back || (is_stretched && stretched_faces_ < most_stretched_faces)) {
    stretched_faces_ += mesh->faces.size();
    return {&stretched_.emplace_back(*mesh, placement.linear), {Mat3(1), -placement.origin}, 1};
  }
  return {&shared_.try_emplace(mesh, *mesh, Mat3(1)).first->second, *back,
          largest_gain(back->linear)};
}

}  // namespace gltfaim
