// A large scene spends a fifth of its time in page faults, so large blocks ask for huge pages.
// That is a program's choice to make, not a library's. Sanitizers bring their own allocator.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include <cstdlib>
#include <memory>
#include <new>

#include <sys/mman.h>

void* operator new(std::size_t size) {
  constexpr std::size_t huge_page = 2U << 20U;
  void* const block = std::malloc(size == 0 ? 1 : size);
  if (block == nullptr) throw std::bad_alloc();
  if (void* start = block;
      size >= huge_page && std::align(huge_page, huge_page, start, size) != nullptr) {
    ::madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
  }
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

#endif
