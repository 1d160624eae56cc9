#pragma once

#include <array>
#include <optional>
#include <vector>

#include <glm/gtc/type_precision.hpp>

#include "math/feet.hpp"
#include "scene/planes.hpp"

namespace gltfaim {

/// Sorts faces into the cells of a grid over x and z, and so finds the ground under a point many
/// times sooner than a ray does. It answers the plain cases of `Ground::below`, on any thread.
class HeightGrid {
 public:
  /// Remembers the faces near the last few places, which makes a search close by cheap. It serves
  /// one grid and one thread, and can change only the `reach` of an answer.
  class Cursor {
    friend class HeightGrid;

    /// A face as it is seen from above.
    struct Face {
      Vec2 corner;
      double height;  // It is that of the corner.
      Vec2 slope;
      /// It takes a way from the corner, followed by 1, to the distance inside each edge.
      Mat3 depths;
      double seam;  // The face reaches this far beyond its edges, so that rounding leaves no gap.
      bool faces_up;
    };

    /// No face but these lies between two places.
    struct Patch {
      Vec2 low{infinity};
      Vec2 high{-infinity};
      std::vector<Face> faces{};

      /// Returns how far a place is inside the patch, which is negative if it is outside.
      [[nodiscard]] double room_at(const Vec2& place) const {
        const Vec2 sides = glm::min(place - low, high - place);
        return glm::min(sides.x, sides.y);
      }
    };

    // A search that goes back and forth near a corner meets up to four.
    std::array<Patch, 4> patches_;
    std::size_t last_ = 0;
    std::size_t oldest_ = 0;
  };

  /// With more, its entries could not be counted in 32 bits.
  static constexpr std::uint64_t most_faces = 500'000'000;

  /// The parts are placed in the world, and outlive the grid.
  explicit HeightGrid(std::span<const Part> parts);

  /// Returns the first face straight down, or else straight up, if it faces up. Nothing is returned
  /// where it does not, where there is no face, or where too many faces crowd together.
  [[nodiscard]] std::optional<GroundHeight> below(const Vec3& point, Cursor& cursor) const;

 private:
  /// Places are counted in steps, of which a cell has 256 along each side.
  using Steps = glm::ivec2;
  /// A face, and the steps of the cell between which it lies.
  struct Entry {
    std::uint32_t face;
    glm::u8vec2 low;
    glm::u8vec2 high;
  };

  void choose_cells(double count);
  [[nodiscard]] Steps steps_at(const Vec2& place) const;
  [[nodiscard]] std::size_t cell_at(const Steps& cell) const;
  /// Calls `visit(face, low, high)` with the steps between which each face lies.
  template <class Visit>
  void for_each_face(const Visit& visit) const;
  [[nodiscard]] bool count_entries(std::size_t most);
  void fill_entries();
  void move(Cursor& cursor, const Vec2& place) const;
  void gather(Cursor::Patch& patch, const Vec2& place) const;
  void add_face(Cursor::Patch& patch, std::uint32_t face) const;

  std::span<const Part> parts_;
  std::vector<std::uint32_t> first_faces_;  // Faces are numbered through all parts.
  std::vector<double> windings_;
  Vec2 low_{0};
  Vec2 size_{0};
  Vec2 steps_per_unit_{0};
  Steps cells_{0};
  std::vector<std::uint32_t> starts_;  // Each cell has its entries from here to the next start.
  std::vector<Entry> entries_;
};

}  // namespace gltfaim
