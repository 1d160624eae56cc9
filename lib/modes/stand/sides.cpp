#include "modes/stand/sides.hpp"

#include <algorithm>

#include "math/convex_hull.hpp"
#include "modes/stand/surface_samples.hpp"

namespace gltfaim::stand {
namespace {

/// Gives places in a unit box as they are when it stands on one side, with the height as y.
struct SideFrame {
  int axis;
  double sign;

  [[nodiscard]] Vec3 operator()(const Vec3& place) const {
    return {place[(axis + 2) % 3], sign > 0 ? place[axis] : 1 - place[axis], place[(axis + 1) % 3]};
  }
};

/// A coarse picture of the body from straight below.
class Underside {
 public:
  /// Whatever is lower than `touching` touches the floor.
  Underside(std::span<const SurfaceSample> samples, const SideFrame& frame, double touching)
      : touching_(touching) {
    constexpr double layer_height = 0.02;
    for (const SurfaceSample& sample : samples) {
      const Vec3 place = frame(sample.place);
      pixel_at(place).height = std::min(pixel_at(place).height, place.y);
    }
    for (const SurfaceSample& sample : samples) {
      const Vec3 place = frame(sample.place);
      Pixel& pixel = pixel_at(place);
      if (place.y > pixel.height + layer_height) continue;
      const double downward = -frame.sign * sample.normal[frame.axis];
      pixel.samples += 1;
      pixel.downward += downward;
      pixel.level += downward > 0.999 ? 1 : 0;
    }
  }

  [[nodiscard]] double touching_share() const {
    return mean([&](const Pixel& pixel) { return pixel.height < touching_ ? 1 : 0; });
  }
  [[nodiscard]] double open_share() const {
    return mean([](const Pixel& pixel) { return pixel.downward < -pixel.samples / 2 ? 1 : 0; });
  }
  [[nodiscard]] double raised_share() const {
    return mean(
        [&](const Pixel& pixel) { return is_low(pixel) ? 0 : pixel.level / pixel.samples; });
  }

  /// The number of separate patches near the floor. A gap of one pixel does not part them.
  [[nodiscard]] int count_patches() const {
    std::vector<glm::ivec2> left;
    for (int i = 0; i < width * width; ++i) {
      if (is_low(pixels_[static_cast<unsigned>(i)])) left.emplace_back(i / width, i % width);
    }
    int patches = 0;
    for (auto next = left.begin(), reached = next; next != left.end(); ++next) {
      if (next == reached) {
        ++patches;
        ++reached;
      }
      reached = std::partition(reached, left.end(), [&](const glm::ivec2& other) {
        return std::abs(other.x - next->x) <= 2 && std::abs(other.y - next->y) <= 2;
      });
    }
    return patches;
  }

 private:
  static constexpr int width = 20;

  /// The lowest layer of the surface over one square of the floor.
  struct Pixel {
    double height = infinity;
    double samples = 0;
    double downward = 0;  // The sum of the downward parts of the samples' normals.
    double level = 0;     // The number of samples that face straight down.
  };

  [[nodiscard]] bool is_low(const Pixel& pixel) const { return pixel.height < 2 * touching_; }

  Pixel& pixel_at(const Vec3& place) {
    const glm::ivec3 cell = glm::clamp(glm::ivec3(place * double{width}), 0, width - 1);
    return pixels_[static_cast<unsigned>(cell.x * width + cell.z)];
  }

  template <class Measure>
  [[nodiscard]] double mean(const Measure& measure) const {
    double sum = 0;
    double covered = 0;
    for (const Pixel& pixel : pixels_) {
      if (pixel.samples == 0) continue;
      sum += measure(pixel);
      covered += 1;
    }
    return covered == 0 ? 0 : sum / covered;
  }

  double touching_;
  std::vector<Pixel> pixels_ = std::vector<Pixel>(std::size_t{width} * width);
};

Vec3 center_of(std::span<const SurfaceSample> samples) {
  if (samples.empty()) return Vec3(0.5);
  Vec3 sum = zero;
  for (const SurfaceSample& sample : samples) sum += sample.place;
  return sum / static_cast<double>(samples.size());
}

/// The outline, from above, of the corners that are lower than `height`.
Polygon outline_below(std::span<const Vec3> corners, const SideFrame& frame, double height) {
  std::vector<Vec2> low;
  for (const Vec3& corner : corners) {
    if (const Vec3 place = frame(corner); place.y < height) low.emplace_back(place.x, place.z);
  }
  return convex_outline(low);
}

}  // namespace

Solved<Sides> measure_sides(const Body& body) {
  const Solved<std::vector<Vec3>> outermost = body.outermost_vertices();
  if (!outermost) return outermost.status;
  Box box;
  for (const Vec3& vertex : *outermost) box.include(vertex);
  std::vector<Vec3> corners = *outermost;
  for (Vec3& corner : corners) corner = (corner - box.min) / box.size();

  const std::vector<SurfaceSample> samples = sample_surface(body, box);
  const Asymmetry asymmetry = measure_asymmetry(samples);
  const Vec3 center = center_of(samples);

  Sides sides;
  for (int i = 0; i < 6; ++i) {
    const SideFrame frame{.axis = i / 2, .sign = i % 2 == 0 ? 1.0 : -1.0};
    // The floor has some give: 1% of the body's size, but no more than 4% of its height.
    const double touching =
        std::min(0.01 * largest_part(box.size()) / box.size()[frame.axis], 0.04);
    const Polygon support = outline_below(corners, frame, touching);
    const Underside underside(samples, frame, touching);
    const bool is_stable = depth_inside(support, {frame(center).x, frame(center).z}) > 0;
    sides.at(static_cast<unsigned>(i)) = {
        .up = Mat3(frame.sign)[frame.axis],
        .origin = frame(-box.min / box.size()),
        .support = area_of(support) / area_of(outline_below(corners, frame, infinity)),
        .is_stable = is_stable,
        .has_feet = is_stable && underside.touching_share() < 0.3 && underside.count_patches() >= 3,
        .open_share = underside.open_share(),
        .raised_share = underside.raised_share(),
        .mirror_asymmetry = asymmetry.mirrored[frame.axis],
        .turn_asymmetry = asymmetry.quarter_turn[frame.axis]};
  }
  return sides;
}

}  // namespace gltfaim::stand
