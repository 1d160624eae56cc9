#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "scene/box_tree.hpp"
#include "scene/face_clusters.hpp"
#include "scene/planes.hpp"

namespace gltfaim {

/// A `BoxTree` whose items are the faces of a mesh, once a matrix has been applied to it.
/// Neighbours in the mesh's own order share a leaf where they lie together, as they mostly do,
/// which makes the tree several times quicker to build and smaller.
class FaceTree {
 public:
  FaceTree(const Mesh& mesh, const Mat3& linear);

  void near(const Vec3& point, double radius, BoxTree::Visit visit) const;
  void along(const Ray& ray, double from, double to, BoxTree::Visit visit) const;

  /// Builds them at the first call. `sum_of` gets a face, and the matrix that is applied to it.
  [[nodiscard]] const FaceClusters& clusters(
      FunctionRef<NormalSum(std::uint32_t, const Mat3&)> sum_of) const;

 private:
  struct Run {
    std::uint32_t begin;
    std::uint32_t end;
  };

  [[nodiscard]] Box box_of(std::uint32_t face) const;
  [[nodiscard]] std::vector<Run> find_runs() const;
  [[nodiscard]] BoxTree build_tree() const;

  const Mesh& mesh_;
  std::optional<Mat3> linear_;  // It is empty for the identity.
  std::vector<Run> runs_;
  BoxTree tree_;
  mutable std::once_flag clusters_once_;
  mutable std::optional<FaceClusters> clusters_;
};

/// The trees over the faces of meshes. It is not thread-safe.
class FaceTrees {
 public:
  /// A tree, and the way into its space from the one that a part is placed in.
  struct Entry {
    const FaceTree* tree;
    Affine into_tree;
    double gain;  ///< The most that it lengthens a distance.
  };

  /// Copies of a mesh share one tree. A stretched copy gets its own, in which a ball stays a ball.
  [[nodiscard]] Entry entry_for(const Part& part);

 private:
  std::map<const Mesh*, FaceTree> shared_;
  std::deque<FaceTree> stretched_;
  std::size_t stretched_faces_ = 0;
};

}  // namespace gltfaim
