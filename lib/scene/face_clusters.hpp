#pragma once

#include <vector>

#include "core/function_ref.hpp"
#include "gltf/mesh.hpp"

namespace gltfaim {

/// The normals of some faces, each weighted by its area.
struct NormalSum {
  Vec3 flat = zero;
  Vec3 smooth = zero;  ///< These are the vertex normals at each face's centre.
  double area = 0;

  void add(const NormalSum& more) {
    flat += more.flat;
    smooth += more.smooth;
    area += more.area;
  }
};

/// This groups the faces of a mesh into nested clusters that know their sums, so that summing over
/// a ball has to look only at the faces along its rim.
class FaceClusters {
 public:
  struct Ball {
    Vec3 center;
    double radius;
  };

  /// The clusters lie in the space that `linear` takes the mesh to, as must what `sum_of` gives.
  FaceClusters(const Mesh& mesh, const Mat3& linear,
               FunctionRef<NormalSum(std::uint32_t face)> sum_of);

  /// Returns the sum of the clusters that `placement` puts wholly inside the ball, still in their
  /// own space. It visits each other face that may touch the ball.
  [[nodiscard]] NormalSum sum_within(const Ball& ball, const Affine& placement,
                                     FunctionRef<void(std::uint32_t face)> visit_rim) const;

 private:
  struct Cluster {
    Box box{};
    NormalSum sum{};
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t next = 0;  ///< It is the first cluster after this one and all inside it.
  };
  struct Builder;

  std::vector<std::uint32_t> faces_;
  std::vector<Cluster> clusters_;
};

}  // namespace gltfaim
