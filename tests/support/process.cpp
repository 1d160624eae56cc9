#include "support/process.hpp"

#include <csignal>
#include <ostream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gltfaim::test {
namespace {

constexpr unsigned hang_s = 300;

pid_t start_shell(const std::string& script) {
  const pid_t id = ::fork();
  if (id < 0) throw std::runtime_error("cannot start a process");
  if (id > 0) return id;
  ::prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);  // refused, and needless, for an ordinary user
  ::signal(SIGINT, SIG_DFL);                   // a background job inherits it as ignored
  ::alarm(hang_s);
  ::execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
  ::_exit(127);
}

/// Looks at open descriptors, since a temporary file may have no name yet.
bool is_writing(pid_t id, const fs::path& folder) {
  constexpr std::uintmax_t megabyte = 1 << 20;
  std::error_code error;
  for (const auto& open : fs::directory_iterator(fmt::format("/proc/{}/fd", id), error)) {
    if (fs::read_symlink(open, error).parent_path() != folder) continue;
    if (fs::file_size(open, error) > megabyte && !error) return true;
  }
  return false;
}

}  // namespace

void PrintTo(const Exit& exit, std::ostream* out) {
  constexpr std::size_t shown = 2000;
  *out << "exit status " << exit.status << "\nstdout: " << exit.out.substr(0, shown)
       << "\nstderr: " << exit.err.substr(0, shown);
}

Process::Process(const std::string& command, const fs::path& folder)
    : id_(start_shell(fmt::format("exec </dev/null >{0}/out 2>{0}/err; cd {1} || exit\n{2}",
                                  shell_word(streams_.path().native()), shell_word(folder.native()),
                                  command))) {}

Process::~Process() {
  if (id_ == 0) return;
  send(SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

bool Process::suspend_while_writing(const fs::path& folder) const {
  while (true) {
    send(SIGSTOP);
    siginfo_t change{};
    ::waitid(P_PID, static_cast<id_t>(id_), &change, WSTOPPED | WEXITED | WNOWAIT);
    if (change.si_code != CLD_STOPPED) return false;
    if (is_writing(id_, folder)) return true;
    send(SIGCONT);
    ::usleep(500);
  }
}

void Process::send(int signal) const {
  if (id_ != 0) ::kill(id_, signal);
}

Exit Process::wait() {
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = read_file(streams_ / "out"),
          .err = read_file(streams_ / "err")};
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

}  // namespace gltfaim::test
