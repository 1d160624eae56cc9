#include "bake/eased_motion.hpp"

#include <fmt/format.h>

#include "bake/sampling.hpp"
#include "math/cuts.hpp"
#include "math/fit.hpp"

namespace gltfaim {
namespace {

/// A change is kept as a placement: the turn in the parent's space, and the move of the pivot.
class EasedMotion final : public Motion {
 public:
  explicit EasedMotion(Layer& layer)
      : layer_(layer),
        writes_(layer.task().writes),
        source_(place_in(writes_, layer.task().source)),
        changes_(writes_.size()) {}

  void average(Motion& motion, const Tolerance& tolerance) {
    // Keys this close lie on straight lines, whichever mean the angles are measured from.
    constexpr double widest_arc_rad = 0.25;

    Timing timing{layer_.pose().tracks()};
    motion.add_timing(timing);
    const std::vector<TimeSpan> cuts = find_cuts(layer_.pose().own_tracks());
    Easing easing = easing_of(layer_, cuts, tolerance.angle_rad);
    const LimbSamples samples = sample_clip(
        layer_, timing, cuts, writes_.size(), {}, [&](double time_s, std::span<Sample> nodes) {
          const bool is_solved = motion.seek(time_s);
          for (std::size_t i = 0; i < nodes.size(); ++i) {
            nodes[i] = {.placement = is_solved ? change_at(i) : Placement{}, .bound = tolerance};
          }
          return is_solved;
        });

    easing.loops = loops(motion, tolerance);
    for (std::size_t i = 0; i < writes_.size(); ++i) {
      if (!writes_[i].changes()) continue;
      Track turns{.property = Property::rotation};
      Track moves;
      for (const Sample& key : reduce_keys(
               samples[i], {tolerance.angle_rad / 10, tolerance.distance / 10}, widest_arc_rad)) {
        turns.times_s.push_back(key.time_s);
        turns.values.push_back(xyzw(key.placement.rotation));
        moves.values.emplace_back(key.placement.translation, 0);
      }
      moves.times_s = turns.times_s;
      if (writes_[i].rotation) changes_[i].turns = ease(turns, easing);
      if (writes_[i].translation) changes_[i].moves = ease(moves, easing);
    }
  }

  bool seek(double time_s) override {
    if (!layer_.seek_input(time_s)) return false;
    for (std::size_t i = 0; i < writes_.size(); ++i) {
      auto& [turns, moves, cursors] = changes_[i];
      Placement& placement = local(i).placement;
      const Vec3 arm = arm_of(i);
      Vec3 pivot = placement.translation + placement.rotation * arm;
      if (moves) pivot += moves->vector_at(time_s, cursors[0]);
      if (turns) placement.rotation = turns->rotation_at(time_s, cursors[1]) * start_of(i);
      placement.translation = pivot - placement.rotation * arm;
    }
    return true;
  }

  void add_timing(Timing& timing) const override {
    layer_.add_input_timing(timing);
    timing.add_feature(std::min(smooth_step_s, layer_.task().constraint().ease_s / 4));
  }

 private:
  struct Change {
    std::optional<Track> turns;
    std::optional<Track> moves;
    std::array<std::size_t, 2> cursors{};
  };

  [[nodiscard]] Transform& local(std::size_t i) const {
    return layer_.pose().local(layer_.places()[i]);
  }

  [[nodiscard]] Vec3 arm_of(std::size_t i) const {
    const bool has_pivot = i == source_ && !layer_.task().constraint().pivot.is_origin();
    return has_pivot ? local(i).stretch() * layer_.local_pivot() : zero;
  }

  /// Returns the rotation that the rule starts from.
  [[nodiscard]] Quat start_of(std::size_t i) const {
    const std::optional<Quat>& rest = layer_.task().constraint().rest;
    return i == source_ && rest ? *rest : layer_.found()[i].rotation;
  }

  [[nodiscard]] Placement change_at(std::size_t i) const {
    const Placement& found = layer_.found()[i];
    const Placement& result = local(i).placement;
    const Vec3 arm = arm_of(i);
    return {result.translation + result.rotation * arm - found.translation - found.rotation * arm,
            result.rotation * conjugate(start_of(i))};
  }

  /// Says whether what the task writes is the same at both ends of the clip.
  [[nodiscard]] bool loops(Motion& motion, const Tolerance& tolerance) const {
    std::vector<Placement> first;
    if (!motion.seek(layer_.pose().span.start_s)) return false;
    for (std::size_t i = 0; i < writes_.size(); ++i) first.push_back(local(i).placement);
    if (!motion.seek(layer_.pose().span.end_s)) return false;
    for (std::size_t i = 0; i < writes_.size(); ++i) {
      const Placement& last = local(i).placement;
      const double apart_rad = angle_between(first[i].rotation, last.rotation);
      if (writes_[i].rotation && apart_rad > std::max(tolerance.angle_rad, loop_seam_rad))
        return false;
      const double apart = distance(first[i].translation, last.translation);
      if (writes_[i].translation && apart > 10 * tolerance.distance) return false;
    }
    return true;
  }

  Layer& layer_;
  std::span<const Write> writes_;
  std::size_t source_;
  std::vector<Change> changes_;
};

}  // namespace

Easing easing_of(const Layer& layer, std::span<const TimeSpan> cuts, double tolerance_rad) {
  const Task& task = layer.task();
  const Easing easing{task.constraint().ease_s, cuts, false, tolerance_rad / 20};
  const double length_s = layer.pose().span.length_s();
  if (length_s > easing.step_s() * static_cast<double>(layer.most_samples())) {
    const std::size_t nodes = layer.pose().limb().size();
    task.rule->at.fail(
        fmt::format("an 'ease' of {} s in a clip of {:.4g} s takes more than {} samples{}",
                    easing.width_s, length_s, layer.most_samples(),
                    nodes > 1 ? fmt::format(" for each of {} nodes", nodes) : ""),
        "raise 'ease', or leave it out");
  }
  return easing;
}

std::unique_ptr<Motion> ease_motion(Layer& layer, Motion& motion, const Tolerance& tolerance) {
  auto eased = std::make_unique<EasedMotion>(layer);
  eased->average(motion, tolerance);
  return eased;
}

}  // namespace gltfaim
