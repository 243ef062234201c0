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

    /// Steps to the position after a move, which has these anchors. The caller fills in the changes.
    /// A line holds `max_ply` moves.
    Changes& push(Anchors anchors) {
        Frame& frame = frames_[++top_];
        frame.anchors = anchors;
        frame.computed = {false, false};
        frame.changes.removed.clear();
        frame.changes.added.clear();
        return frame.changes;
    }
    void pop() { --top_; }

    /// `list_placements(Placements&)` is called only if a view has changed.
    template <class ListPlacements>
    Score evaluate(Side mover, int pieces, ListPlacements list_placements) {
        if (!catch_up()) {
            Placements placements;
            list_placements(placements);
            refresh(placements);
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
        Anchors anchors;
        std::array<bool, 2> computed;
        Changes changes;  ///< From the frame before.
    };

    bool catch_up();
    bool catch_up(Side side);
    void apply(const Changes& changes, FeatureMap::View view, const std::int16_t* in,
               std::int16_t* out) const;
    void refresh(const Placements& placements);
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
    std::array<std::uint8_t, max_placements + 1> bucket_by_pieces_{};
    RefreshCache cache_;
    Head head_;
};

}  // namespace nihilo
