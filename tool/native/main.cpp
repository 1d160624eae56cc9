#include "commands.hpp"
#include "core/linux/interrupts.hpp"

int main(int count, char** words) {
  gltfaim::os::defer_interrupts();
  return static_cast<int>(gltfaim::tool::run_program({words + 1, words + count}));
}
