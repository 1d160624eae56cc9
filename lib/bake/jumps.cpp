#include "bake/jumps.hpp"

#include "math/cuts.hpp"

namespace gltfaim {
namespace {

constexpr double jump_s = 0.002;
constexpr double least_jump_rad = glm::radians(10.0);

/// Knows when the inputs of a stack jump. It looks for their cuts only once it is asked.
class InputJumps {
 public:
  explicit InputJumps(const ConstraintStack& stack) : tracks_(stack.pose().tracks()) {
    for (const auto& layer : stack.layers()) {
      const std::optional<Track>& weight = layer->task().constraint().weight_over_time;
      if (weight) tracks_.push_back(&*weight);
    }
  }

  [[nodiscard]] bool are_in(const TimeSpan& span) {
    if (!cuts_) cuts_ = find_cuts(tracks_);
    const auto whirls = [&](const Track* track) {
      std::size_t cursor = 0;
      return track->property == Property::rotation &&
             angle_between(track->rotation_at(span.start_s, cursor),
                           track->rotation_at(span.end_s, cursor)) > least_jump_rad / 2;
    };
    return has_cut(*cuts_, {span.start_s - jump_s, span.end_s + jump_s}) ||
           std::ranges::any_of(tracks_, whirls);
  }

 private:
  std::vector<const Track*> tracks_;
  std::optional<std::vector<TimeSpan>> cuts_;
};

}  // namespace

std::optional<Jump> find_jump(const ConstraintStack& stack, const LimbSamples& samples) {
  if (stack.has(&Constraint::spins)) return std::nullopt;
  const bool misses_show = std::ranges::any_of(stack.layers(), &Layer::has_missed_in_sight);
  InputJumps inputs(stack);
  std::optional<Jump> largest;
  double agreement = std::cos(least_jump_rad / 2);
  for (std::size_t place = 0; place < samples.size(); ++place) {
    const std::vector<Sample>& node = samples[place];
    for (std::size_t first = 0, last = 0; first + 1 < node.size(); ++first) {
      while (last + 1 < node.size() && node[last + 1].time_s - node[first].time_s <= jump_s) ++last;
      const Quat& from = node[first].placement.rotation;
      const Quat& to = node[last].placement.rotation;
      if (last <= first || std::abs(dot(from, to)) >= agreement) continue;
      // A source that was scaled to nothing may turn up facing anywhere.
      if (!node[first].solved && !misses_show) continue;
      if (inputs.are_in({node[first].time_s, node[last].time_s})) continue;
      agreement = std::abs(dot(from, to));
      largest = {stack.limb()[place].node, (node[first].time_s + node[last].time_s) / 2,
                 angle_between(from, to)};
    }
  }
  return largest;
}

}  // namespace gltfaim
