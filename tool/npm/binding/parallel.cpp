// The module has one thread, so that pages need no special headers to run it.
#include "core/parallel.hpp"

namespace gltfaim {

void parallel_for(std::size_t count, std::size_t /*grain*/, FunctionRef<void(std::size_t)> work) {
  for (std::size_t i = 0; i < count; ++i) work(i);
}

void parallel_in_order(std::size_t count, int /*threads*/,
                       FunctionRef<std::function<void()>(std::size_t)> work) {
  for (std::size_t i = 0; i < count; ++i) work(i)();
}

}  // namespace gltfaim
