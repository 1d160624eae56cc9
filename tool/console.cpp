#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include "core/descriptor.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "report/results.hpp"

namespace gltfaim::tool {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

Console::Console()
    : logger_(std::make_shared<spdlog::logger>("gltfaim",
                                               std::make_shared<spdlog::sinks::stderr_sink_st>())),
      is_terminal_(::isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb"),
      has_colour_(is_terminal_ && environment("NO_COLOR").empty()) {
  logger_->set_pattern("%v");
}

Console::~Console() = default;

void Console::set_verbosity(bool quiet, bool verbose, bool strict) {
  is_quiet_ = quiet;
  logger_->set_level(verbose            ? spdlog::level::debug
                     : quiet && !strict ? spdlog::level::err
                                        : spdlog::level::warn);
}

void Console::print(std::string_view text) {
  clear_progress();
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void Console::result(std::string_view line) {
  if (!is_quiet_) print(printable(line) + '\n');
}

std::string Console::painted(std::string_view text, std::string_view style) const {
  return has_colour_ ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

void Console::show(std::span<const Diagnostic> diagnostics, std::string_view scene) {
  for (const Diagnostic& diagnostic : diagnostics) {
    const bool is_error = diagnostic.severity == Severity::error;
    std::string text =
        fmt::format("{}: {}: {}", painted(printable(diagnostic.where), "1"),
                    painted(name_of(diagnostic.severity), is_error ? "1;31" : "1;33"),
                    printable(diagnostic.message));
    if (!diagnostic.where.starts_with(scene)) text += fmt::format(" (in {})", printable(scene));
    if (!diagnostic.excerpt.empty()) {
      for (const std::string_view line : split(diagnostic.excerpt, '\n'))
        text += "\n  " + printable(line);
    }
    if (!diagnostic.hint.empty())
      text += fmt::format("\n  {}: {}", painted("hint", "1;36"), printable(diagnostic.hint));
    clear_progress();
    std::fflush(stdout);
    logger_->log(is_error ? spdlog::level::err : spdlog::level::warn, text);
  }
}

void Console::note(std::string_view line) {
  if (!logger_->should_log(spdlog::level::debug)) return;
  clear_progress();
  const std::chrono::duration<double> elapsed = Clock::now() - start_;
  logger_->debug("[{:.3f} s] {}", elapsed.count(), printable(line));
}

void Console::progress(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 30;
  constexpr std::chrono::milliseconds interval{100};
  if (!is_terminal_ || is_quiet_ || (shows_progress_ && Clock::now() - last_progress_ < interval))
    return;
  last_progress_ = Clock::now();
  shows_progress_ = true;
  std::fflush(stdout);
  fmt::print(stderr, "\r[{:<{}}] {} of {}", std::string(width * done / total, '#'), width, done,
             total);
}

void Console::clear_progress() {
  if (std::exchange(shows_progress_, false)) std::fputs("\r\x1b[K", stderr);
}

void Console::finish() {
  clear_progress();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Error("stdout", "cannot write: " + system_reason());
}

}  // namespace gltfaim::tool
