// Where each kind of piece is in danger, and from where it would give check. It orders quiet moves, keys
// their history, and spares checks from pruning.
#pragma once

#include "games/game.h"
#include "games/shogi/position.h"

namespace nihilo::shogi {

class Survey {
public:
    Survey() = default;
    explicit Survey(const Position& position);

    [[gnu::always_inline]] Prospect prospect(const Position& position, Move move) const {
        const Bitboard to = only(move.to());
        const bool enters_attack = (attacked_ & to).any();
        const bool checks = (checking_[index(position.arriving(move))] & to).any();
        if (move.is_drop()) {
            const Bitboard unsafe = by_cheaper(move.dropped()) | hanging_;
            return {false, enters_attack, -int{(unsafe & to).any()}, checks};
        }
        const Bitboard from = only(move.from());
        const Bitboard unsafe = by_cheaper(position.kind_on(move.from()));
        return {(attacked_ & from).any(), enters_attack,
                int{((unsafe | hanging_) & from).any()} - int{((unsafe | weakly_held_) & to).any()}, checks};
    }

private:
    /// By worth: pawns, then lances and knights, then generals, then the rest. A king never meets an
    /// attacker.
    static constexpr int tier_count = 4;
    static constexpr ByKind<std::uint8_t> tiers{0, 0, 1, 1, 2, 3, 3, 2, 0, 1, 2, 2, 2, 3, 3};

    Bitboard by_cheaper(Kind kind) const { return by_lower_tiers_[tiers[index(kind)]]; }

    Bitboard attacked_{};
    Bitboard hanging_{};      ///< Attacked, and not defended.
    Bitboard weakly_held_{};  ///< Attacked, and defended by no more than the piece that might move there.
    std::array<Bitboard, tier_count> by_lower_tiers_{};
    ByKind<Bitboard> checking_{};
};

}  // namespace nihilo::shogi
