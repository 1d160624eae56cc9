#include "rules/keys.hpp"

#include "core/limits.hpp"
#include "rules/clip_values.hpp"
#include "rules/key_values.hpp"

namespace gltfaim {
namespace {

// clang-format off
constexpr std::array common_key_table = std::to_array<Key>({
    {"source", "SELECTOR", "", "The nodes that turn, or {model: true} for the whole scene as one.",
     "source"},
    {"target", "TARGET", "",
     "What they turn to: a selector, {point: [x, y, z]}, {direction: [x, y, z]}, the sun's "
     "{azimuth: A, elevation: E}, or their own direction of travel, {travel: SECONDS}.", "target"},
    {"name", "TEXT", "", "A label for messages and reports.", "text"},
    {"mode", "MODE", "", "", ""},  // `ModeTable` fills in the help and the schema.
    {"files", "GLOB", "all",
     "Apply the rule only to scenes whose path ends so, or with {not: GLOB}, to all others.",
     "files", [](Value v, Settings& s) { s.files = read_files(v); }},
    {"expect", "N|any", "at least 1", "How many sources must match.",
     R"({"anyOf": [{"type": "integer", "minimum": 0}, {"const": "any"}]})",
     [](Value v, Settings& s) {
       s.expects_any = is_word(v, "any");
       if (!s.expects_any) s.expect = read_whole(v);
     }},
    {"pick", "nearest|average|joined", "",
     "What to do with several targets; joined takes center, top or bottom on the box around all.",
     R"({"enum": ["nearest", "average", "joined"]})",
     [](Value v, Settings& s) {
       s.pick = static_cast<Settings::Pick>(read_choice(v, words("nearest", "average", "joined")));
     }},
    {"pivot", "POINT", "origin",
     "The source's point that stays still: origin, center, top, bottom, [x, y, z], or for "
     "align-normal, face.", R"({"anyOf": ["@point", {"const": "face"}]})",
     [](Value v, Settings& s) { s.pivot = read_point_or(v, "face", Point::Kind::face); }},
    {"weight", "0..1", "1",
     "The share of the turn to make, or a map from times to shares, such as {2: 0, 2.5: 1}.",
     R"({"anyOf": [{"type": "number", "minimum": 0, "maximum": 1}, {
         "type": "object", "minProperties": 1,
         "propertyNames": {"pattern": "^[+]?[0-9]*[.]?[0-9]+[.]?([eE][-+]?[0-9]+)?$"},
         "additionalProperties": {"type": "number", "minimum": 0, "maximum": 1}}]})",
     [](Value v, Settings& s) {
       if (v.is_mapping()) s.weight_over_time = read_weight_over_time(v);
       s.weight = v.is_mapping() ? s.weight_over_time->value(0).x : read_number(v, 0, 1);
     }},
    {"limit", "LIMIT", "none",
     "The largest turn from rest: degrees, [min, max] about a hinge, or "
     "such ranges as {yaw:, pitch:, roll:}, which 'from: bind' measures from the bind pose.", "limit",
     [](Value v, Settings& s) { s.limit = read_limit(v); }},
    {"rest", "ROTATION", "input",
     "The rotation to start from: input, identity or [x, y, z, w].", "rotation",
     [](Value v, Settings& s) { s.rest = read_rest(v); }},
    {"on-miss", "error|skip", "error", "What to do with a source that has no solution.",
     R"({"enum": ["error", "skip"]})",
     [](Value v, Settings& s) { s.skips_misses = is_second_of(v, "error", "skip"); }},
    {"instances", "BOOL", "",
     "For a GPU-instanced source: true turns each instance, false the node.", "switch",
     [](Value v, Settings& s) { s.instances = read_switch(v); }},
    {"bake", "CLIPS", "",
     "all solves the rest pose and every clip, and none the rest pose. Names, globs and "
     "{clips: ..., not: ...} solve those clips only.",
     R"({"anyOf": [{"enum": ["all", "none"]}, "@texts", {
         "type": "object", "additionalProperties": false, "minProperties": 1,
         "properties": {"clips": "@texts", "not": "@texts"}}]})",
     [](Value v, Settings& s) { s.bake = read_bake(v); }},
    {"into", "NAME", "",
     "Write each baked clip as a copy with this name, such as ${clip}_Look, and leave the original.",
     "text", [](Value v, Settings& s) { s.into = read_into(v); }},
    {"ease", "SECONDS", "0", "Spread the rule's sudden changes in a clip over this time.",
     R"({"type": "number", "minimum": 0, "maximum": 3600})",
     [](Value v, Settings& s) { s.ease_s = read_number(v, 0, limits::window_s); }},
    {"reverse", "BOOL", "false",
     "With travel, a source whose path doubles back is backing up, and does not turn round.",
     "switch", [](Value v, Settings& s) { s.reverses = read_switch(v); }},
    {"max-error", "DEGREES", "0.1", "How far baked playback may stray.",
     R"({"type": "number", "minimum": 0.001, "maximum": 90})",
     [](Value v, Settings& s) { s.max_error_rad = glm::radians(read_number(v, 0.001, 90)); }},
});
// clang-format on

}  // namespace

std::span<const Key> common_keys() { return common_key_table; }

}  // namespace gltfaim
