#include "report/listing.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scene/axes.hpp"
#include "scene/skeleton.hpp"
#include "scene/survey.hpp"

namespace gltfaim {
namespace {

struct Row {
  NodeId node;
  std::string_view kind;
  Vec3 position;
  StandingAxes axes;
  std::span<const std::string_view> clips{};

  // A short table has none of these.
  std::optional<Mat3> from_world{};
  Box box{};
  std::string_view bone{};
  std::string extras{};
  NodeId hits = none;

  /// Returns the local unit vector that faces along a world axis.
  [[nodiscard]] std::optional<Vec3> facing(const Vec3& axis) const {
    return from_world ? std::optional(normalize(*from_world * axis)) : std::nullopt;
  }
};

/// Returns a value's JSON on one line, as valid UTF-8. Its numbers keep their spelling.
std::string on_one_line(const Json& value) {
  if (value.is_string()) return json_quoted(value.string());
  std::vector<std::string> items;
  if (value.is_array()) {
    for (const Json& element : value.elements()) items.push_back(on_one_line(element));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  if (!value.is_object()) return std::string(value.raw());
  for (const auto& [key, member] : value.members()) {
    items.push_back(on_one_line(key) + ": " + on_one_line(member));
  }
  return fmt::format("{{{}}}", fmt::join(items, ", "));
}

/// Returns null for a scene whose skins are damaged, which can still be listed.
const Skeletons* readable_skeletons(Scene& scene, Log& log) {
  try {
    return &scene.skeletons();
  } catch (const Error& error) {
    log.warning("damaged skins", [&] { return error.diagnostic(); });
    return nullptr;
  }
}

std::map<NodeId, std::vector<std::string_view>> clips_by_node(Scene& scene) {
  std::map<NodeId, std::vector<std::string_view>> clips_of;
  for (const Clip& clip : scene.clips()) {
    for (const Channel& channel : clip.channels()) {
      std::vector<std::string_view>& names = clips_of[channel.node];
      if (names.empty() || names.back().data() != clip.name().data()) {
        names.emplace_back(clip.name());
      }
    }
  }
  return clips_of;
}

void add_details(Row& row, Survey& survey, const Skeletons* skeletons) {
  const Scene& scene = survey.scene();
  row.from_world = invert(survey.world(row.node).linear);
  row.box = survey.whole_box(row.node);
  if (const auto role = skeletons == nullptr ? std::nullopt : skeletons->role_of(row.node)) {
    row.bone = name_of(*role);
  }
  if (scene[row.node].has_extras) {
    row.extras = on_one_line(scene.document().json_of(row.node)["extras"]);
  }
  if (const std::optional<Survey::Hit> hit = survey.beam_hit(row.node)) row.hits = hit->node;
}

void for_each_row(Scene& scene, Nodes nodes, bool is_long, Log& log,
                  FunctionRef<void(const Row&)> visit) {
  const auto clips_of = clips_by_node(scene);
  std::optional<Survey> survey;
  if (is_long) survey.emplace(scene, log);
  const Skeletons* skeletons = is_long ? readable_skeletons(scene, log) : nullptr;
  RestPose pose(scene);
  for (const NodeId node : nodes) {
    pose.freeze(scene[node].parent);
    const Affine world = pose.world(node);
    Row row{node, kind_names.at(static_cast<std::size_t>(scene.kind_of(node))), world.origin,
            standing_axes(world.linear)};
    if (const auto clips = clips_of.find(node); clips != clips_of.end()) row.clips = clips->second;
    if (survey) add_details(row, *survey, skeletons);
    visit(row);
  }
}

using Cells = std::vector<std::string>;

std::string aligned(std::span<const Cells> table) {
  constexpr std::size_t widest = 60;  // One long name must not push every row aside.
  std::vector<std::size_t> widths(table[0].size());
  for (const Cells& cells : table) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(widest, character_count(cells[i])));
    }
  }
  std::string text;
  for (const Cells& cells : table) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      text.append(cells[i]).append(2 + widths[i] - std::min(widths[i], character_count(cells[i])),
                                   ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string bare_vector(const Vec3& v) {
  return fmt::format("{}, {}, {}", number_text(v.x), number_text(v.y), number_text(v.z));
}

/// Six decimals keep a rule that is given this axis within a thousandth of a degree.
std::string exact_axis(const std::optional<Vec3>& axis) {
  if (!axis) return {};
  if (std::string text = axis_text(*axis); !text.starts_with('[')) return text;
  const Vec3 rounded = round(*axis * 1e6) / 1e6 + 0.0;
  return fmt::format("[{:g}, {:g}, {:g}]", rounded.x, rounded.y, rounded.z);
}

Cells long_cells(const Row& row, const Scene& scene) {
  std::string hits;
  if (row.hits != none) {
    hits = scene[row.hits].name.empty() ? scene.label(row.hits) : printable(scene[row.hits].name);
  }
  return {exact_axis(row.facing(z_axis)),
          exact_axis(row.facing(y_axis)),
          row.box.empty() ? "" : bare_vector(row.box.size()),
          row.box.empty() ? "" : number_text(row.box.min.y),
          std::string(row.bone),
          hits,
          printable(row.extras)};
}

std::string json_vector(const std::optional<Vec3>& v) {
  if (!v) return "null";
  return fmt::format("[{}, {}, {}]", json_number(v->x + 0.0), json_number(v->y + 0.0),
                     json_number(v->z + 0.0));
}

}  // namespace

std::string text_listing(Scene& scene, Nodes nodes, const TableStyle& style, Log& log) {
  constexpr std::size_t deepest_indent = 20;
  std::vector<std::size_t> depths(scene.size());
  std::vector<Cells> table{{"index", "name", "kind", "position", "faces +z", "faces +y", "clips"}};
  if (style.is_long) {
    table[0].insert(table[0].end(), {"forward", "up", "size", "lowest", "bone", "hits", "extras"});
  }
  for_each_row(scene, nodes, style.is_long, log, [&](const Row& row) {
    const Node& node = scene[row.node];
    if (style.is_indented && node.parent != none) {
      depths[row.node] = std::min(depths[node.parent] + 1, deepest_indent);
    }
    table.push_back({std::to_string(row.node),
                     std::string(2 * depths[row.node], ' ') + printable(node.name),
                     fmt::format("{}{}", row.kind, node.is_instanced ? " (instances)" : ""),
                     bare_vector(row.position), row.axes.forward, row.axes.up,
                     printable(fmt::format("{}", fmt::join(row.clips, ", ")))});
    if (style.is_long) std::ranges::move(long_cells(row, scene), std::back_inserter(table.back()));
  });
  return aligned(table);
}

std::string json_listing(Scene& scene, Nodes nodes, Log& log) {
  std::string text = R"({"version": 2, "nodes": [)";
  for_each_row(scene, nodes, /*is_long=*/true, log, [&](const Row& row) {
    const Node& node = scene[row.node];
    std::vector<std::string> clips;
    for (const std::string_view name : row.clips) clips.push_back(json_quoted(name));
    const bool has_box = !row.box.empty();
    fmt::format_to(
        std::back_inserter(text),
        "{}\n  "
        R"({{"index": {}, "name": {}, "parent": {}, "kind": "{}", "position": {}, )"
        R"("forwardAxis": "{}", "upAxis": "{}", "clips": [{}], "forward": {}, "up": {}, )"
        R"("size": {}, "lowest": {}, "bone": {}, "hits": {}, "extras": {}}})",
        row.node == nodes[0] ? "" : ",", row.node, json_quoted(node.name),
        node.parent == none ? "null" : std::to_string(node.parent), row.kind,
        json_vector(row.position), row.axes.forward, row.axes.up, fmt::join(clips, ", "),
        json_vector(row.facing(z_axis)), json_vector(row.facing(y_axis)),
        has_box ? json_vector(row.box.size()) : "null",
        has_box ? json_number(row.box.min.y + 0.0) : "null",
        row.bone.empty() ? "null" : json_quoted(row.bone),
        row.hits == none ? "null" : json_quoted(scene[row.hits].name),
        row.extras.empty() ? "null" : row.extras);
  });
  return text += "\n]}\n";
}

}  // namespace gltfaim
