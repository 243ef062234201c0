// Replaces the program's aligned allocation, so that large tables and weights get huge pages where Linux
// gives them on request. They are read at random, and with small pages most reads would miss the TLB.
// The library cannot do this, since an app's allocator is the app's own.
#include <new>

#include "system/machine.h"

void* operator new(std::size_t bytes, std::align_val_t alignment) {
    void* memory = nihilo::allocate_aligned(bytes, static_cast<std::size_t>(alignment));
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    nihilo::free_aligned(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
    nihilo::free_aligned(memory);
}
