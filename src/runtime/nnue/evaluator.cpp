#include "nnue/evaluator.h"

#include <algorithm>

namespace nihilo {

Evaluator::Evaluator(const Network& network, const FeatureMap& map, const Kernels& kernels)
    : network_(network),
      map_(map),
      kernels_(kernels),
      width_(network.architecture.width),
      frames_(max_ply.value + 1),
      accumulators_(frames_.size() * 2 * width_),
      cache_(network, map, kernels),
      completed_(network.architecture.mover_input || map.set.attacks ? 2 * width_ : 0),
      scratch_(std::visit([](const auto& head) { return head.scratch_bytes(); }, network.head)),
      head_context_{kernels, network.quantisation, scratch_.data()} {
    const int buckets = network.architecture.output_buckets;
    for (int pieces = 0; pieces <= PieceSquares::capacity; ++pieces) {
        bucket_by_pieces_[pieces] = static_cast<std::uint8_t>(map.output_bucket(pieces, buckets));
    }
}

void Evaluator::reset(const Snapshot& root) {
    top_ = 0;
    frames_[0].king_squares = root.king_squares;
    frames_[0].computed = {false, false};
    refresh(root.piece_squares);
}

bool Evaluator::catch_up() {
    const bool first = catch_up(Side::first);
    return catch_up(Side::second) && first;
}

/// False if the side's king has changed bucket or mirroring since its last computed accumulator.
inline bool Evaluator::catch_up(Side side) {
    const int us = index(side);
    const KingSquare king_square = frames_[top_].king_squares[us];
    const FeatureMap::Perspective perspective = map_.perspective(side, king_square);
    int known = top_;
    while (!frames_[known].computed[us]) {  // The root is always computed.
        const KingSquare earlier = frames_[--known].king_squares[us];
        if (earlier != king_square && map_.perspective(side, earlier) != perspective) return false;
    }
    for (; known < top_; ++known) {
        apply(frames_[known + 1].changes, perspective, accumulator(known, side),
              accumulator(known + 1, side));
        frames_[known + 1].computed[us] = true;
    }
    return true;
}

inline void Evaluator::apply(const Changes& changes, FeatureMap::Perspective perspective,
                             const std::int16_t* in, std::int16_t* out) const {
    const std::int16_t* table = map_.tables[perspective.table].data();
    const std::int16_t* bucket = &network_.feature_weights[perspective.bucket * map_.bucket_size * width_];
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
    const auto rows_of = [&](const Changes::List& piece_squares) {
        FixedList<Kernels::Row, Changes::List::capacity> rows;
        for (const PieceSquare piece_square : piece_squares) {
            if (table[piece_square] != FeatureMap::unused)
                rows.push_back(bucket + table[piece_square] * width_);
        }
        return rows;
    };
    const auto added = rows_of(changes.added);
    const auto removed = rows_of(changes.removed);
    kernels_.change_rows(out, in, added.begin(), added.size(), removed.begin(), removed.size(), width_);
}

void Evaluator::refresh(const PieceSquares& piece_squares) {
    Frame& frame = frames_[top_];
    for (const Side side : both_sides) {
        if (frame.computed[index(side)]) continue;
        cache_.refresh(accumulator(top_, side), map_.perspective(side, frame.king_squares[index(side)]),
                       piece_squares);
        frame.computed[index(side)] = true;
    }
}

/// The side's accumulator, plus the rows of the inputs that are not kept up to date move by move.
const std::int16_t* Evaluator::with_fresh_inputs(Side side, bool is_mover, const AttackFacts& facts) {
    FixedList<Kernels::Row, AttackFacts::capacity + 1> rows;
    if (is_mover && network_.architecture.mover_input) rows.push_back(network_.mover_weights.data());
    if (map_.set.attacks) {
        const auto perspective = map_.perspective(side, frames_[top_].king_squares[index(side)]);
        const std::int16_t* table = map_.tables[perspective.table].data();
        const std::int16_t* bucket =
            &network_.feature_weights[perspective.bucket * map_.bucket_size * width_];
        for (const PieceSquare fact : facts) rows.push_back(bucket + table[fact] * width_);
    }
    if (!map_.set.attacks && !is_mover) return accumulator(top_, side);
    std::int16_t* sum = &completed_[index(side) * width_];
    kernels_.change_rows(sum, accumulator(top_, side), rows.begin(), rows.size(), nullptr, 0, width_);
    return sum;
}

Score Evaluator::score(Side mover, int pieces, const AttackFactsBySide& facts) {
    const std::int16_t* ours = accumulator(top_, mover);
    const std::int16_t* theirs = accumulator(top_, opponent(mover));
    if (!completed_.empty()) {
        ours = with_fresh_inputs(mover, true, facts[index(mover)]);
        theirs = with_fresh_inputs(opponent(mover), false, facts[index(opponent(mover))]);
    }
    const std::int64_t value = std::visit(
        [&](const auto& head) { return head.score(head_context_, ours, theirs, bucket_by_pieces_[pieces]); },
        network_.head);
    return Score(
        static_cast<int>(std::clamp<std::int64_t>(value, -max_evaluation.value, max_evaluation.value)));
}

}  // namespace nihilo
