#include <algorithm>
#include <set>
#include <sstream>

#include <nlohmann/json.hpp>

#include "fuzz/targets.hpp"
#include "scene/scene.hpp"
#include "scene/skeleton.hpp"

namespace gltfaim::fuzz {
namespace {

// More than this only repeats the same code, slowly.
constexpr std::size_t most_joints = 100;

/// Makes a skin of an outline, whose lines each give a joint's depth, translation and name.
std::string scene_of(std::string_view outline) {
  nlohmann::json json{{"asset", {{"version", "2.0"}}}};
  nlohmann::json& nodes = json["nodes"];
  std::vector<std::size_t> ancestors;
  std::istringstream lines{std::string(outline)};
  for (std::string line; std::getline(lines, line) && nodes.size() < most_joints;) {
    std::istringstream words(line);
    std::size_t depth = 0;
    std::array<double, 3> at{};
    std::string name;
    if (!std::getline(words >> depth >> at[0] >> at[1] >> at[2] >> std::ws, name)) continue;

    const std::size_t joint = nodes.size();
    nodes.push_back({{"name", name}, {"translation", at}});
    ancestors.resize(std::min(depth, ancestors.size()));
    if (!ancestors.empty()) nodes[ancestors.back()]["children"].push_back(joint);
    ancestors.push_back(joint);
    json["skins"][0]["joints"].push_back(joint);
  }
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void judge(const Skeleton& skeleton, const Skeletons& skeletons) {
  std::set<NodeId> taken;
  for (const NodeId node : skeleton.bones.nodes()) {
    if (node == none) continue;
    require(taken.insert(node).second, "a joint has one role");
    require(skeletons.containing(node) == &skeleton, "a bone is in its skeleton");
    const std::optional<Bone> role = skeletons.role_of(node);
    require(role && skeleton.bones[*role] == node, "a bone knows its role");
  }
}

}  // namespace

void bones(std::string_view outline) {
  const std::string text = scene_of(outline);
  attempt([&] {
    Log log;
    Scene scene(Blob::borrow(text), "scene", Resources(std::nullopt, {}), log);
    Skeletons skeletons(scene);
    for (const Skeleton& skeleton : skeletons.all()) {
      judge(skeleton, skeletons);
      std::ignore = skeletons.bind_pose(skeleton);
    }
  });
}

}  // namespace gltfaim::fuzz
