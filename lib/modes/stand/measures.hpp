#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "constraint/task.hpp"
#include "modes/stand/base.hpp"
#include "modes/stand/up_guess.hpp"
#include "scene/geometry.hpp"

namespace gltfaim::stand {

/// Holds the costly measures of one geometry, in its own axes. Each is taken once, on any thread.
class Measures {
 public:
  explicit Measures(const Geometry& geometry) : body_(geometry.parts()) {}

  [[nodiscard]] const Body& body() const { return body_; }
  [[nodiscard]] const Solved<HullNormals>& hull() {
    std::call_once(hull_once_, [&] { hull_ = hull_normals(body_); });
    return hull_;
  }
  [[nodiscard]] const Solved<Sides>& sides() {
    std::call_once(sides_once_, [&] { sides_ = measure_sides(body_); });
    return sides_;
  }

 private:
  Body body_;
  std::once_flag hull_once_;
  std::once_flag sides_once_;
  Solved<HullNormals> hull_ = no_geometry;
  Solved<Sides> sides_ = no_geometry;
};

/// What a task is solved from, and what its solvers have to tell the user.
struct Subject {
  Measures* measures = nullptr;  ///< It is null if no key needs geometry.
  UpHints hints{};
  std::atomic<std::uint64_t>* vertices_read = nullptr;

  std::atomic<bool> lacks_base = false;
  std::atomic<bool> is_tipped = false;  ///< The source turns about a level axis.
};

/// All tasks of the mode in one scene share this.
struct StandCache {
  std::map<const Geometry*, Measures> measures;
  std::map<const Task*, Subject> subjects;
  std::atomic<std::uint64_t> vertices_read = 0;
};

}  // namespace gltfaim::stand
