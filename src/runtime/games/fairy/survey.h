// Where the opponent attacks, and from where the mover would give check. It orders quiet moves, keys their
// history, and spares checks from futility pruning.
#pragma once

#include "games/fairy/tables.h"

namespace nihilo::fairy {

class Survey {
public:
    Survey() = default;
    Survey(const Tables& tables, const Position& position);

    /// A drop's origin is past the board, where nothing attacks.
    Prospect prospect(const Position& /*position*/, Move move) const {
        const int unsafe = (*tiers_)[move.kind];
        return {sets_.has(attacked, move.from), sets_.has(attacked, move.to),
                int{sets_.has(unsafe, move.from)} - int{sets_.has(unsafe, move.to)},
                (int{checking_->has(move.kind, move.to)} & int{sets_.has(open_to_royal, move.to)}) != 0};
    }

private:
    // Each of the sets before these holds the attacks of the tiers below its own.
    static constexpr int attacked = tier_count;
    static constexpr int open_to_royal = tier_count + 1;

    template <class Set>
    void survey(const Tables& tables, const Position& position);

    Sets<tier_count + 2> sets_;
    const std::array<std::uint8_t, max_kinds>* tiers_ = nullptr;
    const Sets<max_kinds>* checking_ = nullptr;
};

}  // namespace nihilo::fairy
