#pragma once

#include "infer/inferred_rule.hpp"
#include "scene/survey.hpp"

namespace gltfaim {

/// Returns a rule for each camera, spot and directional light, which holds it on what it points at.
[[nodiscard]] std::vector<InferredRule> infer_aims(Survey& survey);

}  // namespace gltfaim
