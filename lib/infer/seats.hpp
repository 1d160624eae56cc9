#pragma once

#include "infer/inferred_rule.hpp"
#include "scene/survey.hpp"

namespace gltfaim {

/// Returns two rules for each mesh that stands on another: one holds its height and its tilt, and
/// the other its place and its heading.
[[nodiscard]] std::vector<InferredRule> infer_seats(Survey& survey);

}  // namespace gltfaim
