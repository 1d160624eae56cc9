#pragma once

#include <iosfwd>
#include <string>

#include <sys/types.h>

#include "support/files.hpp"

namespace gltfaim::test {

/// How a process ended.
struct Exit {
  int status = 0;  // as a shell gives it: 128 + N after signal N
  std::string out{};
  std::string err{};
};

void PrintTo(const Exit& exit, std::ostream* out);

/// A shell command, started in `folder` with no input. File permissions bind it even under root,
/// and it is killed if it hangs or outlives this object.
class Process {
 public:
  Process(const std::string& command, const fs::path& folder);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Suspends the process (which must `exec`) once it has begun to fill a file in `folder` with
  /// more than a megabyte. False if it ended first. SIGCONT resumes it.
  [[nodiscard]] bool suspend_while_writing(const fs::path& folder) const;
  void send(int signal) const;
  Exit wait();

 private:
  TempDir streams_;
  pid_t id_;
};

/// `text` as one word of a shell command.
[[nodiscard]] std::string shell_word(std::string_view text);

}  // namespace gltfaim::test
