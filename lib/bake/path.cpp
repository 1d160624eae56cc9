#include "bake/path.hpp"

#include "bake/sampling.hpp"
#include "math/cuts.hpp"

namespace gltfaim {

Vec3 pivot_at(Layer& layer, double time_s) {
  // A lower layer with no solution leaves the source where the clip has it.
  std::ignore = layer.seek_input(time_s);
  const Transform& local = layer.local();
  return layer.parent_world().point(layer.task().constraint().pivot.is_origin()
                                        ? local.placement.translation
                                        : local.affine().point(layer.local_pivot()));
}

std::vector<TimeSpan> path_cuts(Layer& layer) {
  std::vector<TimeSpan> cuts = find_cuts(layer.pose().own_tracks());
  std::erase_if(cuts, [&](const TimeSpan& cut) {
    const Vec3 before = pivot_at(layer, cut.start_s - cut.length_s());
    const Vec3 start = pivot_at(layer, cut.start_s);
    const Vec3 end = pivot_at(layer, cut.end_s);
    const Vec3 after = pivot_at(layer, cut.end_s + cut.length_s());
    return distance(start, end) <= 3 * std::max(distance(before, start), distance(end, after));
  });
  return cuts;
}

std::optional<Travel> trace_travel(Layer& layer, double tolerance_rad) {
  const Constraint& constraint = layer.task().constraint();
  const TravelWindow window{layer.task().rule->target.travel_s, constraint.reverses,
                            constraint.reads_acceleration()};
  const StackPose& pose = layer.pose();
  const auto& own_path =
      pose.start()[place_in(pose.limb(), layer.task().source)].tracks()[Property::translation];
  const NodeId vehicle = own_path && !own_path->is_constant() ? none : pose.vehicle();
  const auto waypoint_at = [&](double time_s) {
    return Waypoint{time_s, pivot_at(layer, time_s),
                    vehicle == none ? zero : pose.scene_pose().origin(vehicle)};
  };

  // An error in the path bends the direction by its share of the way covered in a window.
  const double steady = window.has_acceleration
                            ? tolerance_rad * gravity * window.width_s * window.width_s / 50
                            : infinity;
  const auto bend_of = [&](const Waypoint& start, const Waypoint& middle, const Waypoint& end) {
    const double per_s = 1 / (end.time_s - start.time_s);
    const double speed = distance(start.position, end.position) * per_s;
    const Vec3 expected = mix(start.position, end.position, (middle.time_s - start.time_s) * per_s);
    const double allowed = std::min(tolerance_rad * speed * window.width_s / 5, steady) + 1e-9 +
                           1e-14 * largest_part(middle.position);
    return distance(middle.position, expected) / allowed;
  };
  const auto is_straight = [&](const auto&... points) { return !(bend_of(points...) > 1); };

  const std::vector<TimeSpan> cuts = path_cuts(layer);
  std::vector<Waypoint> path;
  trace_curve(tracing_times(layer, cuts), waypoint_at, is_straight, [&](Waypoint point) {
    const double step_s = path.empty() ? point.time_s : (path.back().time_s + point.time_s) / 2;
    point.is_cut = has_cut(cuts, {step_s, step_s});
    path.push_back(point);
    if (path.size() > layer.most_samples()) layer.fail_on_length();
  });
  // Each half of a straight step bends by a quarter as much, so a smaller bend needs no middle.
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    path[i].is_spare = !path[i - 1].is_spare && !path[i].is_cut && !path[i + 1].is_cut &&
                       bend_of(path[i - 1], path[i], path[i + 1]) <= 0.25;
  }
  std::optional<Travel> travel = find_travel(std::move(path), window);
  if (travel) mark_corners(*travel, tolerance_rad / (smooth_step_s / 4));
  return travel;
}

}  // namespace gltfaim
