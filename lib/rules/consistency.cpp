#include "rules/consistency.hpp"

#include <fmt/core.h>

namespace gltfaim {
namespace {

struct Checker {
  const Rule& rule;
  const Settings& settings;
  FunctionRef<KeyOrigin(std::string_view)> origin_of;
  Log& log;

  void refuse_if(bool is_wrong, std::string_view key, const char* message,
                 const char* hint = "") const {
    if (!is_wrong) return;
    const Location* at = origin_of(key).at;
    log.error("faults in the rules",
              [&] { return (at == nullptr ? rule.at : *at).describe(message, hint); });
  }

  void idle_if(bool is_idle, std::string_view key, std::string_view circumstance) const {
    if (!is_idle || !origin_of(key).is_own) return;
    log.warning("keys that have no effect", [&] {
      return origin_of(key).at->describe(fmt::format("'{}' has no effect {}", key, circumstance));
    });
  }

  void check_common() const {
    refuse_if(settings.limit.form == Limit::Form::about_hinge && !settings.aiming.hinge, "limit",
              "a limit of [min, max] needs a hinge", "or give one number: the largest turn");
    refuse_if(settings.instances.value_or(false) && !settings.writes_rest(), "instances",
              "instances turn only at rest, since glTF cannot animate them", "write 'bake: none'");
    idle_if(!settings.bakes() && !settings.has_own_clip(), "max-error", "when nothing is baked");
  }

  void check_aiming() const {
    const Aiming& aiming = settings.aiming;
    const bool has_world_up = aiming.world_up.axis || aiming.world_up.node;
    refuse_if(aiming.roll_rad != 0 && aiming.hinge, "roll", "roll needs 'hinge: none'",
              "a hinge leaves no freedom to roll");
    refuse_if(aiming.roll_rad != 0 && !has_world_up, "roll",
              "roll is measured from a world-up, and there is none");
    refuse_if(aiming.hinge.about_world_up && !has_world_up, "world-up",
              "'hinge: up' needs a world-up", "give a local axis as hinge, or 'hinge: none'");
    refuse_if(aiming.up && are_parallel(*aiming.up, aiming.forward.value_or(z_axis)), "up",
              "up lies along forward", "give two different axes; forward is along z unless given");
    idle_if(rule.target.kind != Target::Kind::nodes, "at", "on a point or a direction");
    idle_if(rule.target.kind == Target::Kind::direction, "offset", "on a direction");
  }

  void check_alignment() const {
    const Alignment& alignment = settings.alignment;
    const Normal::Kind kind = alignment.target_normal.kind;
    const bool is_direction = rule.target.kind == Target::Kind::direction;
    refuse_if(rule.target.kind == Target::Kind::point, "target",
              "a point has no normal to align to", "give a node, or {direction: [x, y, z]}");
    refuse_if(is_direction && alignment.contact, "contact",
              "contact needs a surface, and the target is a direction");
    refuse_if(settings.limit.form == Limit::Form::yaw_pitch, "limit",
              "a limit on yaw and pitch is for aiming", "give one number: the largest turn");
    idle_if(!alignment.contact, "gap", "without 'contact: true'");
    idle_if(is_direction, "target-normal", "on a direction");
    const bool is_fixed = is_direction || kind == Normal::Kind::axis ||
                          kind == Normal::Kind::plane || kind == Normal::Kind::face;
    for (const char* key : {"smooth", "radius"})
      idle_if(is_fixed, key, "unless the normal is taken from a surface");
  }

  void check_turning() const {
    const bool is_step = settings.bake.kind == Bake::Kind::rest_only;
    refuse_if(settings.turning.steering.speed_rad_per_s == 0, "speed", "turn-toward needs a speed",
              "in degrees per second, such as 'speed: 90'");
    refuse_if(is_step && !settings.turning.duration_s, "bake",
              "turn-toward with 'bake: none' needs a duration",
              "it writes the pose reached after so many seconds");
    idle_if(!settings.has_own_clip(), "clip", "with 'bake'");
    idle_if(!settings.has_own_clip() && !is_step, "duration",
            "in a baked clip, which keeps its length");
  }
};

}  // namespace

void check_consistency(const Rule& rule, const Settings& settings,
                       FunctionRef<KeyOrigin(std::string_view)> origin_of, Log& log) {
  const Checker checker{rule, settings, origin_of, log};
  checker.check_common();
  if (settings.aims()) checker.check_aiming();
  if (settings.mode == Mode::align_normal) checker.check_alignment();
  if (settings.mode == Mode::turn_toward) checker.check_turning();
}

}  // namespace gltfaim
