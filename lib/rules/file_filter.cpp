#include "rules/file_filter.hpp"

#include <algorithm>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "rules/glob.hpp"

namespace gltfaim {

bool FileFilter::matches(const fs::path& scene) const {
  if (takes_all()) return true;
  const fs::path whole = absolute_path(scene).relative_path();
  const std::vector<std::string_view> steps = split(whole.native(), '/');
  const auto name_of = [&](std::uint32_t step) { return steps[step]; };
  const auto parent_of = [](std::uint32_t step) {
    return step == 0 ? PathGlob::no_item : step - 1;
  };
  const auto fits = [&](std::string_view glob) {
    if (glob.starts_with("./")) glob.remove_prefix(2);
    return PathGlob(glob).matches({name_of, parent_of},
                                  static_cast<std::uint32_t>(steps.size() - 1));
  };
  return (included.empty() || std::ranges::any_of(included, fits)) &&
         std::ranges::none_of(excluded, fits);
}

}  // namespace gltfaim
