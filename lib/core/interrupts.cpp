#include "core/interrupts.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

#include <unistd.h>

namespace gltfaim {
namespace {

// One word, so that a signal and a new shield cannot pass each other: the pending signal's number
// is in the low byte and the count of shields above it.
constexpr int one_shield = 256;
std::atomic<int> state = 0;

void end_if_unshielded(int now) {
  if (now == 0 || now >= one_shield) return;
  std::signal(now, SIG_DFL);
  std::raise(now);
}

void on_interrupt(int number) {
  int before = state;
  while (before % one_shield == 0) {
    if (state.compare_exchange_weak(before, before + number)) {
      return end_if_unshielded(before + number);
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
}

InterruptShield::InterruptShield() {
  int before = state;
  do {
    while (before % one_shield != 0) ::pause();  // The process is ending: start nothing new.
  } while (!state.compare_exchange_weak(before, before + one_shield));
}

InterruptShield::~InterruptShield() { end_if_unshielded(state -= one_shield); }

}  // namespace gltfaim
