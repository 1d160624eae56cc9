#include "report/listing.hpp"

#include <map>

#include <fmt/format.h>

#include "core/text.hpp"
#include "scene/axes.hpp"
#include "scene/pose.hpp"

namespace gltfaim {
namespace {

struct Row {
  NodeId node;
  std::string_view kind;
  Vec3 position;
  StandingAxes axes;
  std::span<const std::string_view> clips;
};

void for_each_row(Scene& scene, Nodes nodes, FunctionRef<void(const Row&)> visit) {
  std::map<NodeId, std::vector<std::string_view>> clips_of;
  for (const Clip& clip : scene.clips()) {
    for (const Channel& channel : clip.channels()) {
      std::vector<std::string_view>& names = clips_of[channel.node];
      if (names.empty() || names.back().data() != clip.name().data())
        names.emplace_back(clip.name());
    }
  }
  RestPose pose(scene);
  for (const NodeId node : nodes) {
    pose.freeze(scene[node].parent);
    const Affine world = pose.world(node);
    Row row{node,
            kind_names.at(static_cast<std::size_t>(scene.kind_of(node))),
            world.origin,
            standing_axes(world.linear),
            {}};
    if (const auto clips = clips_of.find(node); clips != clips_of.end()) row.clips = clips->second;
    visit(row);
  }
}

/// To a thousandth, without trailing zeros.
std::string short_number(double value) {
  return fmt::format("{:.12g}", std::round(value * 1e3) / 1e3 + 0.0);
}

using Cells = std::array<std::string, 7>;

std::string aligned(std::span<const Cells> table) {
  constexpr std::size_t widest = 60;  // One long name must not push every row aside.
  std::array<std::size_t, std::tuple_size_v<Cells>> widths{};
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

}  // namespace

std::string text_listing(Scene& scene, Nodes nodes, bool is_whole_tree) {
  constexpr std::size_t deepest_indent = 20;
  std::vector<std::size_t> depths(scene.size());
  std::vector<Cells> table{{"index", "name", "kind", "position", "faces +z", "faces +y", "clips"}};
  for_each_row(scene, nodes, [&](const Row& row) {
    const Node& node = scene[row.node];
    if (is_whole_tree && node.parent != none)
      depths[row.node] = std::min(depths[node.parent] + 1, deepest_indent);
    table.push_back(
        {std::to_string(row.node), std::string(2 * depths[row.node], ' ') + printable(node.name),
         fmt::format("{}{}", row.kind, node.is_instanced ? " (instances)" : ""),
         fmt::format("{}, {}, {}", short_number(row.position.x), short_number(row.position.y),
                     short_number(row.position.z)),
         row.axes.forward, row.axes.up, printable(fmt::format("{}", fmt::join(row.clips, ", ")))});
  });
  return aligned(table);
}

std::string json_listing(Scene& scene, Nodes nodes) {
  std::string text = R"({"version": 1, "nodes": [)";
  for_each_row(scene, nodes, [&](const Row& row) {
    const Node& node = scene[row.node];
    std::vector<std::string> clips;
    for (const std::string_view name : row.clips) clips.push_back(json_quoted(name));
    fmt::format_to(
        std::back_inserter(text),
        "{}\n  "
        R"({{"index": {}, "name": {}, "parent": {}, "kind": "{}", "position": [{}, {}, {}], )"
        R"("forward": "{}", "up": "{}", "clips": [{}]}})",
        row.node == nodes[0] ? "" : ",", row.node, json_quoted(node.name),
        node.parent == none ? "null" : std::to_string(node.parent), row.kind,
        json_number(row.position.x), json_number(row.position.y), json_number(row.position.z),
        row.axes.forward, row.axes.up, fmt::join(clips, ", "));
  });
  return text += "\n]}\n";
}

}  // namespace gltfaim
