// Evaluates the positions along a line of play. Making a move only notes what it changes; the
// accumulators catch up when a score is asked for, so a position that is never evaluated costs nothing.
#pragma once

#include "core/score.h"
#include "nnue/head.h"
#include "nnue/refresh_cache.h"

namespace nihilo {

/// One per thread. The network and the map must outlive it, and must have the same number of inputs.
class Evaluator {
public:
    Evaluator(const Network& network, const FeatureMap& map, const Kernels& kernels);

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

    /// `list_piece_squares(PieceSquares&)` is called only if a perspective has changed.
    template <class ListPieceSquares>
    Score evaluate(Side mover, int pieces, ListPieceSquares list_piece_squares) {
        if (!catch_up()) {
            PieceSquares piece_squares;
            list_piece_squares(piece_squares);
            refresh(piece_squares);
        }
        return score(mover, pieces);
    }

    /// Starts a new line at this position, and scores it.
    Score evaluate(const Snapshot& position) {
        reset(position);
        return score(position.mover, position.pieces);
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
    Score score(Side mover, int pieces);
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
    Head head_;
};

}  // namespace nihilo
