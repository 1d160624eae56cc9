#include "bake/speed_limit.hpp"
#include "modes/look_at/look_at.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "scene/axes.hpp"

namespace gltfaim {
namespace {

/// This mode is `look-at` with a limit on its speed.
class TurnToward final : public LookAt {
 public:
  Steering steering{.dead_zone_rad = glm::radians(5.74)};
  std::optional<double> duration_s{};
  std::string clip = "turn-toward";

  TurnToward() { hinge.about_world_up = true; }

  void check(const KeyChecker& keys) const override {
    LookAt::check(keys);
    keys.refuse_if(steering.speed_rad_per_s == 0, "speed", "turn-toward needs a speed",
                   "in degrees per second, such as 'speed: 90'");
    keys.refuse_if(writes_rest() && !duration_s, "bake",
                   "turn-toward with 'bake: none' needs a duration",
                   "it writes the pose reached after so many seconds");
    keys.idle_if(own_clip() == nullptr, "clip", "with 'bake'");
    keys.idle_if(bakes(), "duration", "in a baked clip, which keeps its length");
  }

  [[nodiscard]] bool writes_rest() const override { return bake.kind == Bake::Kind::rest_only; }
  [[nodiscard]] const std::string* own_clip() const override {
    return bake.kind == Bake::Kind::undecided ? &clip : nullptr;
  }
  [[nodiscard]] bool compounds() const override {
    return (!rest && writes_rest()) || (has_chain() && bakes()) || LookAt::compounds();
  }

  [[nodiscard]] Quat rest_rotation(const SolveInput& input,
                                   const SolveResult& result) const override {
    const std::array start_s{0.0};
    const auto heading = [&](double) {
      return std::optional(Heading{result.rotation, result.limit});
    };
    return steer(steering, {input.rest, start_s, duration_s}, heading).back().placement.rotation;
  }

  void describe(const Job& job, const Pose& pose, Notes& notes) const override {
    LookAt::describe(job, pose, notes);
    notes.push_back({"speed", "at most " + angle_text(steering.speed_rad_per_s) +
                                  " a second, and no start for a turn under " +
                                  angle_text(steering.dead_zone_rad)});
  }

  [[nodiscard]] std::unique_ptr<Motion> filter(Layer& layer, double tolerance_rad) const override {
    return limit_speed(layer, steering, bakes() ? std::nullopt : duration_s, tolerance_rad);
  }
};

// clang-format off
constexpr std::array turn_toward_keys = std::to_array<Key>({
    {"speed", "DEGREES", "", "Degrees per second; required.", "positive",
     [](Value v, TurnToward& s) { s.steering.speed_rad_per_s = glm::radians(read_positive(v)); }},
    {"dead-zone", "DEGREES", "5.74", "From standstill, do not start for a turn within this.",
     R"({"type": "number", "minimum": 0, "maximum": 180})",
     [](Value v, TurnToward& s) { s.steering.dead_zone_rad = read_angle(v); }},
    {"settle", "BOOL", "true",
     "Once turning, go on until on target; false stops at the dead zone's edge.", "switch",
     [](Value v, TurnToward& s) { s.steering.settle = read_switch(v); }},
    {"duration", "SECONDS", "until still", "How long the turn goes on.", "positive",
     [](Value v, TurnToward& s) { s.duration_s = read_positive(v); }},
    {"clip", "NAME", "turn-toward", "Without bake, the clip that the turn becomes.", "text",
     [](Value v, TurnToward& s) {
       s.clip = read_text(v);
       if (s.clip.empty()) fail_expecting(v, "a name");
     }},
});
// clang-format on

}  // namespace

Mode turn_toward_mode() {
  return {.name = "turn-toward",
          .make_settings = make_settings<TurnToward>,
          .keys = {LookAt::keys(), turn_toward_keys},
          .purpose = "Turns a node toward a target over time, at a limited speed."};
}

}  // namespace gltfaim
