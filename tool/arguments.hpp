#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/paths.hpp"
#include "gltfaim/batch.hpp"
#include "gltfaim/inspect.hpp"
#include "gltfaim/preview.hpp"

namespace gltfaim::tool {

enum class Command { apply, check, list, infer, preview, schema, studio };

/// In place of a file, "-" names standard input or standard output.
[[nodiscard]] inline bool is_pipe(const fs::path& path) { return path == "-"; }

/// The command line, checked for form. No file has been looked at.
struct Arguments {
  Command command = Command::apply;
  std::vector<fs::path> scenes;
  fs::path files_from;
  std::vector<fs::path> rule_files;
  std::vector<std::pair<std::string, std::string>> rule_flags;
  fs::path output;
  fs::path report;
  fs::path depfile;
  Options options;
  BatchOptions batch;
  ListOptions list;
  PreviewOptions picture;
  bool is_dry_run = false;
  bool annotates = false;  ///< It is set by `--format github`.
  bool quiet = false;
  bool verbose = false;

  [[nodiscard]] bool pipes_out() const {
    return is_pipe(output) || is_pipe(report) || is_pipe(depfile);
  }
};

/// Text for stdout that was asked for in place of a command: help, or the version.
struct Reply {
  std::string text;
};

/// A mistake is an `Error`.
[[nodiscard]] std::variant<Arguments, Reply> parse_arguments(std::vector<std::string> words);

}  // namespace gltfaim::tool
