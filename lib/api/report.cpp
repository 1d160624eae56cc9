#include "gltfaim/report.hpp"

#include "api/rules_access.hpp"
#include "core/error.hpp"
#include "report/depfile.hpp"

namespace gltfaim {

std::string depfile(std::span<const SceneResult> results, const Rules& rules,
                    DepfileReader reader) {
  std::string text;
  for (const SceneResult& scene : results) {
    try {
      text += depfile_rule(scene, RulesAccess::set(rules).files(), reader);
    } catch (const Error&) {
      // The batch has refused this scene, and said why.
    }
  }
  return text;
}

}  // namespace gltfaim
