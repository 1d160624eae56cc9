#include "modes/look_at/look_at.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"

namespace gltfaim {
namespace {

LookAt::WorldUp read_world_up(const Yaml& value) {
  if (is_word(value, "none")) return {.axis = std::nullopt};
  if (!value.is_mapping()) return {read_axis(value, words("none", "{node: N}"))};
  const std::vector<const Yaml*> fields = read_fields(value, words("node", "axis"));
  return {fields[1] == nullptr ? std::nullopt : std::optional(read_axis(*fields[1])),
          read_template(require(fields[0], value, "{node: N} or {node: N, axis: A}"))};
}

LookAt::Hinge read_hinge(const Yaml& value) {
  if (is_word(value, "none")) return {};
  if (is_word(value, "up")) return {.about_world_up = true};
  return {.local = read_axis(value, words("up", "none"))};
}

void read_eye(const Yaml& value, LookAt& look_at) {
  if (value.is_mapping()) {
    look_at.eye_node = read_node_reference(value);
    return;
  }
  constexpr auto names = words("origin", "center", "top", "bottom");
  if (!value.is_list() && !find_word(value.text(), names)) {
    fail_expecting(value, "origin, center, top, bottom, [x, y, z] or {node: N}", names);
  }
  look_at.eye = read_point(value);
}

// clang-format off
constexpr std::array look_at_keys = std::to_array<Key>({
    {"forward", "AXIS", "auto",
     "The local axis to point; auto is -z for a camera or light, else +z.",
     R"({"anyOf": [{"const": "auto"}, "@axis"]})",
     [](Value v, LookAt& s) {
       constexpr std::array<std::string_view, 1> automatic{"auto"};
       if (!is_word(v, "auto")) s.forward = read_axis(v, automatic);
     }},
    {"up", "AXIS", "+y", "The local axis to keep upright; +z when forward lies along y.", "axis",
     [](Value v, LookAt& s) { s.up = read_axis(v); }},
    {"world-up", "AXIS", "+y",
     "Where up is: an axis, {node: N}, {node: N, axis: A}, or none for the smallest turn.",
     R"({"anyOf": [{"const": "none"}, "@axis", {
         "type": "object", "additionalProperties": false, "required": ["node"],
         "properties": {"node": "@selector", "axis": "@axis"}}]})",
     [](Value v, LookAt& s) { s.world_up = read_world_up(v); }},
    {"roll", "DEGREES", "0", "Added afterward, right-handed about the line of sight.",
     R"({"type": "number"})",
     [](Value v, LookAt& s) { s.roll_rad = glm::radians(std::remainder(read_number(v), 360)); }},
    {"hinge", "AXIS|up|none", "none; up for turn-toward",
     "Turn only about this local axis, or about world-up.",
     R"({"anyOf": [{"enum": ["up", "none"]}, "@axis"]})",
     [](Value v, LookAt& s) { s.hinge = read_hinge(v); }},
    {"at", "POINT", "origin",
     "The target's point to aim at: origin, center, top, bottom or [x, y, z].", "point",
     [](Value v, LookAt& s) { s.query.point = read_point(v); }},
    {"offset", "VECTOR", "", "A world vector added to the target's point.", "vector",
     [](Value v, LookAt& s) { s.offset_world = read_vector(v); }},
    {"eye", "POINT", "the pivot",
     "Where the line of sight starts: a point, or {node: N} for a descendant.",
     R"({"anyOf": ["@point", "@node"]})",
     [](Value v, LookAt& s) { read_eye(v, s); }},
});
// clang-format on

}  // namespace

std::span<const Key> LookAt::keys() { return look_at_keys; }

Mode look_at_mode() {
  return {.name = "look-at",
          .make_settings = make_settings<LookAt>,
          .keys = {LookAt::keys()},
          .purpose = "Points a light, a camera or any other node at a target."};
}

void LookAt::check(const KeyChecker& keys) const {
  Constraint::check(keys);
  const Target::Kind target = keys.rule().target.kind;
  keys.refuse_if(roll_rad != 0 && hinge, "roll", "roll needs 'hinge: none'",
                 "a hinge leaves no freedom to roll");
  keys.refuse_if(roll_rad != 0 && !world_up, "roll",
                 "roll is measured from a world-up, and there is none");
  keys.refuse_if(hinge.about_world_up && !world_up, "world-up", "'hinge: up' needs a world-up",
                 "give a local axis as hinge, or 'hinge: none'");
  keys.refuse_if(up && are_parallel(*up, forward.value_or(z_axis)), "up", "up lies along forward",
                 "give two different axes; forward is along z unless given");
  keys.idle_if(target == Target::Kind::point || target == Target::Kind::direction, "at",
               "on a point or a direction");
  keys.idle_if(target == Target::Kind::direction, "offset", "on a direction");
}

std::vector<const Selector*> LookAt::selectors() const {
  std::vector<const Selector*> all;
  if (eye_node) all.push_back(&*eye_node);
  if (world_up.node) all.push_back(&*world_up.node);
  return all;
}

}  // namespace gltfaim
