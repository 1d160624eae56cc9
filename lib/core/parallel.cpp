#include "core/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace gltfaim {

void parallel_for(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t)> work) {
  if (count <= grain) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  std::mutex mutex;
  std::exception_ptr failure;
  std::atomic<std::size_t> failed_at = count;
  const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
    std::size_t i = range.begin();
    try {
      for (; i < range.end() && i < failed_at.load(std::memory_order_relaxed); ++i) work(i);
    } catch (...) {
      const std::lock_guard lock(mutex);
      if (i > failed_at) return;
      failed_at = i;
      failure = std::current_exception();
    }
  };
  // Isolation keeps a waiting thread from starting on another scene of the batch.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), run); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gltfaim
