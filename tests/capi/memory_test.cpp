// Replaces the global `new` and `delete` of this test program, to count what the library allocates.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <memory>

#include "capi/engines.h"

namespace {

std::atomic<std::int64_t> allocations = 0;
std::atomic<std::int64_t> live_bytes = 0;

/// Stands just before each block.
struct Label {
    void* whole;
    std::size_t size;
};

void* counted_allocate(std::size_t size, std::size_t alignment) {
    alignment = std::max(alignment, alignof(std::max_align_t));
    std::size_t room = size + alignment;
    auto* whole = static_cast<Label*>(std::malloc(sizeof(Label) + room));
    if (whole == nullptr) std::abort();
    void* memory = whole + 1;
    std::align(alignment, size, memory, room);
    static_cast<Label*>(memory)[-1] = {whole, size};
    ++allocations;
    live_bytes += static_cast<std::int64_t>(size);
    return memory;
}

void counted_free(void* memory) {
    if (memory == nullptr) return;
    const Label label = static_cast<Label*>(memory)[-1];
    live_bytes -= static_cast<std::int64_t>(label.size);
    std::free(label.whole);
}

}  // namespace

// clang-format off
void* operator new(std::size_t size) { return counted_allocate(size, 1); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted_allocate(size, 1); }
void* operator new(std::size_t size, std::align_val_t to) { return counted_allocate(size, static_cast<std::size_t>(to)); }
void operator delete(void* memory) noexcept { counted_free(memory); }
void operator delete(void* memory, std::size_t) noexcept { counted_free(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { counted_free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { counted_free(memory); }
// clang-format on

namespace nihilo {
namespace {

class CMemory : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, CMemory, testing::ValuesIn(c_game_names()),
                         [](const auto& it) { return it.param; });

TEST_P(CMemory, ASearchAllocatesNothing) {
    const EnginePointer engine = engine_for(GetParam());
    nihilo_limits limits{.nodes = 2000, .milliseconds = 1000};
    limits.clock = [](void*) { return std::int64_t{0}; };
    limits.progress = [](void*, const nihilo_result*) {};
    for (const std::string_view architecture : {"", "psq-32", "psq-32-16-16"}) {
        if (!architecture.empty()) {
            const Bytes file = random_network_file(GetParam(), architecture);
            ASSERT_EQ(nihilo_load_network(engine.get(), file.data(), file.size()), NIHILO_OK);
        }
        for (const std::string_view position : game_named(GetParam()).info().sample_positions) {
            ASSERT_EQ(nihilo_set_position(engine.get(), std::string(position).c_str()), NIHILO_OK);
            limits.level = limits.level == 0 ? 3 : 0;
            limits.variations = (limits.variations + 1) % 3;
            nihilo_result result;
            const std::int64_t before = allocations;
            const nihilo_status status = nihilo_search(engine.get(), &limits, &result);
            EXPECT_EQ(allocations - before, 0) << architecture << ' ' << position;
            EXPECT_EQ(status, NIHILO_OK);
        }
    }
}

// The rest of the 4 MB is for the library's code and tables, which scripts/check-runtime measures.
TEST_P(CMemory, AnEngineTakesAFewMegabytesBesideItsNetworkAndReturnsThem) {
    const Bytes file = random_network_file(GetParam(), "psq-256");
    const std::int64_t before = live_bytes;
    EnginePointer engine = engine_for(GetParam());
    const nihilo_status status = nihilo_load_network(engine.get(), file.data(), file.size());
    const std::int64_t taken = live_bytes - before - std::ssize(file);
    engine.reset();
    EXPECT_EQ(live_bytes - before, 0);
    EXPECT_EQ(status, NIHILO_OK);
    EXPECT_GT(taken, 1 << 20);
    // A chess-like game from a rules file has room at each ply for the moves of the largest such game.
    const GameInfo& info = game_named(GetParam()).info();
    EXPECT_LT(taken, (!info.definition.empty() && info.protocol != Protocol::hub ? 8 : 3) << 20);
}

}  // namespace
}  // namespace nihilo
