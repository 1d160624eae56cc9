#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string_view>

#include "gltfaim/diagnostic.hpp"

namespace spdlog {
class logger;
}

namespace gltfaim::tool {

/// Results go to stdout; diagnostics, logs and progress to stderr. Use it from one thread at a
/// time.
class Console {
 public:
  Console();
  ~Console();

  /// `quiet` drops results, progress and, unless they matter as `strict` makes them, warnings.
  void set_verbosity(bool quiet, bool verbose, bool strict);

  /// Text that is the very purpose of a command, printed as it is.
  void print(std::string_view text);
  /// A line that tells what was done. It may hold raw names, as may all that follows.
  void result(std::string_view line);
  /// With `scene`, one that lies elsewhere, as in a rule file, says which scene it is about.
  void show(std::span<const Diagnostic> diagnostics, std::string_view scene = {});
  /// For `--verbose`.
  void note(std::string_view line);
  /// A bar on a terminal; nothing elsewhere.
  void progress(std::size_t done, std::size_t total);
  /// Takes the bar away. It is an `Error` if stdout could not be written.
  void finish();

 private:
  using Clock = std::chrono::steady_clock;

  void clear_progress();
  [[nodiscard]] std::string painted(std::string_view text, std::string_view style) const;

  std::shared_ptr<spdlog::logger> logger_;
  bool is_terminal_;
  bool has_colour_;
  bool is_quiet_ = false;
  bool shows_progress_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_progress_ = start_;
};

}  // namespace gltfaim::tool
