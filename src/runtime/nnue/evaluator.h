// Evaluates the positions along a line of play, with a stack of accumulators that are updated incrementally.
// The updates are lazy: making a move only notes what it changes, and the accumulators catch up when a score
// is asked for. So a position that is never evaluated costs nothing.
#pragma once

#include "core/score.h"
#include "nnue/network.h"
#include "nnue/refresh_cache.h"

namespace nihilo {

/// One per thread. The network and the map must outlive it, and must have the same number of inputs.
class Evaluator {
public:
    Evaluator(const Network& network, const FeatureMap& map, const Kernels& kernels);
    Evaluator(const Evaluator&) = delete;
    Evaluator& operator=(const Evaluator&) = delete;

    /// Starts a new line at this position.
    void reset(const Snapshot& root);

    /// Steps to the position after a move, which has these king squares. The caller fills in the changes.
    /// A line holds `max_ply` moves.
    Changes& push(KingSquares king_squares) {
        Frame& frame = frames_[++top_];
        frame.king_squares = king_squares;
        frame.computed = {false, false};
        frame.changes.removed.clear();
        frame.changes.added.clear();
        return frame.changes;
    }
    void pop() { --top_; }

    /// `list_piece_squares(PieceSquares&)` is called only for a refresh: when a king has moved to
    /// another bucket, or across the mirror line.
    template <class ListPieceSquares>
    Score evaluate(Side mover, int pieces, const AttackFactsBySide& facts,
                   ListPieceSquares list_piece_squares) {
        if (!catch_up()) {
            PieceSquares piece_squares;
            list_piece_squares(piece_squares);
            refresh(piece_squares);
        }
        return score(mover, pieces, facts);
    }

    /// Starts a new line at this position, and scores it.
    Score evaluate(const Snapshot& position) {
        reset(position);
        return score(position.mover, position.pieces, position.attack_facts);
    }

private:
    struct Frame {
        KingSquares king_squares;
        std::array<bool, 2> computed;
        Changes changes;  ///< From the frame before.
    };

    bool catch_up();
    bool catch_up(Side side);
    void apply(const Changes& changes, FeatureMap::Perspective perspective, const std::int16_t* in,
               std::int16_t* out) const;
    void refresh(const PieceSquares& piece_squares);
    const std::int16_t* with_fresh_inputs(Side side, bool is_mover, const AttackFacts& facts);
    Score score(Side mover, int pieces, const AttackFactsBySide& facts);
    std::int16_t* accumulator(int frame, Side side) {
        return &accumulators_[(frame * 2 + index(side)) * width_];
    }

    const Network& network_;
    const FeatureMap& map_;
    const Kernels& kernels_;
    int width_;
    int top_ = 0;
    std::vector<Frame> frames_;
    AlignedVector<std::int16_t> accumulators_;
    std::array<std::uint8_t, PieceSquares::capacity + 1> bucket_by_pieces_{};
    RefreshCache cache_;
    AlignedVector<std::int16_t> completed_;  ///< By side. Empty without `stm` or `attacks`.
    AlignedVector<std::uint8_t> scratch_;
    HeadContext head_context_;
};

}  // namespace nihilo
