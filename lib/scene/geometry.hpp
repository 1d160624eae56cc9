#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "scene/part_tree.hpp"
#include "scene/sole.hpp"

namespace gltfaim {

/// Returns the centre of a box, or of its face toward `side`; the origin if the box is empty.
[[nodiscard]] Vec3 point_of_box(const Box& box, const Vec3& side);

/// Some placed meshes, and their measures. Each is worked out once, on any thread.
class Geometry {
 public:
  explicit Geometry(std::vector<Part> parts) : parts_(std::move(parts)) {}
  /// The parts of the range are listed only if a measure needs them all.
  explicit Geometry(const PartTree::Range& range) : range_(range) {}

  [[nodiscard]] std::span<const Part> parts() const;
  [[nodiscard]] bool has_faces() const;
  /// It is empty if there is no vertex.
  [[nodiscard]] const Box& box() const;
  /// Says whether there are faces, and all lie in one plane.
  [[nodiscard]] bool is_flat() const;
  /// Tells whether it is flat, and every face of it is drawn from both sides.
  [[nodiscard]] bool is_double_sided_sheet() const;
  /// Returns the largest area of coplanar faces once `stretch` is applied, or the first of equals.
  /// With `facing`, only planes within 45° of it count, and so does the back of a double-sided
  /// sheet.
  [[nodiscard]] std::optional<Plane> largest_plane(const Mat3& stretch,
                                                   const std::optional<Vec3>& facing = {}) const;
  /// `up` has unit length.
  [[nodiscard]] const Sole& sole(const Vec3& up) const;

  [[nodiscard]] Vec3 box_point(const Vec3& side = zero) const { return point_of_box(box(), side); }

 private:
  /// Returns the parts for a look at their meshes alone.
  [[nodiscard]] std::span<const Part> unplaced() const {
    return range_ ? range_->in_tree() : std::span<const Part>(parts_);
  }

  std::optional<PartTree::Range> range_;
  mutable std::vector<Part> parts_;
  mutable std::once_flag parts_once_;
  mutable std::once_flag box_once_;
  mutable std::once_flag flat_once_;
  mutable std::once_flag sides_once_;
  mutable std::once_flag planes_once_;
  mutable Box box_;
  mutable bool is_flat_ = false;
  mutable bool is_double_sided_ = false;
  mutable std::vector<Plane> planes_;
  mutable std::mutex soles_mutex_;
  mutable std::map<std::array<double, 3>, Sole> soles_;
};

}  // namespace gltfaim
