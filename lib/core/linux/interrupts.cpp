#include "core/linux/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

#include <unistd.h>

namespace gltfaim::os {
namespace {

// The state is one word, so that a signal and a new guard cannot pass each other. The pending
// signal's number is in the low byte and the count of guards above it.
constexpr int one_guard = 256;
std::atomic<int> state = 0;

void end_if_unguarded(int now) {
  if (now == 0 || now >= one_guard) return;
  std::signal(now, SIG_DFL);
  std::raise(now);
}

void on_interrupt(int number) {
  int before = state;
  while (before % one_guard == 0) {
    if (state.compare_exchange_weak(before, before + number)) {
      return end_if_unguarded(before + number);
    }
  }
}

}  // namespace

void defer_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the caller chose to ignore, as nohup does, stays ignored.
    if (std::signal(number, on_interrupt) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
}

InterruptGuard::InterruptGuard() {
  int before = state;
  do {
    while (before % one_guard != 0) ::pause();  // The process is ending: start nothing new.
  } while (!state.compare_exchange_weak(before, before + one_guard));
}

InterruptGuard::~InterruptGuard() { end_if_unguarded(state -= one_guard); }

}  // namespace gltfaim::os
