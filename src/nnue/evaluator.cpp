#include "nnue/evaluator.h"

namespace nihilo {

Evaluator::Evaluator(const Network& network, const FeatureMap& map, const Kernels& kernels)
    : network_(network),
      map_(map),
      kernels_(kernels),
      width_(network.architecture.width),
      frames_(max_ply.value + 1),
      accumulators_(frames_.size() * 2 * width_),
      cache_(network, map, kernels),
      head_(network, kernels) {
    const int buckets = network.architecture.output_buckets;
    for (int pieces = 0; pieces <= max_placements; ++pieces) {
        bucket_by_pieces_[pieces] = static_cast<std::uint8_t>(map.output_bucket(pieces, buckets));
    }
}

void Evaluator::reset(const Snapshot& root) {
    top_ = 0;
    frames_[0].anchors = root.anchors;
    frames_[0].computed = {false, false};
    refresh(root.placements);
}

bool Evaluator::catch_up() {
    const bool first = catch_up(Side::first);
    return catch_up(Side::second) && first;
}

/// False if the side's view has changed since its last computed accumulator.
inline bool Evaluator::catch_up(Side side) {
    const int us = index(side);
    const Anchor anchor = frames_[top_].anchors[us];
    const FeatureMap::View view = map_.view(side, anchor);
    int known = top_;
    while (!frames_[known].computed[us]) {  // The root is always computed.
        const Anchor earlier = frames_[--known].anchors[us];
        if (earlier != anchor && map_.view(side, earlier) != view) return false;
    }
    for (; known < top_; ++known) {
        apply(frames_[known + 1].changes, view, accumulator(known, side), accumulator(known + 1, side));
        frames_[known + 1].computed[us] = true;
    }
    return true;
}

inline void Evaluator::apply(const Changes& changes, FeatureMap::View view, const std::int16_t* in,
                             std::int16_t* out) const {
    const std::int16_t* table = map_.tables[view.table].data();
    const std::int16_t* bucket = &network_.feature_weights[view.bucket * map_.bucket_size * width_];
    if (changes.added.size() == 1 && (changes.removed.size() == 1 || changes.removed.size() == 2)) {
        const int to = table[changes.added[0]];
        const int from = table[changes.removed[0]];
        const int last = table[changes.removed.back()];
        if ((to | from | last) >= 0) {
            if (changes.removed.size() == 1) {
                kernels_.move_piece(out, in, bucket + to * width_, bucket + from * width_, width_);
            } else {
                kernels_.capture_piece(out, in, bucket + to * width_, bucket + from * width_,
                                       bucket + last * width_, width_);
            }
            return;
        }
    }
    const auto rows_of = [&](const auto& placements) {
        FixedList<Kernels::Row, decltype(changes.removed)::capacity> rows;
        for (const Placement placement : placements) {
            if (table[placement] != FeatureMap::unused) rows.push_back(bucket + table[placement] * width_);
        }
        return rows;
    };
    const auto added = rows_of(changes.added);
    const auto removed = rows_of(changes.removed);
    kernels_.change_rows(out, in, added.begin(), added.size(), removed.begin(), removed.size(), width_);
}

void Evaluator::refresh(const Placements& placements) {
    Frame& frame = frames_[top_];
    for (const Side side : both_sides) {
        if (frame.computed[index(side)]) continue;
        cache_.refresh(accumulator(top_, side), map_.view(side, frame.anchors[index(side)]), placements);
        frame.computed[index(side)] = true;
    }
}

Score Evaluator::score(Side mover, int pieces) {
    return head_.score(accumulator(top_, mover), accumulator(top_, opponent(mover)),
                       bucket_by_pieces_[pieces]);
}

}  // namespace nihilo
