#include "preview/shading.hpp"

#include "core/parallel.hpp"
#include "preview/palette.hpp"

namespace gltfaim::picture {
namespace {

constexpr double cutaway_opacity = 0.07;
constexpr double solid_opacity = 0.3;

/// Holds what one ray from the eye brings back.
struct PixelSample {
  Color color{0};
  double depth = infinity;
  bool is_turned = false;
};

class Shader {
 public:
  Shader(const Shot& shot, const RayCaster& caster, const MaterialSampler& materials, double scale)
      : shot_(shot),
        caster_(caster),
        materials_(materials),
        toward_light_(normalize(y_axis + shot.view.axes * Vec3(-0.35, 0, 0.3))),
        shadow_reach_(0.3 * scale) {}

  [[nodiscard]] PixelSample look(Pixel pixel) const {
    constexpr int most_layers = 24;
    const Ray ray = shot_.view.ray(pixel);
    PixelSample sample;
    double clear = 1;
    double from = shot_.view.lens.near;
    for (int layer = 0; layer < most_layers && clear > 0.02; ++layer) {
      const std::optional<Hit> hit = caster_.first_hit(ray, from, shot_.view.lens.far);
      if (!hit) break;
      from = hit->beyond;
      const Layer surface = layer_at(*hit, ray);
      if (surface.opacity == 0) continue;
      sample.color += clear * surface.opacity * lit(surface, *hit, ray);
      clear *= 1 - surface.opacity;
      if (surface.opacity > solid_opacity && sample.depth == infinity) {
        sample.depth = hit->along;
        sample.is_turned = surface.is_turned;
      }
    }
    sample.color += clear * palette::backdrop;
    return sample;
  }

 private:
  struct Layer : MaterialSample {
    Vec3 normal;  ///< It is the face's, on the side that is seen.
    bool is_turned;
  };

  [[nodiscard]] Layer layer_at(const Hit& hit, const Ray& ray) const {
    Layer layer{materials_.at(hit), hit.facet.normal(), hit.item->has_turned(hit.facet.face)};
    const bool is_back = dot(layer.normal, ray.direction) > 0;
    const bool is_culled = is_back && !layer.material->is_double_sided;
    if (is_back) layer.normal = -layer.normal;
    if (!is_finite(layer.normal) || (is_culled && shot_.is_scene_camera)) {
      layer.opacity = 0;
    } else if (!layer.is_turned && shot_.cuts_away(hit)) {
      layer.opacity *= cutaway_opacity;
    } else if (!layer.is_turned && is_culled) {
      layer.opacity *= solid_opacity;
    }
    return layer;
  }

  /// Returns 0 in full shadow, and up to 1. A shadow fades with distance, so that a ceiling does
  /// not black out a room.
  [[nodiscard]] double light_visibility(const Hit& hit, const Vec3& normal) const {
    const Ray ray{hit.point() + shot_.view.pixel_length(hit.along) * normal, toward_light_};
    const std::optional<Hit> blocker = caster_.first_hit(ray, 0, shadow_reach_);
    if (!blocker || shot_.cuts_away(*blocker)) return 1;
    return 1 - materials_.at(*blocker).opacity * (1 - blocker->along / shadow_reach_);
  }

  [[nodiscard]] Color lit(const Layer& layer, const Hit& hit, const Ray& ray) const {
    Vec3 normal = hit.facet.smooth_normal(hit.weights);
    if (dot(normal, layer.normal) < 0) normal = -normal;
    if (dot(normal, layer.normal) < 0.5) normal = layer.normal;  // Some normals are askew.
    double key = std::max(dot(normal, toward_light_), 0.0);
    if (key > 0 && layer.opacity > solid_opacity) key *= light_visibility(hit, layer.normal);
    const double headlight = std::abs(dot(normal, normalize(ray.direction)));
    const double light = 0.17 + 0.05 * normal.y + 0.35 * headlight + 0.48 * key;

    // The sheen lets black show its shape, and stand out from the backdrop.
    const double sheen = 0.015 + 0.1 * (1 - headlight) * (1 - headlight) * (1 - headlight);
    Color color = 0.92 * layer.color + sheen;
    if (layer.is_turned) color = mix(color, palette::turned * palette::turned, 0.1);
    return sqrt(min(color * light + 0.5 * layer.material->emissive, 1.0));
  }

  const Shot& shot_;
  const RayCaster& caster_;
  const MaterialSampler& materials_;
  Vec3 toward_light_;
  double shadow_reach_;
};

template <class Visit>
void for_each_pixel(Size size, const Visit& visit) {
  parallel_for(static_cast<std::size_t>(size.y), 4, [&](std::size_t y) {
    for (int x = 0; x < size.x; ++x) visit(x, static_cast<int>(y));
  });
}

bool is_on_edge(const Grid<PixelSample>& samples, int x, int y) {
  constexpr double visible_step = 0.06;
  const auto differs = [&](int other_x, int other_y) {
    return samples.holds(other_x, other_y) &&
           largest_part(samples.at(other_x, other_y).color - samples.at(x, y).color) > visible_step;
  };
  return differs(x - 1, y) || differs(x + 1, y) || differs(x, y - 1) || differs(x, y + 1);
}

/// Returns how much of a pixel the outline covers, which runs just outside all that has turned.
double outline_at(const Grid<PixelSample>& samples, int x, int y) {
  constexpr int width = 2;
  if (samples.at(x, y).is_turned) return 0;
  int turned = 0;
  for (int near_y = y - width; near_y <= y + width; ++near_y) {
    for (int near_x = x - width; near_x <= x + width; ++near_x) {
      if (samples.holds(near_x, near_y) && samples.at(near_x, near_y).is_turned) ++turned;
    }
  }
  return std::min(turned / 5.0, 1.0);
}

}  // namespace

Panel shade_panel(const Shot& shot, const RayCaster& caster, const MaterialSampler& materials,
                  double scale) {
  const Shader shader(shot, caster, materials, scale);
  const Size size = shot.view.size;
  Grid<PixelSample> samples(size, {});
  for_each_pixel(size, [&](int x, int y) { samples.at(x, y) = shader.look({x + 0.5, y + 0.5}); });

  Panel panel{Canvas(size, {}), Grid<double>(size, infinity), Grid<std::uint8_t>(size, 0)};
  for_each_pixel(size, [&](int x, int y) {
    Color color = samples.at(x, y).color;
    if (is_on_edge(samples, x, y)) {
      for (const Pixel offset : {Pixel(0.3, 0.1), {0.9, 0.3}, {0.7, 0.9}, {0.1, 0.7}}) {
        color += shader.look(Pixel(x, y) + offset).color;
      }
      color /= 5;
    }
    panel.canvas.at(x, y) = mix(color, palette::turned, outline_at(samples, x, y));
    panel.depths.at(x, y) = samples.at(x, y).depth;
    panel.is_busy.at(x, y) = samples.at(x, y).is_turned ? 1 : 0;
  });
  return panel;
}

}  // namespace gltfaim::picture
