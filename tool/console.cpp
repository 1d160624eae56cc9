#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <unistd.h>

#include "annotation.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace gltfaim::tool {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::shared_ptr<spdlog::logger> new_logger(const std::string& pattern) {
  using enum spdlog::color_mode;
  auto logger = std::make_shared<spdlog::logger>(
      "gltfaim", std::make_shared<spdlog::sinks::stderr_color_sink_st>(
                     environment("NO_COLOR").empty() ? automatic : never));
  logger->set_pattern(pattern);
  return logger;
}

}  // namespace

Console::Console()
    : diagnostics_(new_logger("%n: %^%l%$: %v")),  // A clone is named after each place.
      hints_(new_logger("  %^hint%$: %v")),
      notes_(new_logger("%v")),
      is_terminal_(::isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb") {}

void Console::configure(const Arguments& arguments) {
  is_quiet_ = arguments.quiet;
  annotates_ = arguments.annotates;
  if (arguments.pipes_out()) results_ = stderr;
  if (arguments.verbose) {
    notes_->set_level(spdlog::level::debug);
  } else if (arguments.quiet && !arguments.options.strict) {
    diagnostics_->set_level(spdlog::level::err);
  }
}

void Console::write(std::FILE* stream, std::string_view text) {
  clear_progress();
  const bool is_whole = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
  if (!is_whole && stream == stdout) write_error_ = errno;
}

void Console::flush() {
  clear_progress();
  if (std::fflush(stdout) != 0) write_error_ = errno;
}

void Console::print(std::string_view text) {
  write(stdout, text);
  flush();
}

void Console::result(std::string_view line) {
  if (is_quiet_) return;
  write(results_, (annotates_ ? without_commands(printable(line)) : printable(line)) + '\n');
}

void Console::violation(const fs::path& scene, std::string_view message) {
  if (!annotates_) return result(fmt::format("{}: {}", scene.native(), message));
  write(results_, annotation({.where = scene, .message = std::string(message)}, {}) + '\n');
}

void Console::show_note(const Diagnostic& note, std::string_view scene) {
  if (is_quiet_) return;
  if (annotates_) return write(results_, annotation(note, scene) + '\n');
  result(scene.empty() ? note.message : fmt::format("{}: {}", scene, note.message));
}

void Console::show(std::span<const Diagnostic> diagnostics, std::string_view scene) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::note) {
      show_note(diagnostic, scene);
      continue;
    }
    const auto level =
        diagnostic.severity == Severity::error ? spdlog::level::err : spdlog::level::warn;
    if (!diagnostics_->should_log(level)) continue;
    if (annotates_) {
      write(results_, annotation(diagnostic, scene) + '\n');
      continue;
    }
    std::string text = printable(diagnostic.message);
    if (!diagnostic.where.starts_with(scene)) text += fmt::format(" (in {})", printable(scene));
    if (!diagnostic.excerpt.empty()) {
      for (const std::string_view line : split(diagnostic.excerpt, '\n'))
        text += "\n  " + printable(line);
    }
    flush();
    diagnostics_->clone(printable(diagnostic.where))->log(level, text);
    if (!diagnostic.hint.empty()) hints_->info(printable(diagnostic.hint));
  }
}

void Console::note(std::string_view line) {
  if (!notes_->should_log(spdlog::level::debug)) return;
  clear_progress();
  notes_->debug("[{:.3f} s] {}", since_start_.elapsed().count(),
                annotates_ ? without_commands(printable(line)) : printable(line));
}

void Console::progress(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 30;
  constexpr std::chrono::milliseconds interval{100};
  if (!is_terminal_ || is_quiet_ || (shows_progress_ && since_progress_.elapsed() < interval))
    return;
  flush();
  write(stderr, fmt::format("\r[{:<{}}] {} of {}", std::string(width * done / total, '#'), width,
                            done, total));
  since_progress_.reset();
  shows_progress_ = true;
}

void Console::clear_progress() {
  if (std::exchange(shows_progress_, false)) std::fputs("\r\x1b[K", stderr);
}

void Console::finish() {
  flush();
  if (write_error_ == 0 || write_error_ == EPIPE) return;
  annotates_ = false;
  throw Error("stdout", "cannot write: " + std::generic_category().message(write_error_));
}

}  // namespace gltfaim::tool
