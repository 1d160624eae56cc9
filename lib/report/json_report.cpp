#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gltf/json.hpp"
#include "gltfaim/report.hpp"

namespace gltfaim {
namespace {

/// Appends a JSON array with each item on a line of its own.
template <class Items, class Write>
void write_lines(std::string& out, const Items& items, std::string_view indent,
                 const Write& write) {
  out += '[';
  for (const auto& item : items) {
    out.append(&item == &items.front() ? "\n  " : ",\n  ").append(indent);
    write(out, item);
  }
  if (!items.empty()) out.append("\n").append(indent);
  out += ']';
}

void write_node(std::string& out, const NodeResult& node) {
  fmt::format_to(std::back_inserter(out),
                 R"({{"index": {}, "name": {}, "rule": {}, "status": "{}", "before": [{}], )"
                 R"("after": [{}], "turned": {}, "moved": {}, "residual": {}, "target": {})",
                 node.index, json_quoted(node.name), json_quoted(node.rule), name_of(node.status),
                 fmt::join(node.before, ", "), fmt::join(node.after, ", "),
                 json_number(node.turned_deg), json_number(node.moved),
                 json_number(node.residual_deg), node.target ? json_quoted(*node.target) : "null");
  if (node.gap) out.append(R"(, "gap": )").append(json_number(*node.gap));
  if (node.worst) {
    fmt::format_to(std::back_inserter(out), R"(, "worst": {{"error": {}, "clip": {}, "time": {}}})",
                   json_number(node.worst->error_deg), json_quoted(node.worst->clip),
                   node.worst->time_s);
  }
  out += '}';
}

void write_diagnostic(std::string& out, const Diagnostic& diagnostic) {
  fmt::format_to(std::back_inserter(out),
                 R"({{"severity": "{}", "where": {}, "message": {}, "hint": {}}})",
                 name_of(diagnostic.severity), json_quoted(diagnostic.where),
                 json_quoted(diagnostic.message), json_quoted(diagnostic.hint));
}

void write_scene(std::string& out, const SceneResult& scene) {
  fmt::format_to(
      std::back_inserter(out), R"({{"input": {}, "output": {}, "status": "{}", "nodes": )",
      json_quoted(scene.input.native()),
      scene.output.empty() ? "null" : json_quoted(scene.output.native()), name_of(scene.status));
  write_lines(out, scene.nodes, "  ", write_node);
  out += R"(, "diagnostics": )";
  write_lines(out, scene.diagnostics, "  ", write_diagnostic);
  out += '}';
}

}  // namespace

std::string json_report(std::span<const SceneResult> results) {
  std::string out = R"({"version": 1, "files": )";
  write_lines(out, results, "", write_scene);
  return out += "}\n";
}

}  // namespace gltfaim
