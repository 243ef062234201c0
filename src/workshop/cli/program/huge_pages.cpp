// Replaces the program's aligned allocation, so that large tables and weights get huge pages where Linux
// gives them on request. They are read at random, and with small pages most reads would miss the TLB.
// The library cannot do this, since an app's allocator is the app's own.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#include "system/machine.h"

void* operator new(std::size_t bytes, std::align_val_t alignment) {
    constexpr std::size_t huge_page = 2 << 20;
    const bool large = bytes >= huge_page / 2;
    const std::size_t step = std::max(static_cast<std::size_t>(alignment), large ? huge_page : sizeof(void*));
    if (bytes > SIZE_MAX - step) throw std::bad_alloc();
    const std::size_t padded = std::max((bytes + step - 1) / step * step, step);
    void* memory = std::aligned_alloc(step, padded);
    if (memory == nullptr) throw std::bad_alloc();
    if (large) nihilo::ask_for_huge_pages(memory, padded);
    return memory;
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
