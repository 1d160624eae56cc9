#pragma once

namespace gltfaim {

/// Makes Ctrl-C and its kin wait for every live `InterruptGuard` before they end the process,
/// and turns a file size limit into a write error. For a program to call; the library never does.
void defer_interrupts();

/// Held while a temporary file has a name, so that an interrupt cannot leave it behind.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();
};

}  // namespace gltfaim
