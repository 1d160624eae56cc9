#pragma once

#include <cstddef>
#include <functional>

#include "core/function_ref.hpp"

namespace gltfaim {

/// Calls `work(i)` for each i below `count`. Threads are only woken for more than `grain` items.
/// If several calls throw, the exception of the lowest i is the one that arrives.
void parallel_for(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t)> work);

/// Calls `work(i)` for each i below `count`, on at most `threads` threads, or on all cores for 0.
/// The steps that it returns are taken one at a time, in order.
void parallel_in_order(std::size_t count, int threads,
                       FunctionRef<std::function<void()>(std::size_t)> work);

}  // namespace gltfaim
