// Thread voting: the threads of Lazy SMP may end with different best moves, and the move that has the most
// support is played. A thread's vote counts for more the deeper it searched and the higher it scores its
// move.
#pragma once

#include <atomic>
#include <span>

#include "core/aligned.h"
#include "search/limits.h"

namespace nihilo {

/// One thread's best variation so far. Nobody ever waits for it: while it is in use, a call does nothing.
class alignas(cache_line) Ballot {
public:
    /// Only while no search runs.
    void clear() { variation_.moves.clear(); }
    void cast(const Variation& variation);
    /// False if it is empty or in use.
    bool read(Variation& variation);

private:
    std::atomic<bool> in_use_ = false;
    Variation variation_;
};

/// The index of the winner among one or more variations, each with a move. A tie goes to the earliest.
int elect(std::span<const Variation> variations);

}  // namespace nihilo
