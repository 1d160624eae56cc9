// ThreadSanitizer cannot see how oneTBB synchronises, so its runs use these plain threads. They
// ignore the grain and the number of cores, so that even a small test runs in parallel.

#include "core/parallel.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace gltfaim {
namespace {

constexpr std::size_t most_threads = 3;

void run_on_threads(std::size_t count, std::size_t threads, FunctionRef<void(std::size_t)> work) {
  std::vector<std::exception_ptr> failures(count);
  threads = std::min(threads, count);
  // Fixed shares need no lock or counter, which would order the threads and could hide a race.
  const auto run = [&](std::size_t first) {
    for (std::size_t i = first; i < count; i += threads) {
      try {
        work(i);
      } catch (...) {
        failures[i] = std::current_exception();
        return;
      }
    }
  };
  {
    std::vector<std::jthread> others;
    for (std::size_t first = 1; first < threads; ++first) others.emplace_back(run, first);
    run(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace

void parallel_for(std::size_t count, std::size_t /*grain*/, FunctionRef<void(std::size_t)> work) {
  run_on_threads(count, most_threads, work);
}

void parallel_in_order(std::size_t count, int threads,
                       FunctionRef<std::function<void()>(std::size_t)> work) {
  std::mutex mutex;
  std::vector<std::function<void()>> steps(count);
  std::size_t next = 0;
  const auto work_and_take = [&](std::size_t i) {
    std::function<void()> step = work(i);
    const std::lock_guard lock(mutex);
    steps[i] = std::move(step);
    while (next < count && steps[next]) std::exchange(steps[next++], nullptr)();
  };
  const auto allowed = static_cast<std::size_t>(threads);
  run_on_threads(count, allowed == 0 ? most_threads : std::min(allowed, most_threads),
                 work_and_take);
}

}  // namespace gltfaim
