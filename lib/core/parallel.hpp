#pragma once

#include <cstddef>

#include "core/function_ref.hpp"

namespace gltfaim {

/// Calls `work(i)` for each i below `count`. Threads are only woken for more than `grain` items.
/// If several calls throw, the exception of the lowest i is the one that arrives.
void parallel_for(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t)> work);

}  // namespace gltfaim
