#pragma once

#include <chrono>
#include <cstdio>
#include <memory>
#include <span>
#include <string_view>

#include <spdlog/fwd.h>
#include <spdlog/stopwatch.h>

#include "arguments.hpp"

namespace gltfaim::tool {

/// Sends results to stdout, and diagnostics, logs and progress to stderr. When stdout carries a
/// file, results go to stderr too. Use it from one thread at a time.
class Console {
 public:
  Console();

  void configure(const Arguments& arguments);

  /// Prints what is the very purpose of a command to stdout, as it is.
  void print(std::string_view text);

  // The next four take raw names, and make them safe for a terminal.

  /// Tells what was done, unless the run is quiet.
  void result(std::string_view line);
  /// Tells why a scene fails its check.
  void violation(const fs::path& scene, std::string_view message);
  /// With `scene`, a diagnostic that lies elsewhere, as in a rule file, says which scene it is
  /// about.
  void show(std::span<const Diagnostic> diagnostics, std::string_view scene = {});
  /// Logs a step for `--verbose`.
  void note(std::string_view line);

  /// Draws a bar on a terminal, and nothing elsewhere.
  void progress(std::size_t done, std::size_t total);
  /// Takes the bar away. It is an `Error` if stdout could not be written, unless its reader has
  /// left, as `head` does.
  void finish();

 private:
  void write(std::FILE* stream, std::string_view text);
  void flush();
  void show_note(const Diagnostic& note, std::string_view scene);
  void clear_progress();

  std::shared_ptr<spdlog::logger> diagnostics_;
  std::shared_ptr<spdlog::logger> hints_;
  std::shared_ptr<spdlog::logger> notes_;
  std::FILE* results_ = stdout;
  int write_error_ = 0;
  bool is_terminal_;
  bool is_quiet_ = false;
  bool annotates_ = false;
  bool shows_progress_ = false;
  spdlog::stopwatch since_start_;
  spdlog::stopwatch since_progress_;
};

}  // namespace gltfaim::tool
