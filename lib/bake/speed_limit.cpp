#include "bake/speed_limit.hpp"

#include "math/fit.hpp"

namespace gltfaim {
namespace {

class SpeedLimit final : public Motion {
 public:
  explicit SpeedLimit(Layer& layer) : layer_(layer) {
    const double start_s = layer.pose().span.start_s;
    if (!layer.seek_input(start_s)) layer.pose().seek(start_s);
    first_rotation_ = layer.local().placement.rotation;
    if (!layer.is_first()) layer.hold_rotation(first_rotation_);
  }

  void pursue(const Steering& steering, std::optional<double> duration_s, double tolerance_rad) {
    StackPose& pose = layer_.pose();
    // The source's own keys are no breakpoints here, so that a second run takes the very same
    // steps.
    const std::vector<double> breakpoints_s = pose.breakpoints(
        pose.scene_pose().tracks(), std::min(pose.span.end_s, duration_s.value_or(infinity)));
    if (breakpoints_s.back() - breakpoints_s.front() >
        steering_step_s * static_cast<double>(layer_.most_samples())) {
      layer_.fail_on_length();
    }
    const Course course = layer_.task().constraint().own_clip() != nullptr
                              ? Course{rest(), breakpoints_s, duration_s}
                              : Course{first_rotation_, breakpoints_s, pose.span.end_s};
    const std::vector<Sample> path =
        steer(steering, course, [&](double time_s) { return heading_at(time_s); });
    for (const Sample& key : reduce_keys(path, {tolerance_rad / 25})) {
      path_.times_s.push_back(key.time_s);
      path_.values.push_back(xyzw(key.placement.rotation));
    }
    pose.span.end_s = path.back().time_s;
  }

  bool seek(double time_s) override {
    if (!layer_.seek_input(time_s)) return false;
    const Quat carried = carry();
    layer_.turn_chain(carried * rest(), carried * path_.rotation_at(time_s, cursor_));
    return true;
  }

  void add_timing(Timing& timing) const override {
    layer_.add_input_timing(timing);
    timing.tracks.push_back(&path_);
  }

 private:
  [[nodiscard]] Quat rest() const {
    return layer_.task().constraint().rest.value_or(first_rotation_);
  }

  /// Returns how far lower layers have turned the source since the start. The pursuit rides on
  /// that, as a tank steers on the slope that tilts it.
  [[nodiscard]] Quat carry() const {
    return layer_.is_first() ? identity
                             : layer_.local().placement.rotation * conjugate(first_rotation_);
  }

  std::optional<Heading> heading_at(double time_s) {
    if (!layer_.seek_input(time_s)) return std::nullopt;
    const Quat carried = carry();
    SolveInput input = layer_.input();
    Placement& placement = input.local.placement;
    input.parent = input.parent * Affine{glm::mat3_cast(carried), placement.translation};
    placement = {zero, conjugate(carried) * placement.rotation};
    input.rest = rest();
    const Solved<SolveResult>& result = layer_.solve(input);
    return result ? std::optional(Heading{result->rotation, result->limit}) : std::nullopt;
  }

  Layer& layer_;
  Quat first_rotation_ = identity;
  Track path_{.property = Property::rotation};
  std::size_t cursor_ = 0;
};

}  // namespace

std::unique_ptr<Motion> limit_speed(Layer& layer, const Steering& steering,
                                    std::optional<double> duration_s, double tolerance_rad) {
  auto motion = std::make_unique<SpeedLimit>(layer);
  motion->pursue(steering, duration_s, tolerance_rad);
  return motion;
}

}  // namespace gltfaim
