#include "report/depfile.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/format.h>
#include <fnmatch.h>

#include "core/error.hpp"
#include "core/paths.hpp"

// Make and Ninja read slightly different languages. These rules hold for Make 4.3 and Ninja 1.11.
namespace gltfaim {
namespace {

enum class DepfileSide { target, prerequisite };

/// Each of these functions returns what is wrong with a path, or nothing if it can be spelled.
using Obstacle = std::optional<std::string>;

Obstacle holds_any_of(std::string_view path, std::string_view characters) {
  const std::size_t at = path.find_first_of(characters);
  return at == std::string_view::npos ? Obstacle() : fmt::format("holds '{}'", path[at]);
}

Obstacle obstacle_for_all(std::string_view path) {
  for (std::size_t i = 0; i < path.size(); ++i) {
    const auto next = static_cast<unsigned char>(i + 1 < path.size() ? path[i + 1] : ' ');
    if (std::iscntrl(static_cast<unsigned char>(path[i])) != 0) return "holds a control character";
    if (path[i] == '\\' && std::isalnum(next) == 0) return "holds a backslash";
  }
  if (path.ends_with(':') || path.ends_with(' ')) return fmt::format("ends in '{}'", path.back());
  return holds_any_of(path, ";|");
}

Obstacle obstacle_for_make(std::string_view path) {
  if (path.starts_with('~') || path.starts_with("./~")) return "starts with '~'";
  // Make takes "lib(a)" for a member of an archive, and a backslash in a glob for an escape.
  if (path.ends_with(')')) return "ends in ')'";
  return holds_any_of(path, holds_any_of(path, "*?[") ? "=\\" : "=");
}

/// Ninja ends a path at each of these characters.
Obstacle obstacle_for_ninja(std::string_view path) { return holds_any_of(path, "\"&'*<>?^`"); }

/// Returns the files that a path names when it is read as a glob.
std::vector<fs::path> glob_matches(const fs::path& glob) {
  std::vector<fs::path> matches{{}};
  for (const fs::path& step : glob) {
    for (const fs::path& folder : std::exchange(matches, {})) {
      if (!holds_any_of(step.native(), "[")) {
        if (file_exists(folder / step)) matches.push_back(folder / step);
        continue;
      }
      for (const fs::path& name : names_in(folder / ".")) {
        if (::fnmatch(step.c_str(), name.c_str(), FNM_PERIOD) == 0)
          matches.push_back(folder / name);
      }
    }
  }
  return matches;
}

/// Make needs a backslash before these characters, which Ninja would take as part of the path.
Obstacle obstacle_for_both(const std::string& path, DepfileSide side) {
  if (side == DepfileSide::target && holds_any_of(path, "%")) return "holds '%'";
  if (!holds_any_of(path, "[")) return {};
  // Make takes "a[1]" as it stands only while no file "a1" exists.
  const bool names_another =
      std::ranges::any_of(glob_matches(path), [&](const fs::path& match) { return match != path; });
  return names_another ? Obstacle("holds '[' and, as a glob, matches another file") : Obstacle();
}

void refuse_if_unspellable(const std::string& path, DepfileSide side, DepfileReader reader) {
  const auto refuse = [&](const Obstacle& obstacle, std::string_view who, std::string_view remedy) {
    if (!obstacle) return;
    throw Error(path, fmt::format("a depfile{} cannot name a path that {}", who, *obstacle),
                fmt::format("rename the file{}", remedy));
  };
  refuse(obstacle_for_all(path), "", "");
  if (reader != DepfileReader::ninja) {
    refuse(obstacle_for_make(path), " for Make", "; for Ninja alone, add --depfile-for ninja");
  }
  if (reader != DepfileReader::make) {
    refuse(obstacle_for_ninja(path), " for Ninja", "; for Make alone, add --depfile-for make");
  }
  if (reader == DepfileReader::make_and_ninja) {
    refuse(obstacle_for_both(path, side), " for both Make and Ninja",
           ", or add --depfile-for make or --depfile-for ninja");
  }
}

std::string depfile_word(const fs::path& path, DepfileSide side, DepfileReader reader) {
  refuse_if_unspellable(path, side, reader);
  std::string escaped = " #:";
  if (reader == DepfileReader::make) escaped += side == DepfileSide::target ? "*?[%" : "*?[";
  std::string word;
  for (const char c : path.native()) {
    if (escaped.find(c) != std::string::npos) word += '\\';
    if (c == '$') word += '$';
    word += c;
  }
  return word;
}

}  // namespace

std::string depfile_target(const fs::path& path, DepfileReader reader) {
  return depfile_word(path, DepfileSide::target, reader);
}

std::string depfile_prerequisite(const fs::path& path, DepfileReader reader) {
  return depfile_word(path, DepfileSide::prerequisite, reader);
}

std::string depfile_rule(const SceneResult& scene, std::span<const fs::path> rule_files,
                         DepfileReader reader) {
  std::string text =
      depfile_target(scene.output, reader) + ": " + depfile_prerequisite(scene.input, reader);
  for (const auto paths : {rule_files, std::span(scene.resources)}) {
    for (const fs::path& path : paths) text += " \\\n  " + depfile_prerequisite(path, reader);
  }
  return text + '\n';
}

}  // namespace gltfaim
