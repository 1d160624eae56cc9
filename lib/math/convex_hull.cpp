#include "math/convex_hull.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>
#include <new>
#include <optional>
#include <string>

#include <libqhull_r/libqhull_r.h>

namespace gltfaim {
namespace {

/// Points span no further dimension if they leave a line or plane by less than this share of their
/// extent. It leaves room for the rounding of 32-bit positions.
constexpr double least_thickness = 1e-5;

/// One run of the reentrant Qhull, which reports a failure by its return value.
class Qhull {
 public:
  /// The coordinates must outlive it.
  Qhull(std::span<double> coordinates, int dimensions, std::string command) {
    if (!messages_) throw std::bad_alloc();
    qh_zero(state_.get(), messages_.get());
    failed_ =
        qh_new_qhull(state_.get(), dimensions, static_cast<int>(coordinates.size()) / dimensions,
                     coordinates.data(), 0, command.data(), nullptr, messages_.get()) != 0;
  }
  Qhull(const Qhull&) = delete;
  Qhull& operator=(const Qhull&) = delete;
  ~Qhull() {
    int leaked = 0;
    qh_freeqhull(state_.get(), 0);
    qh_memfreeshort(state_.get(), &leaked, &leaked);
  }

  /// The indices of the points that are corners. There are none after a failure.
  [[nodiscard]] std::vector<std::size_t> corners() const {
    std::vector<std::size_t> all;
    for (const vertexT* v = state_->vertex_list; !failed_ && v->next != nullptr; v = v->next) {
      all.push_back(index_of(v));
    }
    return all;
  }

  /// The indices of each face's corners, if all faces are triangles. There are none after a
  /// failure.
  [[nodiscard]] std::vector<std::array<std::size_t, 3>> triangles() const {
    std::vector<std::array<std::size_t, 3>> all;
    for (const facetT* f = state_->facet_list; !failed_ && f->next != nullptr; f = f->next) {
      const setelemT* vertices = f->vertices->e;
      const auto at = [&](int i) { return index_of(static_cast<const vertexT*>(vertices[i].p)); };
      all.push_back(f->toporient != 0 ? std::array{at(1), at(0), at(2)}
                                      : std::array{at(0), at(1), at(2)});
    }
    return all;
  }

 private:
  [[nodiscard]] std::size_t index_of(const vertexT* vertex) const {
    return static_cast<std::size_t>(qh_pointid(state_.get(), vertex->point));
  }

  // Without a stream of its own, Qhull would print to stderr. This one discards what it is given.
  std::array<char, 16> discarded_{};
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> messages_{
      fmemopen(discarded_.data(), discarded_.size(), "w"), std::fclose};
  std::unique_ptr<qhT> state_ = std::make_unique<qhT>();
  bool failed_ = false;
};

/// A simplex of the points that is nearly as large as any, with as many corners as they can span.
template <class Point>
struct Simplex {
  explicit Simplex(std::span<const Point> points) {
    const auto is_bounded = [](const Point& point) { return std::isfinite(dot(point, point)); };
    if (points.empty() || !std::ranges::all_of(points, is_bounded)) return;
    corners.push_back(points.front());
    corners.front() = furthest(points);
    while (std::ssize(edges) < Point::length()) {
      const Point corner = furthest(points);
      const Point edge = offset(corner);
      if (length(edge) <= (edges.empty() ? 0 : least_thickness * length(edges.front()))) return;
      corners.push_back(corner);
      edges.push_back(edge);
      duals.push_back(edge / dot(edge, edge));
    }
  }

  /// The way to `point` from the nearest point of the line or plane that the corners span.
  [[nodiscard]] Point offset(const Point& point) const {
    Point rest = point - corners.front();
    for (std::size_t i = 0; i < edges.size(); ++i) rest -= edges[i] * dot(rest, duals[i]);
    return rest;
  }

  [[nodiscard]] Point furthest(std::span<const Point> points) const {
    Point best = points.front();
    double most = 0;
    for (const Point& point : points) {
      const Point away = offset(point);
      if (dot(away, away) <= most) continue;
      most = dot(away, away);
      best = point;
    }
    return best;
  }

  /// The points' coordinates along the edges. They are about as wide one way as another, which is
  /// where Qhull is most precise, and their hull has the same corners.
  [[nodiscard]] std::vector<double> coordinates(std::span<const Point> points) const {
    std::vector<double> all;
    all.reserve(points.size() * duals.size());
    for (const Point& point : points) {
      for (const Point& dual : duals) all.push_back(dot(point - corners.front(), dual));
    }
    return all;
  }

  std::vector<Point> corners;
  std::vector<Point> edges;  // They are at right angles to each other.
  std::vector<Point> duals;  // Each is its edge, divided by its squared length.
};

}  // namespace

bool span_a_volume(std::span<const Vec3> points) { return Simplex(points).edges.size() == 3; }

std::vector<Triangle> convex_hull(std::span<const Vec3> points) {
  const Simplex simplex(points);
  if (simplex.edges.size() < 3) return {};
  std::vector<double> coordinates = simplex.coordinates(points);
  const bool is_mirrored = dot(cross(simplex.edges[0], simplex.edges[1]), simplex.edges[2]) < 0;

  // QJ joggles the points by a repeatable 1e-11 or so, which makes every face a triangle.
  std::vector<Triangle> faces;
  for (const auto& [a, b, c] : Qhull(coordinates, 3, "qhull QJ Pp").triangles()) {
    faces.push_back({{points[a], points[is_mirrored ? c : b], points[is_mirrored ? b : c]}});
  }
  return faces;
}

Polygon convex_outline(std::span<const Vec2> points) {
  const Simplex simplex(points);
  if (simplex.edges.size() < 2) return simplex.corners;
  std::vector<double> coordinates = simplex.coordinates(points);

  Polygon outline;
  for (const std::size_t corner : Qhull(coordinates, 2, "qhull Pp").corners()) {
    outline.push_back(points[corner]);
  }
  const Vec2 inside = (simplex.corners[0] + simplex.corners[1] + simplex.corners[2]) / 3.0;
  std::ranges::sort(outline, {}, [&](const Vec2& corner) {
    return std::atan2(corner.y - inside.y, corner.x - inside.x);
  });
  return outline;
}

void OutlineBuilder::compact() {
  Polygon corners = outline();
  // A point that is not finite must still spoil the result.
  points_ = corners.empty() ? Polygon{Vec2(infinity)} : std::move(corners);
  capacity_ = std::max(capacity_, 4 * points_.size());
}

}  // namespace gltfaim
