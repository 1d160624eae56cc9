#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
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

void parallel_in_order(std::size_t count, int threads,
                       FunctionRef<std::function<void()>(std::size_t)> work) {
  using Step = std::function<void()>;
  std::size_t next = 0;
  const auto deal = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next++;
  };
  const auto take = [](const Step& step) { step(); };

  const int cores = tbb::this_task_arena::max_concurrency();
  threads = threads == 0 ? cores : std::min(threads, cores);
  // Steps may queue up behind slow work, so that the other threads are not kept waiting.
  const auto most_in_flight = static_cast<std::size_t>(threads) * 64;
  tbb::task_arena(threads).execute([&] {
    using enum tbb::filter_mode;
    tbb::parallel_pipeline(most_in_flight,
                           tbb::make_filter<void, std::size_t>(serial_in_order, deal) &
                               tbb::make_filter<std::size_t, Step>(parallel, work) &
                               tbb::make_filter<Step, void>(serial_in_order, take));
  });
}

}  // namespace gltfaim
