#pragma once

#include <map>
#include <memory>
#include <optional>

#include "preview/draw_list.hpp"
#include "scene/surface.hpp"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace gltfaim::picture {

using EmbreeScene = std::shared_ptr<RTCSceneTy>;

/// Embree's copies of meshes, each built once and fitted into a unit cube. Not thread-safe.
class EmbreeMeshes {
 public:
  EmbreeMeshes();

  [[nodiscard]] RTCDeviceTy* device() const { return device_.get(); }
  [[nodiscard]] RTCSceneTy* of(const Mesh& mesh);

 private:
  std::shared_ptr<RTCDeviceTy> device_;
  std::map<const Mesh*, EmbreeScene> scenes_;
};

struct Hit {
  const DrawItem* item;
  Facet facet;
  Vec3 weights;
  double along;
  double beyond;  ///< Where to go on from, so as not to meet this face again.

  [[nodiscard]] Vec3 point() const { return facet.triangle.at(weights); }
};

/// Casts the millions of rays of a picture, from any thread. Unlike a `Surface`, it leaves the
/// triangles to Embree's 32 bits: several times faster, and exact to a pixel around `center`.
class RayCaster {
 public:
  /// `unit` is about the size of what will be looked at. The items must outlive it.
  RayCaster(std::span<const DrawItem> items, EmbreeMeshes& meshes, const Vec3& center, double unit);

  [[nodiscard]] std::optional<Hit> first_hit(const Ray& ray, double from, double to) const;

 private:
  std::span<const DrawItem> items_;
  Vec3 center_;
  double unit_;
  EmbreeScene scene_;
};

}  // namespace gltfaim::picture
