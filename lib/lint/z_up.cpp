#include "lint/z_up.hpp"

#include <fmt/format.h>

namespace gltfaim {

bool is_z_up_model(const Task& task, SceneCache& cache) {
  constexpr double sine_of_one_degree = 0.0175;
  const Node& node = cache.scene()[task.source];
  if (task.subject != task.source || task.turns_instances || node.faces_minus_z()) return false;
  cache.input().freeze(node.parent);
  const Vec3 z_world = cache.input().world(node.parent).linear *
                       (node.local.placement.rotation * (node.local.stretch() * z_axis));
  const Vec3 level = across(z_world, y_axis);
  return dot(level, level) < sine_of_one_degree * sine_of_one_degree * dot(z_world, z_world);
}

void warn_of_z_up(const Task& task, SceneCache& cache,
                  FunctionRef<std::string(const StandingAxes&)> upright_keys,
                  std::string_view tipping_keys, Log& log) {
  log.warning("Z-up models that will tip over", [&] {
    const StandingAxes axes = standing_axes(cache.input().world(task.source).linear);
    return task.rule->at.describe(
        fmt::format("{} stands on its local z (Z-up), so the default axes will tip it over",
                    cache.scene().label(task.source)),
        fmt::format("to keep it upright, give '{}'; to tip it, give '{}'", upright_keys(axes),
                    tipping_keys));
  });
}

}  // namespace gltfaim
