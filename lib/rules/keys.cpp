#include "rules/keys.hpp"

#include "rules/key_values.hpp"
#include "rules/values.hpp"

namespace gltfaim {
namespace {

using enum KeyGroup;
using Value = const Yaml&;

bool is_second_of(Value value, std::string_view first, std::string_view second) {
  return read_choice(value, std::array{first, second}) == 1;
}

double read_angle(Value value) { return glm::radians(read_number(value, 0, 180)); }

// clang-format off
constexpr std::array key_table = std::to_array<Key>({
    {"source", every_mode, "SELECTOR", "", "The nodes that turn.", "selector",
     [](Value v, Rule& r, Settings&) { r.source = read_selector(v); }},
    {"target", every_mode, "TARGET", "",
     "What they turn to: a selector, {point: [x, y, z]} or {direction: [x, y, z]}.", "target",
     [](Value v, Rule& r, Settings&) { r.target = read_target(v); }},
    {"name", every_mode, "TEXT", "", "A label for messages and reports.", "text",
     [](Value v, Rule& r, Settings&) { r.name = read_text(v); }},
    {"mode", every_mode, "MODE", "", "look-at, align-normal or turn-toward.",
     R"({"enum": ["look-at", "align-normal", "turn-toward", "normal-alignment", "normal"]})",
     [](Value v, Rule&, Settings& s) { s.mode = read_mode(v); }},
    {"files", every_mode, "GLOB", "all", "Apply the rule only to scenes whose path ends so.", "texts",
     [](Value v, Rule&, Settings& s) {
       for (Value glob : one_or_many(v)) s.files.push_back(read_text(glob));
     }},
    {"expect", every_mode, "N|any", "at least 1", "How many sources must match.",
     R"({"anyOf": [{"type": "integer", "minimum": 0}, {"const": "any"}]})",
     [](Value v, Rule&, Settings& s) {
       s.expects_any = is_word(v, "any");
       if (!s.expects_any) s.expect = read_whole(v);
     }},
    {"pick", every_mode, "nearest|average", "", "What to do with several targets.",
     R"({"enum": ["nearest", "average"]})",
     [](Value v, Rule&, Settings& s) {
       s.pick = is_second_of(v, "nearest", "average") ? Settings::Pick::average
                                                      : Settings::Pick::nearest;
     }},
    {"pivot", every_mode, "POINT", "origin",
     "The source's point that stays still: origin, center, top, bottom or [x, y, z].", "point",
     [](Value v, Rule&, Settings& s) { s.pivot = read_point(v); }},
    {"weight", every_mode, "0..1", "1", "The share of the turn to make.",
     R"({"type": "number", "minimum": 0, "maximum": 1})",
     [](Value v, Rule&, Settings& s) { s.weight = read_number(v, 0, 1); }},
    {"limit", every_mode, "LIMIT", "none",
     "The largest turn from rest: degrees, [min, max] about a hinge, or "
     "{yaw: [min, max], pitch: [min, max]}.", "limit",
     [](Value v, Rule&, Settings& s) { s.limit = read_limit(v); }},
    {"rest", every_mode, "ROTATION", "input",
     "The rotation to start from: input, identity or [x, y, z, w].", "rotation",
     [](Value v, Rule&, Settings& s) { s.rest = read_rest(v); }},
    {"on-miss", every_mode, "error|skip", "error", "What to do with a source that has no solution.",
     R"({"enum": ["error", "skip"]})",
     [](Value v, Rule&, Settings& s) { s.skips_misses = is_second_of(v, "error", "skip"); }},
    {"instances", every_mode, "BOOL", "",
     "For a GPU-instanced source: true turns each instance, false the node.", "switch",
     [](Value v, Rule&, Settings& s) { s.instances = read_switch(v); }},
    {"bake", every_mode, "CLIPS", "",
     "all solves the rest pose and every clip, none the rest pose, and names those clips.",
     R"({"anyOf": [{"enum": ["all", "none"]}, {"$ref": "#/definitions/texts"}]})",
     [](Value v, Rule&, Settings& s) { s.bake = read_bake(v); }},
    {"max-error", every_mode, "DEGREES", "0.1", "How far baked playback may stray.",
     R"({"type": "number", "minimum": 0.001, "maximum": 90})",
     [](Value v, Rule&, Settings& s) { s.max_error_rad = glm::radians(read_number(v, 0.001, 90)); }},

    {"forward", aiming, "AXIS", "auto",
     "The local axis to point; auto is -z for a camera or light, else +z.",
     R"({"anyOf": [{"const": "auto"}, {"$ref": "#/definitions/axis"}]})",
     [](Value v, Rule&, Settings& s) {
       constexpr std::array<std::string_view, 1> automatic{"auto"};
       if (!is_word(v, "auto")) s.aiming.forward = read_axis(v, automatic);
     }},
    {"up", aiming, "AXIS", "+y", "The local axis to keep upright; +z when forward lies along y.", "axis",
     [](Value v, Rule&, Settings& s) { s.aiming.up = read_axis(v); }},
    {"world-up", aiming, "AXIS", "+y",
     "Where up is: an axis, {node: N}, {node: N, axis: A}, or none for the smallest turn.", "worldUp",
     [](Value v, Rule&, Settings& s) { s.aiming.world_up = read_world_up(v); }},
    {"roll", aiming, "DEGREES", "0", "Added afterward, right-handed about the line of sight.",
     R"({"type": "number"})",
     [](Value v, Rule&, Settings& s) { s.aiming.roll_rad = glm::radians(std::remainder(read_number(v), 360)); }},
    {"hinge", aiming, "AXIS|up|none", "none; up for turn-toward",
     "Turn only about this local axis, or about world-up.",
     R"({"anyOf": [{"enum": ["up", "none"]}, {"$ref": "#/definitions/axis"}]})",
     [](Value v, Rule&, Settings& s) { s.aiming.hinge = read_hinge(v); }},
    {"at", aiming, "POINT", "origin",
     "The target's point to aim at: origin, center, top, bottom or [x, y, z].", "point",
     [](Value v, Rule&, Settings& s) { s.aiming.at = read_point(v); }},
    {"offset", aiming, "VECTOR", "", "A world vector added to the target's point.", "vector",
     [](Value v, Rule&, Settings& s) { s.aiming.offset_world = read_vector(v); }},
    {"eye", aiming, "POINT", "the pivot",
     "Where the line of sight starts: a point, or {node: N} for a descendant.", "eye",
     [](Value v, Rule&, Settings& s) { read_eye(v, s.aiming); }},

    {"normal", aligning, "NORMAL", "auto",
     "The source's: an axis, plane or {face: N}; auto is plane if it is flat, else +y.", "normal",
     [](Value v, Rule&, Settings& s) { s.alignment.normal = read_normal(v, false); }},
    {"target-normal", aligning, "NORMAL", "auto",
     "The target's: as normal, or nearest or below on its surface; auto is plane if it is flat, "
     "nearest for other geometry, else +y.",
     R"({"anyOf": [{"enum": ["nearest", "below"]}, {"$ref": "#/definitions/normal"}]})",
     [](Value v, Rule&, Settings& s) { s.alignment.target_normal = read_normal(v, true); }},
    {"facing", aligning, "same|opposite", "same", "opposite puts the two face to face.",
     R"({"enum": ["same", "opposite"]})",
     [](Value v, Rule&, Settings& s) { s.alignment.opposite = is_second_of(v, "same", "opposite"); }},
    {"smooth", aligning, "BOOL", "false", "Use interpolated vertex normals.", "switch",
     [](Value v, Rule&, Settings& s) { s.alignment.smooth = read_switch(v); }},
    {"radius", aligning, "DISTANCE", "0", "Average the faces within this distance, by area.",
     R"({"type": "number", "minimum": 0})",
     [](Value v, Rule&, Settings& s) { s.alignment.radius = read_number(v, 0); }},
    {"max-tilt", aligning, "DEGREES", "none", "The largest angle between the result and world +y.",
     R"({"anyOf": [{"type": "number", "minimum": 0, "maximum": 180}, {"const": "none"}]})",
     [](Value v, Rule&, Settings& s) {
       if (!is_word(v, "none")) s.alignment.max_tilt_rad = read_angle(v);
     }},
    {"contact", aligning, "BOOL", "false", "Also move the pivot onto the surface.", "switch",
     [](Value v, Rule&, Settings& s) { s.alignment.contact = read_switch(v); }},
    {"gap", aligning, "DISTANCE", "0",
     "With contact, stay this far out along the normal; straight up for below.", R"({"type": "number"})",
     [](Value v, Rule&, Settings& s) { s.alignment.gap = read_number(v); }},

    {"speed", turning, "DEGREES", "", "Degrees per second; required.", "positive",
     [](Value v, Rule&, Settings& s) { s.turning.steering.speed_rad_per_s = glm::radians(read_positive(v)); }},
    {"dead-zone", turning, "DEGREES", "5.74", "From standstill, do not start for a turn within this.",
     R"({"type": "number", "minimum": 0, "maximum": 180})",
     [](Value v, Rule&, Settings& s) { s.turning.steering.dead_zone_rad = read_angle(v); }},
    {"settle", turning, "BOOL", "true",
     "Once turning, go on until on target; false stops at the dead zone's edge.", "switch",
     [](Value v, Rule&, Settings& s) { s.turning.steering.settle = read_switch(v); }},
    {"duration", turning, "SECONDS", "until still", "How long the turn goes on.", "positive",
     [](Value v, Rule&, Settings& s) { s.turning.duration_s = read_positive(v); }},
    {"clip", turning, "NAME", "turn-toward", "Without bake, the clip that the turn becomes.", "text",
     [](Value v, Rule&, Settings& s) {
       s.turning.clip = read_text(v);
       if (s.turning.clip.empty()) fail_expecting(v, "a name");
     }},
});
// clang-format on

}  // namespace

bool Key::suits(Mode mode) const {
  switch (group) {
    case aiming:
      return mode != Mode::align_normal;
    case aligning:
      return mode == Mode::align_normal;
    case turning:
      return mode == Mode::turn_toward;
    default:
      return true;
  }
}

std::span<const Key> rule_keys() { return key_table; }

}  // namespace gltfaim
