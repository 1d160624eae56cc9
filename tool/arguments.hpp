#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "pipeline/batch.hpp"

namespace gltfaim::tool {

enum class Command { apply, check, list, preview, schema };

/// The command line, checked for form. No file has been looked at.
struct Arguments {
  Command command = Command::apply;
  std::vector<fs::path> scenes;
  fs::path files_from;
  std::vector<fs::path> rule_files;
  std::vector<std::pair<std::string, std::string>> rule_flags;
  Destination destination;
  Options options;
  Shard shard;
  int jobs = 0;
  fs::path report;
  fs::path depfile;
  std::optional<std::string> selector;  ///< `--source` of `list`, or `--camera` of `preview`.
  bool json = false;
  bool quiet = false;
  bool verbose = false;
};

/// Text for stdout that was asked for in place of a command: help, or the version.
struct Reply {
  std::string text;
};

/// A mistake is an `Error`.
[[nodiscard]] std::variant<Arguments, Reply> parse_arguments(std::vector<std::string> words);

}  // namespace gltfaim::tool
