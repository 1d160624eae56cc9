#include "usage.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "gltfaim/schema.hpp"

namespace gltfaim::tool {
namespace {

using Text = const std::string&;
using enum Flag::Count;

[[noreturn]] void refuse_value(std::string_view flag, std::string_view wanted, Text text) {
  throw Error("gltfaim", fmt::format("{} takes {}, not '{}'", flag, wanted, text));
}

double read_amount(std::string_view flag, Text text) {
  const double number = parse_number(text).value_or(-1);
  if (number < 0) refuse_value(flag, "a number from 0 up", text);
  return number;
}

/// Returns 0 for anything but a whole number from 1 up.
std::size_t parse_count(std::string_view text) {
  const double number = parse_number(text).value_or(0);
  const bool is_count = number >= 1 && number <= 1e9 && number == std::floor(number);
  return is_count ? static_cast<std::size_t>(number) : 0;
}

void read_jobs(Arguments& arguments, Text text) {
  arguments.batch.jobs = static_cast<int>(parse_count(text));
  if (arguments.batch.jobs == 0) refuse_value("-j", "a whole number from 1 up", text);
}

void read_frames(Arguments& arguments, Text text) {
  arguments.picture.frames = parse_count(text);
  if (arguments.picture.frames == 0) refuse_value("--frames", "a whole number from 1 up", text);
}

void read_shard(Arguments& arguments, Text text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const std::size_t index = parse_count(parts.front());
  const std::size_t count = parse_count(parts.back());
  if (parts.size() != 2 || index == 0 || index > count) {
    refuse_value("--shard", "K/N, with K from 1 to N", text);
  }
  arguments.batch.shard = {index - 1, count};
}

/// A name such as "report.txt" or "/dev/stdout" promises no format, so it gets JSON.
void read_report(Arguments& arguments, Text text) {
  constexpr std::array other_formats{
      ".sarif", ".sarif.json", ".html", ".htm",   ".csv",   ".tsv", ".md",     ".yaml",  ".yml",
      ".toml",  ".tap",        ".trx",  ".junit", ".xunit", ".pdf", ".ndjson", ".jsonl", ".xlsx"};
  for (const std::string_view ending : other_formats) {
    if (!lower_case(text).ends_with(ending)) continue;
    throw Error(text, fmt::format("a report cannot be written in the {} format", ending),
                "end its name in .json, or in .xml for JUnit; for GitHub, use --format github");
  }
  arguments.report = os::path_from(text);
}

/// Makes a flag that takes one of some keywords, whose position `store` is given.
Flag choice(const std::string& name, const std::vector<std::string>& keywords, std::string help,
            void (*store)(Arguments&, std::size_t)) {
  const auto read = [=](Arguments& arguments, Text text) {
    const auto found = std::ranges::find(keywords, text);
    const auto keyword = [&](std::size_t i) { return keywords[i]; };
    if (found == keywords.end()) refuse_value(name, listed(keywords.size(), keyword, "or"), text);
    store(arguments, static_cast<std::size_t>(found - keywords.begin()));
  };
  return {name,    fmt::to_string(fmt::join(keywords, "|")), std::move(help), read, optional,
          keywords};
}

void add_scene(Arguments& arguments, Text text) { arguments.scenes.push_back(os::path_from(text)); }
void set_output(Arguments& arguments, Text text) { arguments.output = os::path_from(text); }

// clang-format off
Flag one_scene() {
  return {"SCENE", "", "A .gltf, .glb, .vrm or .vrma file; - is standard input", add_scene, required};
}

Flag many_scenes() {
  return {"SCENE", "", ".gltf, .glb, .vrm or .vrma files, or folders to search for them; - is standard input",
          add_scene, several_words};
}

Flag allow_read() {
  return {"--allow-read", "DIR", "Also read buffers and images below this folder; may repeat",
          [](Arguments& a, Text t) { a.options.allow_read.push_back(os::path_from(t)); }, repeated};
}

FlagGroup rule_flags() {
  return {"Rules", {
    {"-r,--rules", "FILE", "A YAML or JSON rule file; - is standard input; may repeat",
     [](Arguments& a, Text t) { a.rule_files.push_back(os::path_from(t)); }, repeated},
    {"--strict", "", "Exit with 1 on a warning, and write nothing for that scene",
     [](Arguments& a, Text) { a.options.strict = true; }},
    allow_read()}};
}

FlagGroup tolerance_flags() {
  const Options defaults;
  return {"Tolerances", {
    {"--tolerance", "DEGREES", fmt::format("The largest turn that passes (default: {})", defaults.tolerance_deg),
     [](Arguments& a, Text t) { a.options.tolerance_deg = read_amount("--tolerance", t); }},
    {"--distance", "UNITS", fmt::format("The largest move that passes (default: {})", defaults.distance),
     [](Arguments& a, Text t) { a.options.distance = read_amount("--distance", t); }}}};
}

FlagGroup output_flags() {
  return {"Output (give one of the first four)", {
    {"-o,--output", "FILE", "Write here; .gltf, .glb, .vrm or .vrma picks the container; - is standard output",
     set_output},
    {"--out-dir", "DIR", "Write into this folder; a folder's tree is mirrored",
     [](Arguments& a, Text t) { a.batch.destination.folder = os::path_from(t); }},
    {"--in-place", "", "Replace each scene",
     [](Arguments& a, Text) { a.batch.destination.in_place = true; }},
    {"--dry-run", "", "Only say what would change",
     [](Arguments& a, Text) { a.is_dry_run = true; }},
    choice("--resources", {"copy", "reference"},
           "Copy buffers and images beside the output, or point its URIs at the originals (default: copy)",
           [](Arguments& a, std::size_t i) { a.options.reference_resources = i == 1; }),
    {"--depfile", "FILE", "Write what each output depends on, for Make or Ninja",
     [](Arguments& a, Text t) { a.depfile = os::path_from(t); }},
    choice("--depfile-for", {"make", "ninja"},
           "Spell the depfile for just one of them, which allows more characters in paths",
           [](Arguments& a, std::size_t i) { a.batch.depfile = i == 0 ? DepfileReader::make : DepfileReader::ninja; })}};
}

FlagGroup batch_flags() {
  return {"Batches and reports", {
    {"--files-from", "FILE", "Read more scenes, one to a line; - is standard input",
     [](Arguments& a, Text t) { a.files_from = os::path_from(t); }},
    {"-j,--jobs", "N", "Use at most N threads (default: one for each core)", read_jobs},
    {"--shard", "K/N", "Do only the K-th of N equal shares of the scenes", read_shard},
    {"--explain", "", "Tell for each source what each rule found, which axes it used, and what limited it",
     [](Arguments& a, Text) { a.options.explain = true; }},
    {"--report", "FILE", "Write the results as JSON, or as JUnit for .xml; - is standard output", read_report},
    choice("--format", {"text", "github"},
           "Print faults and violations as text, or as GitHub Actions annotations (default: text)",
           [](Arguments& a, std::size_t i) { a.annotates = i == 1; })}};
}

FlagGroup list_flags() {
  return {"Options", {
    one_scene(),
    {"--source", "SELECTOR", "Show only the nodes that this matches",
     [](Arguments& a, Text t) { a.list.source = t; }},
    {"--long", "", "Add exact axes, sizes, bone roles, extras, and what each camera and light points at",
     [](Arguments& a, Text) { a.list.is_long = true; }},
    {"--json", "", "Print JSON, with all that --long shows",
     [](Arguments& a, Text) { a.list.as_json = true; }},
    allow_read()}};
}

FlagGroup infer_flags() {
  return {"Options", {
    one_scene(),
    {"-o,--output", "RULES", "Write the rules to this .yaml file (default: standard output)", set_output},
    allow_read()}};
}

FlagGroup preview_flags() {
  return {"Options", {
    many_scenes(),
    {"-o,--output", "FILE.png", "Write the picture here; - is standard output", set_output, required},
    {"--camera", "SELECTOR", "Show what this camera sees",
     [](Arguments& a, Text t) { a.picture.camera = t; }},
    choice("--view", {"front", "back", "left", "right", "top"}, "Look straight from that side, with no perspective",
           [](Arguments& a, std::size_t i) { a.picture.view = static_cast<Viewpoint>(i); }),
    {"--clip", "NAME", "Show this clip (default: the one that changes most, else the rest pose)",
     [](Arguments& a, Text t) { a.picture.clip = t; }},
    {"--time", "SECONDS", "Show this moment of the clip (default: the one that changes most)",
     [](Arguments& a, Text t) { a.picture.time_s = read_amount("--time", t); }},
    {"--frames", "N", "Draw a film strip of the clip, with the error and the turning speed plotted", read_frames}}};
}

/// The npm package serves the studio. This program takes its flags only to say so.
FlagGroup studio_flags() {
  const auto ignore = [](Arguments&, Text) {};
  return {"Options", {
    {"SCENE", "", "The scene to open", ignore},
    {"-r,--rules", "FILE", "The rule file to edit; it is made when first saved", ignore},
    {"--port", "N", "Listen on this port; 0 picks a free one", ignore},
    {"--no-open", "", "Do not open a browser", ignore}}};
}
// clang-format on

std::string heading_for(const KeyHelp& key) {
  if (key.modes.empty()) return "Keys of every mode, for one rule without a file";
  return "Keys of " + listed(key.modes.size(), [&](std::size_t i) { return key.modes[i]; });
}

}  // namespace

std::span<const CommandHelp> commands() {
  static const std::vector<CommandHelp> all{
      {Command::apply,
       "apply",
       "Turn nodes as the rules say, and write the scene",
       {"scene.glb -r rules.yaml -o fixed.glb",
        "scene.glb --source 'Spot*' --target Statue --mode look-at --at center --in-place",
        "assets -r rules.yaml --out-dir build/assets"}},
      {Command::check,
       "check",
       "Fail if apply would change anything; write no scene",
       {"assets -r rules.yaml --report orientation.xml"}},
      {Command::list,
       "list",
       "Show the nodes: their kinds, positions, axes and clips",
       {"scene.glb", "scene.glb --source '{kind: light}' --json"}},
      {Command::infer,
       "infer",
       "Write the rules that a scene obeys now, for check to guard",
       {"scene.glb -o rules.yaml"}},
      {Command::preview,
       "preview",
       "Draw a scene before and after, a film strip or a contact sheet, as a PNG",
       {"scene.glb -r rules.yaml -o preview.png",
        "scene.glb -r rules.yaml -o shot.png --camera Camera",
        "scene.glb -r rules.yaml -o strip.png --clip Walk --frames 6",
        "assets -r rules.yaml -o sheet.png --view front"}},
      {Command::schema,
       "schema",
       "Print the JSON Schema of rule files, for editors",
       {"> gltfaim.schema.json"}},
      {Command::studio,
       "studio",
       "Fix a scene by looking at it, in a browser; it comes with the npm package",
       {"scene.glb -r rules.yaml"}}};
  return all;
}

FlagGroup built_in_flags() {
  return {"Options",
          {{"-h,--help", "", "Show this help", {}}, {"--version", "", "Show the version", {}}}};
}

FlagGroup common_flags() {
  return {"Options",
          {{"-q,--quiet", "", "Print errors only", [](Arguments& a, Text) { a.quiet = true; }},
           {"-v,--verbose", "", "Also log each step, on stderr",
            [](Arguments& a, Text) { a.verbose = true; }}}};
}

std::vector<FlagGroup> flags_of(Command command) {
  switch (command) {
    case Command::apply:
      return {{"Options", {many_scenes()}}, rule_flags(), output_flags(), batch_flags()};
    case Command::check:
      return {{"Options", {many_scenes()}}, rule_flags(), tolerance_flags(), batch_flags()};
    case Command::list:
      return {list_flags()};
    case Command::infer:
      return {infer_flags()};
    case Command::preview:
      return {preview_flags(), rule_flags()};
    case Command::studio:
      return {studio_flags()};
    case Command::schema:
      break;
  }
  return {};
}

bool takes_rules(Command command) {
  return command == Command::apply || command == Command::check || command == Command::preview;
}

std::vector<FlagGroup> key_flags() {
  std::vector<FlagGroup> groups;
  for (const KeyHelp& key : describe_keys()) {
    const std::string heading = heading_for(key);
    auto group = std::ranges::find(groups, heading, &FlagGroup::heading);
    if (group == groups.end()) group = groups.insert(group, {heading, {}});
    const std::string fallback = key.fallback.empty() ? "" : " (default: " + key.fallback + ")";
    const auto read = [name = key.name](Arguments& arguments, Text text) {
      arguments.rule_flags.emplace_back(name, text);
    };
    group->flags.push_back(
        {"--" + key.name, key.placeholder, key.help + fallback, read, optional, key.keywords});
  }
  return groups;
}

}  // namespace gltfaim::tool
