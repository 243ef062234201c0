// Remembers recent static scores. Each iteration of a search meets the last one's positions again, and hidden
// layers or attack inputs cost more than a look in here. A simpler network costs less, and goes without.
#pragma once

#include <vector>

#include "core/features.h"
#include "core/maybe.h"
#include "core/random.h"
#include "core/score.h"

namespace nihilo {

/// One per thread. It follows the line of play, and keys a position by its piece-squares. The game's own hash
/// will not do, since a network may tell apart pieces that the rules treat alike.
class EvaluationCache {
public:
    void reset(const PieceSquares& root) {
        top_ = 0;
        keys_[0] = key_of(root);
    }
    void push(const Changes& changes) {
        const std::uint64_t key = keys_[top_] + key_of(changes.added) - key_of(changes.removed);
        keys_[++top_] = key;
        __builtin_prefetch(&entries_[slot(Side::first)]);
    }
    void pop() { --top_; }

    Maybe<Score> find(Side mover) const {
        const std::uint64_t entry = entries_[slot(mover)];
        if ((entry ^ keys_[top_]) >> 16 != 0) return std::nullopt;
        return Score(static_cast<std::int16_t>(entry));
    }
    void keep(Side mover, Score score) {
        entries_[slot(mover)] = keys_[top_] >> 16 << 16 | static_cast<std::uint16_t>(score.value);
    }

private:
    static constexpr std::size_t size = 1 << 14;  // Small enough for a core's own cache.

    template <class List>
    static std::uint64_t key_of(const List& piece_squares) {
        std::uint64_t key = 0;
        for (const PieceSquare piece_square : piece_squares) key += scramble(std::uint64_t{piece_square} + 1);
        return key;
    }
    std::size_t slot(Side mover) const { return (keys_[top_] ^ index(mover)) % size; }

    int top_ = 0;
    std::array<std::uint64_t, max_ply.value + 1> keys_{};
    /// The top 48 bits of a key, and then the score. All ones at first, since an empty board's key is zero.
    std::vector<std::uint64_t> entries_ = std::vector<std::uint64_t>(size, UINT64_MAX);
};

}  // namespace nihilo
