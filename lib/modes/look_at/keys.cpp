#include <algorithm>

#include "core/limits.hpp"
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

std::vector<double> read_chain(const Yaml& value) {
  const std::size_t count = value.is_list() ? value.items().size() : read_whole(value);
  if (count == 0 || count > limits::limb_nodes) {
    value.at().fail("a chain has 1 to " + std::to_string(limits::limb_nodes) + " nodes");
  }
  std::vector<double> shares(count, 1);
  if (!value.is_list()) return shares;
  std::ranges::transform(value.items(), shares.begin(), [](Value v) { return read_number(v, 0); });
  const double largest = std::ranges::max(shares);
  if (largest == 0) value.at().fail("no node of the chain has a share of the turn");
  for (double& share : shares) share /= largest;
  return shares;
}

// clang-format off
constexpr std::array look_at_keys = std::to_array<Key>({
    {"forward", "AXIS", "auto",
     "The local axis to point, or model for the way that its character faces; auto is -z for a "
     "camera or light, model for a {bone:}, else +z.",
     R"({"anyOf": [{"enum": ["auto", "model"]}, "@axis"]})",
     [](Value v, LookAt& s) {
       constexpr auto keywords = words("auto", "model");
       s.forward_is_model = is_word(v, "model");
       if (!find_word(v.text(), keywords)) s.forward = read_axis(v, keywords);
     }},
    {"up", "AXIS", "+y; model for a {bone:}",
     "The local axis to keep upright, or model for the way that its character stands; +z when "
     "forward lies along y.",
     R"({"anyOf": [{"const": "model"}, "@axis"]})",
     [](Value v, LookAt& s) {
       s.up_is_model = is_word(v, "model");
       if (!s.up_is_model) s.up = read_axis(v, words("model"));
     }},
    {"world-up", "AXIS", "+y",
     "Where up is: an axis, {node: N}, {node: N, axis: A}, or none for the smallest turn.",
     R"({"anyOf": [{"const": "none"}, "@axis", {
         "type": "object", "additionalProperties": false, "required": ["node"],
         "properties": {"node": "@selector", "axis": "@axis"}}]})",
     [](Value v, LookAt& s) { s.world_up = read_world_up(v); }},
    {"roll", "DEGREES", "0", "Added afterward, right-handed about the line of sight.",
     R"({"type": "number"})",
     [](Value v, LookAt& s) { s.roll_rad = glm::radians(std::remainder(read_number(v), 360)); }},
    {"bank", "DEGREES", "0", "With travel, lean into curves by up to this angle.",
     R"({"type": "number", "minimum": 0, "maximum": 90})",
     [](Value v, LookAt& s) { s.bank_rad = glm::radians(read_number(v, 0, 90)); }},
    {"hinge", "AXIS|up|none", "none; up for turn-toward",
     "Turn only about this local axis, or about world-up.",
     R"({"anyOf": [{"enum": ["up", "none"]}, "@axis"]})",
     [](Value v, LookAt& s) { s.hinge = read_hinge(v); }},
    {"at", "POINT", "origin",
     "The target's point to aim at: origin, center, top, bottom, [x, y, z], or the nearest of its "
     "surface.", R"({"anyOf": ["@point", {"const": "nearest"}]})",
     [](Value v, LookAt& s) { s.query.point = read_point_or(v, "nearest", Point::Kind::nearest); }},
    {"offset", "VECTOR", "", "A world vector added to the target's point.", "vector",
     [](Value v, LookAt& s) { s.offset_world = read_vector(v); }},
    {"eye", "POINT", "the pivot",
     "Where the line of sight starts: a point, or {node: N} for a descendant.",
     R"({"anyOf": ["@point", "@node"]})",
     [](Value v, LookAt& s) { read_eye(v, s); }},
    {"chain", "N|SHARES", "1",
     "Share the turn with the nearest ancestors: a number of nodes, or their shares from the top "
     "down to the source.",
     R"({"anyOf": [{"type": "integer", "minimum": 1, "maximum": 256}, {"type": "array",
         "items": {"type": "number", "minimum": 0}, "minItems": 1, "maxItems": 256}]})",
     [](Value v, LookAt& s) { s.chain = read_chain(v); }},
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
  keys.refuse_if(reads_acceleration() && hinge, "bank", "bank needs 'hinge: none'",
                 "a hinge leaves no freedom to lean");
  keys.refuse_if(reads_acceleration() && !world_up, "bank",
                 "bank is measured from a world-up, and there is none");
  keys.idle_if(!travels, "bank", "unless the target is {travel: ...}");
  keys.refuse_if(hinge.about_world_up && !world_up, "world-up", "'hinge: up' needs a world-up",
                 "give a local axis as hinge, or 'hinge: none'");
  const bool is_forward_known =
      forward || (!forward_is_model && !selects_bones(keys.rule().source));
  keys.refuse_if(up && is_forward_known && are_parallel(*up, forward.value_or(z_axis)), "up",
                 "up lies along forward",
                 "give two different axes; forward is along z unless given");
  keys.refuse_if(has_chain() && !pivot.is_origin(), "pivot",
                 "a chain changes only rotations, so its pivot is the origin",
                 "to start the line of sight elsewhere, give 'eye'");
  keys.refuse_if(has_chain() && rest, "rest", "'rest' is one rotation, and a chain turns several",
                 "a chain starts from the input's pose");
  keys.refuse_if(limit.from_bind && instances.value_or(false), "limit",
                 "instances have no bind pose to measure a limit from");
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
