#pragma once

#include <filesystem>
#include <span>

#include "constraint/task.hpp"
#include "core/log.hpp"
#include "scene/scene.hpp"

namespace gltfaim {

/// Finds the sources and targets of each rule that applies to the scene at `path`.
/// It logs every fault and carries on; the plan is of no use after one.
[[nodiscard]] Plan bind_rules(std::span<const Rule> rules, Scene& scene,
                              const std::filesystem::path& path, Log& log);

}  // namespace gltfaim
