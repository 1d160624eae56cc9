#include <fmt/format.h>

#include "core/limits.hpp"
#include "modes/align_normal/align_normal.hpp"
#include "rules/key_checker.hpp"
#include "rules/key_values.hpp"
#include "rules/mode_table.hpp"

namespace gltfaim {
namespace {

Normal read_normal(const Yaml& value, bool is_of_target) {
  if (value.is_mapping()) {
    const std::vector<const Yaml*> fields = read_fields(value, words("face", "plane"));
    if ((fields[0] == nullptr) == (fields[1] == nullptr)) {
      fail_expecting(value, "either {face: N} or {plane: AXIS}");
    }
    if (fields[0] != nullptr) return {.kind = Normal::Kind::face, .face = read_whole(*fields[0])};
    return {.kind = Normal::Kind::plane, .facing = read_axis(*fields[1])};
  }
  constexpr auto all_names = words("auto", "plane", "nearest", "below");
  const Words names = Words(all_names).first(is_of_target ? 4 : 2);
  if (const auto kind = find_word(value.text(), names)) return {static_cast<Normal::Kind>(*kind)};
  return {Normal::Kind::axis, read_axis(value, names)};
}

AlignNormal::Contact read_contact(const Yaml& value) {
  constexpr auto names = words("center", "true", "false", "yes", "no", "on", "off");
  if (!find_word(value.text(), names)) fail_expecting(value, "true, false or center", names);
  if (is_word(value, "center")) return AlignNormal::Contact::center;
  return read_switch(value) ? AlignNormal::Contact::surface : AlignNormal::Contact::off;
}

std::optional<AlignNormal::Twist> read_twist(const Yaml& value) {
  constexpr std::string_view form = "{axis: A, toward: T}";
  if (is_word(value, "none")) return std::nullopt;
  if (!value.is_mapping()) fail_expecting(value, form);
  const std::vector<const Yaml*> fields = read_fields(value, words("axis", "toward"));
  AlignNormal::Twist twist{read_axis(require(fields[0], value, form))};
  const Yaml& toward = require(fields[1], value, form);
  if (!toward.is_mapping()) {
    twist.toward = read_axis(toward, words("{node: N}"));
    return twist;
  }
  const std::vector<const Yaml*> of_node = read_fields(toward, words("node", "axis"));
  twist.node = read_template(require(of_node[0], toward, "{node: N} or {node: N, axis: A}"));
  if (of_node[1] != nullptr) twist.toward = read_axis(*of_node[1]);
  return twist;
}

std::optional<Feet> read_feet(const Yaml& value) {
  if (is_word(value, "none")) return std::nullopt;
  if (is_word(value, "auto")) return Feet{};
  if (value.is_mapping()) return Feet{.nodes = read_node_reference(value)};
  if (!value.is_list() || value.items().empty() || !value.items()[0].is_list()) {
    fail_expecting(value, "auto, {node: SELECTOR} or a list of points, [[x, y, z], ...]",
                   words("auto", "none"));
  }
  if (value.items().size() > limits::feet) {
    value.at().fail(fmt::format("a source may have at most {} feet", limits::feet));
  }
  Feet feet;
  for (const Yaml& point : value.items()) feet.points.push_back(read_vector(point));
  return feet;
}

// clang-format off
constexpr std::array align_normal_keys = std::to_array<Key>({
    {"normal", "NORMAL", "auto",
     "The source's: an axis, plane, {plane: AXIS} or {face: N}; auto is plane if it is flat, "
     "else +y.", "normal",
     [](Value v, AlignNormal& s) { s.normal = read_normal(v, false); }},
    {"target-normal", "NORMAL", "auto",
     "The target's: as normal, or nearest or below on its surface; auto is plane if it is flat, "
     "nearest for other geometry, else +y.",
     R"({"anyOf": [{"enum": ["nearest", "below"]}, "@normal"]})",
     [](Value v, AlignNormal& s) { s.target_normal = read_normal(v, true); s.renew_query(); }},
    {"facing", "same|opposite", "same", "opposite puts the two face to face.",
     R"({"enum": ["same", "opposite"]})",
     [](Value v, AlignNormal& s) { s.opposite = is_second_of(v, "same", "opposite"); }},
    {"smooth", "BOOL", "false", "Use interpolated vertex normals.", "switch",
     [](Value v, AlignNormal& s) { s.surface().smooth = read_switch(v); }},
    {"radius", "DISTANCE", "0", "Average the faces within this distance, by area.",
     R"({"type": "number", "minimum": 0})",
     [](Value v, AlignNormal& s) { s.surface().radius = read_number(v, 0); }},
    {"max-tilt", "DEGREES", "none", "The largest angle between the result and world +y.",
     R"({"anyOf": [{"type": "number", "minimum": 0, "maximum": 180}, {"const": "none"}]})",
     [](Value v, AlignNormal& s) {
       if (!is_word(v, "none")) s.max_tilt_rad = read_angle(v);
     }},
    {"twist", "TWIST", "none",
     "{axis: A, toward: T} spins about the normal to bring the local axis A nearest to T: "
     "a world axis, {node: N} or {node: N, axis: B}.",
     R"({"anyOf": [{"const": "none"}, {
         "type": "object", "additionalProperties": false, "required": ["axis", "toward"],
         "properties": {"axis": "@axis", "toward": {"anyOf": ["@axis", {
           "type": "object", "additionalProperties": false, "required": ["node"],
           "properties": {"node": "@selector", "axis": "@axis"}}]}}}]})",
     [](Value v, AlignNormal& s) { s.twist = read_twist(v); }},
    {"contact", "true|false|center", "false",
     "Also move the pivot onto the surface, or to the center of the target's plane or face.",
     R"({"anyOf": ["@switch", {"const": "center"}]})",
     [](Value v, AlignNormal& s) { s.contact = read_contact(v); s.renew_query(); }},
    {"gap", "DISTANCE", "0",
     "With contact, stay this far out along the normal; straight up for below and for feet.",
     R"({"type": "number"})",
     [](Value v, AlignNormal& s) { s.surface().gap = read_number(v); }},
    {"feet", "FEET|auto|none", "none",
     "Stand the source on the ground below these: auto for the corners of its base, a list of "
     "local points, or {node: SELECTOR} for descendants such as wheels.",
     R"({"anyOf": [{"enum": ["auto", "none"]},
         {"type": "array", "items": "@vector", "minItems": 1}, "@node"]})",
     [](Value v, AlignNormal& s) { s.feet = read_feet(v); s.renew_query(); }},
    {"max-gap", "DISTANCE", "none",
     "Warn when a foot ends further than this above or below the ground.",
     R"({"anyOf": [{"type": "number", "minimum": 0}, {"const": "none"}]})",
     [](Value v, AlignNormal& s) {
       if (!is_word(v, "none")) s.surface().max_gap = read_number(v, 0);
     }},
});
// clang-format on

}  // namespace

