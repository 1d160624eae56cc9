#include "annotation.hpp"

#include <fmt/format.h>

#include "core/paths.hpp"
#include "core/text.hpp"
#include "gltfaim/report.hpp"

namespace gltfaim::tool {
namespace {

std::string percent_encoded(std::string_view raw, std::string_view special) {
  std::string text;
  for (const char c : printable(raw)) {
    const bool is_plain = special.find(c) == std::string_view::npos;
    text += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<int>(c));
  }
  return text;
}

/// Takes a number such as ":11" off the end of `where`. It returns nothing if there is none.
std::string_view take_number(std::string_view& where) {
  const std::size_t colon = where.find_last_not_of("0123456789");
  if (colon == std::string_view::npos || colon + 1 == where.size() || where[colon] != ':')
    return {};
  return std::exchange(where, where.substr(0, colon)).substr(colon + 1);
}

/// Splits "rules.yaml:3:11" or "scene.glb:/nodes/4". A place that is no file, such as a flag,
/// gives no properties.
std::string place_properties(std::string_view where) {
  const std::size_t after_drive = os::is_absolute(where) ? 2 : 0;
  std::string_view file = where.substr(0, where.find(":/", after_drive));
  const std::string_view column = take_number(file);
  const std::string_view line = take_number(file);
  if (os::status(file).kind != os::FileKind::regular) return {};
  // GitHub knows a file by its path from the checkout, which is where a step starts.
  const fs::path path = absolute_path(file).lexically_proximate(os::working_folder());
  std::string properties = "file=" + percent_encoded(path.native(), "%:,") + ',';
  if (!line.empty()) properties += fmt::format("line={},col={},", line, column);
  return properties;
}

}  // namespace

std::string annotation(const Diagnostic& diagnostic, std::string_view scene) {
  // The job's log shows only the message, so that names the place too.
  std::string message = fmt::format("{}: {}", diagnostic.where, diagnostic.message);
  if (!diagnostic.where.starts_with(scene)) message += fmt::format(" (in {})", scene);
  message = percent_encoded(message, "%");
  if (!diagnostic.hint.empty()) message += "%0Ahint: " + percent_encoded(diagnostic.hint, "%");
  const bool is_note = diagnostic.severity == Severity::note;
  return fmt::format("::{} {}title=gltfaim::{}", is_note ? "notice" : name_of(diagnostic.severity),
                     place_properties(diagnostic.where), message);
}

std::string without_commands(std::string line) {
  if (trim(line).starts_with("::")) line.insert(line.find("::"), 1, '\\');
  for (std::size_t at = 0; (at = line.find("##[", at)) != std::string::npos;) {
    line.insert(at + 2, 1, '\\');
  }
  return line;
}

}  // namespace gltfaim::tool
