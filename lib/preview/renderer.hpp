#pragma once

#include "preview/framing.hpp"
#include "preview/material_sampler.hpp"

namespace gltfaim::picture {

/// Draws the views of one picture, which share their meshes, their colours and their vantage.
class Renderer {
 public:
  /// With `is_one_of_many`, the vantage does not depend on the scene, so that scenes can be
  /// compared.
  Renderer(Scene& scene, const Preview& preview, Log& log, bool is_one_of_many = false);

  /// Returns the width over the height that a scene camera asks for.
  [[nodiscard]] std::optional<double> camera_aspect() const;
  /// Returns the list before and, if there are rules, the one after.
  [[nodiscard]] std::span<const DrawList> lists(std::size_t moment) const {
    return moments_[moment].lists;
  }

  /// Returns a view for each of the moment's lists, or only for the last.
  [[nodiscard]] std::vector<Canvas> draw(std::size_t moment, Size size, bool only_last = false);

  /// Says what a reader should know of the views that have been drawn, such as "cut open".
  [[nodiscard]] std::vector<std::string> remarks() const;

 private:
  struct Moment {
    std::vector<DrawList> lists;
    Focus focus;
  };

  [[nodiscard]] Focus frame_of(std::size_t moment) const;
  [[nodiscard]] Shot overview(std::size_t moment, const RayCaster& caster, Size size);

  Scene& scene_;
  const Preview& preview_;
  Shapes shapes_;
  std::vector<Moment> moments_;
  std::optional<MaterialSampler> materials_;
  TriangleTrees triangle_trees_;
  std::optional<Lens> lens_;
  std::optional<Vantage> vantage_;
  bool is_cut_open_ = false;
};

/// Returns "3 of 4 on target". A node with instances counts once, and only if all are on target.
[[nodiscard]] std::string tally_of(const DrawList& list);

}  // namespace gltfaim::picture
