#pragma once

#include <string>
#include <vector>

#include "preview/canvas.hpp"

namespace gltfaim::picture {

struct Column {
  Canvas view;
  std::string title;
  std::string summary;
};

/// The largest size of a view of that shape, when so many stand side by side.
[[nodiscard]] Size view_size(std::size_t columns, double aspect);

/// The whole picture: views of one size under their headings, and at the foot a `note` and, when
/// there are two, the key to the marks.
[[nodiscard]] Canvas lay_out_sheet(const std::vector<Column>& columns, const std::string& note);

}  // namespace gltfaim::picture