Mode align_normal_mode() {
  return {.name = "align-normal",
          .make_settings = make_settings<AlignNormal>,
          .keys = {align_normal_keys},
          .aliases = {"normal-alignment", "normal"},
          .purpose = "Lays a node flat on a surface, or stands it on the ground."};
}

void AlignNormal::renew_query() {
  surface().normal = feet ? Normal{Normal::Kind::below} : target_normal;
  surface().contact = feet || contact != Contact::off;
  surface().at_centroid = !feet && contact == Contact::center;
  surface().reads_heights = feet.has_value();
}

void AlignNormal::check(const KeyChecker& keys) const {
  Constraint::check(keys);
  const Target::Kind target = keys.rule().target.kind;
  const bool is_direction = target == Target::Kind::direction;
  keys.refuse_if(target == Target::Kind::point, "target", "a point has no normal to align to",
                 "give a node, or {direction: [x, y, z]}");
  keys.refuse_if(is_direction && surface().contact, feet ? "feet" : "contact",
                 feet ? "feet need a surface, and the target is a direction"
                      : "contact needs a surface, and the target is a direction");
  keys.refuse_if(limit.form == Limit::Form::yaw_pitch, "limit",
                 "a limit on yaw and pitch is for aiming", "give one number: the largest turn");
  keys.refuse_if(
      twist && normal.kind == Normal::Kind::axis && are_parallel(twist->axis, normal.axis), "twist",
      "the twist's axis lies along the normal, so no spin can move it",
      "give an axis that lies across the normal");
  keys.idle_if(!surface().contact, "gap", "without 'contact: true'");
  keys.idle_if(is_direction, "target-normal", "on a direction");
  const Normal::Kind kind = surface().normal.kind;
  const bool is_fixed = is_direction || kind == Normal::Kind::axis || kind == Normal::Kind::plane ||
                        kind == Normal::Kind::face;
  for (const char* key : {"smooth", "radius"}) {
    keys.idle_if(is_fixed, key, "unless the normal is taken from a surface");
  }
  check_faces(keys);
  check_feet(keys);
}

void AlignNormal::check_faces(const KeyChecker& keys) const {
  using enum Normal::Kind;
  keys.refuse_if(pivot.kind == Point::Kind::face && normal.kind == axis, "pivot",
                 "'pivot: face' needs a plane or a face, and the normal is an axis",
                 "write 'normal: {plane: AXIS}'");
  const Normal::Kind kind = target_normal.kind;
  keys.refuse_if(surface().at_centroid && (kind == axis || kind == nearest || kind == below),
                 "contact", "'contact: center' needs a plane or a face of the target",
                 "write 'target-normal: {plane: AXIS}'");
}

/// Feet override what they contradict in `defaults`, so that one file can seat props both ways.
void AlignNormal::check_feet(const KeyChecker& keys) const {
  keys.idle_if(!feet && surface().max_gap, "max-gap", "without 'feet'");
  if (!feet) return;
  const Normal::Kind kind = target_normal.kind;
  keys.refuse_if(keys.is_own("target-normal") && kind != Normal::Kind::below &&
                     kind != Normal::Kind::automatic,
                 "target-normal",
                 "feet stand on the ground below them, and take no other target-normal",
                 "leave 'target-normal' out, or write 'feet: none'");
  keys.refuse_if(keys.is_own("contact") && contact != Contact::surface, "contact",
                 "feet move the source straight up or down onto the ground",
                 "leave 'contact' out, or write 'feet: none'");
  keys.idle_if(surface().smooth, "smooth", "with 'feet'");
  keys.idle_if(surface().radius > 0, "radius", "with 'feet'");
}

std::vector<const Selector*> AlignNormal::selectors() const {
  std::vector<const Selector*> all;
  if (twist && twist->node) all.push_back(&*twist->node);
  if (feet && feet->nodes) all.push_back(&*feet->nodes);
  return all;
}

}  // namespace gltfaim
