#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/asset.hpp"

namespace gltfaim::test {

/// Where every node of an asset is: at rest, or at one moment of a `Clip`.
class Pose {
 public:
  explicit Pose(const Asset& asset);

  /// In the parent's space.
  [[nodiscard]] const Trs& local(const Ref& node) const { return locals_.at(node.in(*nodes_)); }
  [[nodiscard]] Quat rotation(const Ref& node) const { return local(node).rotation; }

  /// In world space. `point`, `direction` and `normal` take values in the node's own axes.
  [[nodiscard]] Mat4 world(const Ref& node) const;
  [[nodiscard]] Vec3 point(const Ref& node, const Vec3& local_point = Vec3{0}) const;
  [[nodiscard]] Vec3 direction(const Ref& node, const Vec3& axis = z_axis) const;
  [[nodiscard]] Vec3 normal(const Ref& node, const Vec3& axis = y_axis) const;

  /// The angle by which `forward` of `source` misses the origin of `target`.
  [[nodiscard]] double miss_deg(const Ref& source, const Ref& target,
                                const Vec3& forward = z_axis) const;

 private:
  friend class Clip;

  std::shared_ptr<const Json> nodes_;
  std::vector<std::optional<std::size_t>> parents_;
  std::vector<Trs> locals_;
};

/// The keys of one channel. A vector's fourth component is zero.
struct Track {
  std::size_t node = 0;
  std::string path{};
  std::string interpolation{};
  std::vector<double> times{};
  std::vector<glm::dvec4> values{};

  [[nodiscard]] glm::dvec4 at(double time_s) const;
};

/// Plays a clip as the glTF specification's appendix on interpolation defines it.
class Clip {
 public:
  explicit Clip(const Asset& asset, const Ref& clip = 0);

  [[nodiscard]] Pose at(double time_s) const;
  [[nodiscard]] double end_s() const { return end_s_; }
  /// Throws unless exactly one channel animates that property.
  [[nodiscard]] const Track& track(const Ref& node, std::string_view path = "rotation") const;
  /// `count` times from 0 to the end, spaced so that they do not fall on round numbers.
  [[nodiscard]] std::vector<double> probe_times(int count = 500) const;

 private:
  Pose rest_;
  std::vector<Track> tracks_;
  double end_s_ = 0;
};

}  // namespace gltfaim::test
