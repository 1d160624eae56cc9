#include <cstdio>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "gltfaim/inspect.hpp"
#include "gltfaim/report.hpp"
#include "host.hpp"

// The requests and replies are JSON, whose types are in src/call.ts.
namespace gltfaim {
namespace {

using Request = nlohmann::json;

Options options_of(const Request& request) {
  Options options;
  options.strict = request.value("strict", options.strict);
  options.explain = request.value("explain", options.explain);
  options.guides = request.value("guides", options.guides);
  options.tolerance_deg = request.value("tolerance", options.tolerance_deg);
  options.distance = request.value("distance", options.distance);
  options.allow_read = {"/"};  // The host holds only what the caller has given it.
  return options;
}

InputFile scene_of(const Request& request) { return {request.at("name").get<std::string>()}; }

/// `more` holds further members, each after a comma.
std::string reply_with(const SceneResult& result, std::string_view more = {}) {
  return fmt::format(R"({{"ok": {}, "report": {}{}}})", result.ok(), json_report({&result, 1}),
                     more);
}

/// Returns what the report leaves out: the guides, and the explanation of each node in turn.
std::string details_of(const SceneResult& result) {
  nlohmann::json guides = nlohmann::json::array();
  for (const Guide& guide : result.guides) {
    nlohmann::json& one = guides.emplace_back(nlohmann::json{{"line", guide.line},
                                                             {"index", guide.index},
                                                             {"isNormal", guide.is_normal},
                                                             {"start", guide.start_local},
                                                             {"axis", guide.axis_local}});
    if (guide.instance) one["instance"] = *guide.instance;
    if (guide.hinge_local) one["hinge"] = *guide.hinge_local;
    if (guide.target_world) one["target"] = *guide.target_world;
    if (guide.direction_world) one["direction"] = *guide.direction_world;
  }
  nlohmann::json explanations = nlohmann::json::array();
  for (const NodeResult& node : result.nodes) {
    if (!node.explanation.empty()) explanations[&node - result.nodes.data()] = node.explanation;
  }
  return fmt::format(R"(, "guides": {}, "explanations": {})", guides.dump(),
                     explanations.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::string answer_list(const Request& request) {
  ListOptions list{.as_json = true};
  if (request.contains("source")) list.source = request["source"].get<std::string>();
  const TextResult listed = list_nodes(scene_of(request), list, options_of(request));
  return reply_with({.verdict = listed.verdict, .diagnostics = listed.diagnostics},
                    listed.ok() ? R"(, "listing": )" + listed.text : "");
}

/// The fixed scene goes to standard output in pieces, so that it never lies in the module's memory.
std::string answer_apply_or_check(const Request& request) {
  const Rules rules = Rules::from_text(request.at("rules").get<std::string>(),
                                       request.at("rulesName").get<std::string>());
  const auto send = [](std::string_view piece) {
    if (std::fwrite(piece.data(), 1, piece.size(), stdout) != piece.size()) throw std::bad_alloc();
    if (std::fflush(stdout) != 0) throw std::bad_alloc();
  };
  const BatchOptions how{.is_check = request.at("action") == "check",
                         .destination = {.stream = send}};
  std::string reply;
  Batch({scene_of(request)}, rules, how, options_of(request)).run([&](SceneResult&& result) {
    reply = reply_with(result, details_of(result));
  });
  return reply;
}

}  // namespace

/// Answers the request that JavaScript keeps. The reply lasts until the next one.
const char* GLTFAIM_EXPORT(answer)(int length) {
  static std::string reply;
  try {
    const Request request = Request::parse(host::text_of(length));
    reply = request.at("action") == "list" ? answer_list(request) : answer_apply_or_check(request);
  } catch (const std::bad_alloc&) {
    reply = reply_with({.diagnostics = {{.where = "gltfaim", .message = "out of memory"}}});
  }
  return reply.c_str();
}

}  // namespace gltfaim
