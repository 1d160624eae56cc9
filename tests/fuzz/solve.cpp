// Random text is seldom a rule that runs. Here each byte is a choice instead: of a sound rule, of a
// key to add to it, or of an awkward transform for a node of one small scene.

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <fmt/format.h>

#include "fuzz/targets.hpp"
#include "gltfaim/gltfaim.hpp"
#include "support/rig.hpp"

namespace gltfaim::fuzz {
namespace {

using test::Asset;
using Texts = std::vector<std::string_view>;
using Keys = std::map<std::string_view, std::string>;

/// Deals out the input's bytes as choices. When they run out, each choice is the first.
class Choices {
 public:
  explicit Choices(std::string_view bytes) : bytes_(bytes) {}

  std::size_t below(std::size_t count) {
    if (bytes_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(bytes_.front());
    bytes_.remove_prefix(1);
    return byte % count;
  }

  template <typename Item>
  const Item& among(const std::vector<Item>& items) {
    return items[below(items.size())];
  }

  double number() {
    static const std::vector<double> numbers{1,  0,   0.5,  -1,   0.1,  2,     3,   30,
                                             90, 180, -0.3, 1e-4, 1e-9, 1e-40, 1e6, 1e30};
    return among(numbers);
  }

  /// Replaces each `#` with a number, each `@` with a node and each `%` with an axis.
  std::string fill_in(std::string_view pattern) {
    static const Texts nodes{"Bird", "Car",  "Wheel_1", "Hill",         "Gear",
                             "Body", "Hips", "Head",    "LeftLowerArm", "'Wheel_*'"};
    static const Texts axes{"+x", "-x", "+y", "-y", "+z", "-z", "[1, 1, 0]", "[0.1, 1, 1e-9]"};
    std::string text;
    for (const char letter : pattern) {
      if (letter == '#') {
        text += fmt::format("{}", number());
      } else if (letter == '@' || letter == '%') {
        text += among(letter == '@' ? nodes : axes);
      } else {
        text += letter;
      }
    }
    return text;
  }

 private:
  std::string_view bytes_;
};

/// Holds `key: value` patterns: those of a rule that runs, and those that may be added to it.
struct Mode {
  Texts rule;
  Texts options;
};

const std::vector<Mode>& modes() {
  // clang-format off
  static const Texts aiming{
      "forward: %", "up: %", "forward: model", "world-up: none", "world-up: {node: @}", "roll: #",
      "hinge: %", "hinge: up", "eye: [#, #, #]", "eye: {node: @}", "chain: 3", "chain: [#, #]",
      "at: center", "at: nearest", "offset: [#, #, #]", "target: {direction: [#, #, #]}",
      "target: {travel: #}", "bank: #", "reverse: true", "limit: [-30, #]",
      "limit: {yaw: [-80, #], pitch: [-45, #], from: bind}"};
  static const Texts aligning{
      "normal: %", "normal: plane", "normal: {plane: %}", "target-normal: nearest",
      "target-normal: below", "target-normal: plane", "facing: opposite", "smooth: true",
      "max-tilt: #", "twist: {axis: %, toward: @}", "contact: true", "contact: center", "gap: #",
      "feet: auto", "feet: [[#, #, #], [#, #, #], [#, #, #]]", "feet: {node: @}", "max-gap: #",
      "radius: #", "pivot: face"};
  static const std::vector<Mode> all{
      {{"mode: look-at", "source: {bone: head}", "target: Bird"}, aiming},
      {{"mode: look-at", "source: Car", "target: {travel: 0.2}"}, aiming},
      {{"mode: turn-toward", "source: Gear", "target: Bird", "speed: 90"}, aiming},
      {{"mode: turn-toward", "source: Car", "target: Bird", "speed: #"},
       {"dead-zone: #", "settle: false", "duration: #", "clip: Move", "hinge: none"}},
      {{"mode: align-normal", "source: Car", "target: Hill"}, aligning},
      {{"mode: align-normal", "source: Car", "target: Hill", "feet: {node: 'Wheel_*'}"}, aligning},
      {{"mode: reach", "source: {bone: leftHand}", "target: Bird"},
       {"joints: [@, @]", "pole: @", "pole: {point: [#, #, #]}", "end: follow", "end: target",
        "at: center", "offset: [#, #, #]"}},
      {{"mode: plant", "source: {bone: [leftFoot, rightFoot]}", "target: Hill"},
       {"floor: #", "joints: [@, @]", "source: {bone: leftFoot}"}},
      {{"mode: copy-rotation", "source: Gear", "target: Wheel_1"},
       {"hinge: %", "target-hinge: %", "ratio: #"}},
      {{"mode: wheel", "source: 'Wheel_*'", "hinge: +x"}, {"hinge: %", "radius: #"}},
      {{"mode: stand", "bake: none"},
       {"up: %", "up: auto", "forward: %", "floor: #", "level: true", "square: true",
        "center: true"}}};
  // clang-format on
  return all;
}

const Texts& common_options() {
  // clang-format off
  static const Texts options{
      "source: @", "target: @", "target: {point: [#, #, #]}", "pick: nearest", "pick: average",
      "pick: joined", "pivot: center", "pivot: [#, #, #]", "weight: #", "weight: {0.1: #, #: 1}",
      "limit: #", "rest: identity", "on-miss: skip", "bake: none", "bake: Move", "ease: #",
      "into: '${clip}_Copy'", "into: Step", "max-error: #"};
  // clang-format on
  return options;
}

Keys choose_rule(Choices& choices) {
  Keys keys{{"bake", "all"}, {"max-error", "1"}};
  const auto add = [&](std::string_view pattern) {
    const std::size_t colon = pattern.find(':');
    keys[pattern.substr(0, colon)] = choices.fill_in(pattern.substr(colon + 2));
  };
  const Mode& mode = choices.among(modes());
  std::ranges::for_each(mode.rule, add);
  for (std::size_t left = choices.below(4); left > 0; --left) add(choices.among(mode.options));
  for (std::size_t left = choices.below(3); left > 0; --left) add(choices.among(common_options()));
  return keys;
}

/// Builds a character, a car, a gear and a bird over a low pyramid, with a clip of each
/// interpolation.
Asset make_stage() {
  Asset stage = test::humanoid();
  stage.add({.name = "Hill",
             .mesh = {{{-4, -0.2, -4}, {-4, 0, 4}, {4, -0.1, 4}, {4, 0, -4}, {0.3, 0.2, 0.1}},
                      {0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4}}});
  const test::Mesh block = test::box({-0.1, -0.2, -0.2}, {0.1, 0.2, 0.2});
  stage.add({.name = "Car", .at = {1, 1, 0}, .mesh = test::box({-0.3, 0, -0.5}, {0.3, 0.3, 0.5})});
  for (int i = 0; i < 4; ++i) {
    const test::Vec3 at{i % 2 == 0 ? 0.3 : -0.3, 0, i < 2 ? 0.4 : -0.4};
    stage.add({.name = fmt::format("Wheel_{}", i), .parent = "Car", .at = at, .mesh = block});
  }
  stage.add({.name = "Gear", .at = {-1, 1, 0}, .mesh = block});
  stage.add({.name = "Bird", .at = {0.4, 1.5, 0.4}, .mesh = block});

  stage.add_channel({"Move", "Car", "translation", {0, 0.2, 0.4}, {1, 1, 0, 1, 1, 1, 0.5, 1, 1.5}});
  stage.add_channel({"Move", "Body", "translation", {0, 0.4}, {0, 0, 0, 0.2, 0, 0.5}});
  stage.add_channel({"Move", "Wheel_1", "rotation", {0, 0.4}, {0, 0, 0, 1, 0.8, 0, 0, 0.6}});
  stage.add_channel({"Step", "Car", "translation", {0, 0.1}, {1, 1, 0, -2, 1, 1}, "STEP"});
  const std::vector<test::Vec3> swoop{{0, 0, 0}, {0.4, 1.5, 0.4},  {2, 0, 0},
                                      {0, 2, 0}, {-0.2, 1.2, 0.6}, {0, 0, 0}};
  stage.add_channel({"Step", "Bird", "translation", {0, 0.2}, test::flat(swoop), "CUBICSPLINE"});
  return stage;
}

std::string choose_scene(Choices& choices) {
  static const Asset stage = make_stage();
  test::Json json = stage.json;
  for (std::size_t left = choices.below(4); left > 0; --left) {
    test::Json& node = json["nodes"][choices.below(json["nodes"].size())];
    static const std::vector<std::string> properties{"scale", "translation", "rotation"};
    const std::string& property = choices.among(properties);
    node[property] = {choices.number(), choices.number(), choices.number()};
    if (property == "rotation") node[property].push_back(choices.number());
  }
  std::string data = stage.buffers[0];
  json["buffers"] = {{{"byteLength", data.size()}}};
  data.resize((data.size() + 3) / 4 * 4);
  return test::Container{json.dump(), test::chunk_header(data.size()) + data}.glb();
}

/// The library turns every exception into a diagnostic, so those of C++ are told by their words.
void judge(const BytesResult& result) {
  for (const Diagnostic& diagnostic : result.diagnostics) {
    const std::string& message = diagnostic.message;
    require(!diagnostic.where.empty() && !message.empty(), "a diagnostic has a place and a cause");
    require(message.find("::") == std::string::npos && !message.starts_with("bad ") &&
                message != "out of memory",
            "no stray exception gives '" + message + "'");
  }
  if (!result.ok()) return;
  for (const NodeResult& node : result.nodes) {
    const auto& [x, y, z, w] = node.after;
    require(std::isfinite(x + y + z + w + node.turned_deg + node.moved + node.residual_deg),
            "the report's numbers are finite");
  }
  const test::Container written = test::Container::of(result.bytes);
  Asset asset;
  asset.json = test::Json::parse(written.json);
  asset.buffers = {written.chunks.substr(8)};
  for (std::size_t i = 0; i < asset.json["accessors"].size(); ++i) {
    const auto is_finite = [](double value) { return std::isfinite(value); };
    require(std::ranges::all_of(asset.accessor(i), is_finite), "keys are finite");
  }
}

}  // namespace

void solve(std::string_view bytes) {
  Choices choices(bytes);
  std::string text = "rules:\n";
  for (std::size_t left = 1 + choices.below(4) / 2; left > 0; --left) {
    text += "  -\n";
    for (const auto& [key, value] : choose_rule(choices)) {
      text += fmt::format("    {}: {}\n", key, value);
    }
  }
  const Rules rules = Rules::from_text(text);
  if (!rules.ok()) return;
  try {
    judge(apply_to_bytes(choose_scene(choices), rules, {.explain = true, .guides = true}));
  } catch (const std::exception& error) {
    throw std::logic_error(fmt::format("{}, with these {}", error.what(), text));
  }
}

}  // namespace gltfaim::fuzz
