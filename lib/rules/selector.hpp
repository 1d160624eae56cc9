#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rules/yaml.hpp"
#include "scene/bone.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

struct Query;

/// Says which nodes are meant: a name, a glob or a path in `text`, or else a `query`.
struct Selector {
  Location at{};
  std::string text{};
  std::shared_ptr<const Query> query{};
  bool is_model = false;  ///< It is `{model: true}`, which only a rule's source can be.
};

/// Selects the nodes that meet every condition given.
struct Query {
  std::vector<Selector> any_of{};
  std::optional<std::string> name{};
  std::optional<std::string> path{};
  std::optional<std::string> regex{};
  std::vector<NodeId> indices{};
  std::vector<Kind> kinds{};
  std::vector<Bone> bones{};
  std::vector<std::pair<std::string, std::string>> extras{};  ///< Nested keys are joined by dots.
  std::vector<std::string> extras_keys{};                     ///< The extras have one of these.
  std::optional<Selector> under{};
  std::optional<std::string> scene{};
  std::optional<Selector> excluded{};
};

[[nodiscard]] Selector read_selector(const Yaml& value);
/// Reads a selector, or `{model: true}`.
[[nodiscard]] Selector read_source(const Yaml& value);

/// Says whether every node that it matches is chosen by its role in a skeleton.
[[nodiscard]] bool selects_bones(const Selector& selector);

/// Spells a selector for messages, much as the user wrote it.
[[nodiscard]] std::string to_string(const Selector& selector);
/// Returns a text that is equal for two selectors only if they mean the same.
[[nodiscard]] std::string signature(const Selector& selector);

}  // namespace gltfaim
