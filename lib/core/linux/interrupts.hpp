#pragma once

namespace gltfaim::os {

/// Makes Ctrl-C and its kin wait for every live `InterruptGuard` before they end the process,
/// and turns a file size limit or a closed pipe into a write error. Only a program calls it.
void defer_interrupts();

/// It is held while a temporary file has a name, so that an interrupt cannot leave it behind.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();
};

}  // namespace gltfaim::os
