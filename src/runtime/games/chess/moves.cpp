#include "games/chess/moves.h"

namespace nihilo::chess {
namespace {

bool is_attacked(const Position& position, Square square, Bits blockers) {
    const Bits enemies = position.pieces(opponent(position.mover));
    const Bits steppers = (pawn_attacks(position.mover, square) & position.by_kind[pawn]) |
                          (knight_attacks(square) & position.by_kind[knight]) |
                          (king_attacks(square) & position.by_kind[king]);
    const Bits sliders = (bishop_attacks(square, blockers) & position.diagonal_sliders()) |
                         (rook_attacks(square, blockers) & position.straight_sliders());
    return ((steppers | sliders) & enemies) != 0;
}

/// Where a piece other than the king may land: anywhere, or where it answers the check.
Bits check_answers(const Position& position, Square home) {
    if (position.checkers == 0) return ~Bits{0};
    if (several_bits(position.checkers)) return 0;
    return position.checkers | between(home, first_square(position.checkers));
}

/// A pinned piece may move only along the line from its king.
bool respects_pin(const Position& position, Square home, Square from, Square to) {
    return !has(position.pinned, from) || has(between(home, from), to) || has(between(home, to), from);
}

/// The right exists and the king is not in check.
bool may_castle(const Position& position, Move move) {
    const Bits others = position.occupied() ^ bit(move.from()) ^ bit(move.to());
    const Bits king_path = between(move.from(), move.king_target()) | bit(move.king_target());
    const Bits rook_path = between(move.to(), move.rook_target()) | bit(move.rook_target());
    if ((others & (king_path | rook_path)) != 0) return false;
    // The rook is lifted, since in Chess960 it may be all that shields the king's target.
    for (const Square square : Squares{king_path}) {
        if (is_attacked(position, square, others)) return false;
    }
    return true;
}

template <bool Noisy>
class Generator {
public:
    Generator(const Position& position, Move* out)
        : position_(position),
          us_(position.mover),
          home_(position.king_square(us_)),
          occupied_(position.occupied()),
          enemies_(position.pieces(opponent(us_))),
          answers_(check_answers(position, home_)),
          out_(out) {}

    /// Returns the end of the moves written.
    Move* run() {
        const Bits wanted = Noisy ? enemies_ : ~occupied_;
        add_pawn_moves();
        const Bits ours = position_.pieces(us_);
        const Bits targets = wanted & answers_;
        for (const Square from : Squares{position_.pieces(us_, knight) & ~position_.pinned}) {
            for (const Square to : Squares{knight_attacks(from) & targets}) *out_++ = Move(from, to);
        }
        for (const Square from : Squares{ours & position_.diagonal_sliders()}) {
            add_slides(from, bishop_attacks(from, occupied_) & targets);
        }
        for (const Square from : Squares{ours & position_.straight_sliders()}) {
            add_slides(from, rook_attacks(from, occupied_) & targets);
        }
        for (const Square to : Squares{king_attacks(home_) & wanted}) {
            if (!is_attacked(position_, to, occupied_ ^ bit(home_))) *out_++ = Move(home_, to);
        }
        if constexpr (Noisy) {
            add_en_passant();
        } else {
            add_castling();
        }
        return out_;
    }

private:
    void add_slides(Square from, Bits targets) {
        for (const Square to : Squares{targets}) add_unless_pinned(Move(from, to));
    }

    void add_unless_pinned(Move move) {
        if (respects_pin(position_, home_, move.from(), move.to())) *out_++ = move;
    }

    void add_pawn_steps(Bits targets, int step) {
        for (const Square to : Squares{targets & answers_}) add_unless_pinned(Move(to - step, to));
    }

    void add_promotions(Bits targets, int step, Kind lowest, Kind highest) {
        for (const Square to : Squares{targets & answers_}) {
            for (int kind = highest; kind >= lowest; --kind) {
                add_unless_pinned(Move(to - step, to, Move::promotion, static_cast<Kind>(kind)));
            }
        }
    }

    void add_pawn_moves() {
        const int up = forward(us_);
        const Bits ahead = advance(us_, position_.pieces(us_, pawn));
        const Bits pushes = ahead & ~occupied_;
        if constexpr (Noisy) {
            const Bits left = west(ahead) & enemies_;
            const Bits right = east(ahead) & enemies_;
            add_pawn_steps(left & ~end_ranks, up - 1);
            add_pawn_steps(right & ~end_ranks, up + 1);
            if ((ahead & end_ranks) == 0) return;
            add_promotions(pushes & end_ranks, up, queen, queen);
            add_promotions(left & end_ranks, up - 1, knight, queen);
            add_promotions(right & end_ranks, up + 1, knight, queen);
        } else {
            add_pawn_steps(advance(us_, pushes & rank_bits(us_, 2)) & ~occupied_, 2 * up);
            add_pawn_steps(pushes & ~end_ranks, up);
            add_promotions(pushes & end_ranks, up, knight, rook);
        }
    }

    void add_en_passant() {
        const Square target = position_.en_passant;
        if (target == Square::none) return;
        for (const Square from : Squares{pawn_attacks(opponent(us_), target) & position_.pieces(us_, pawn)}) {
            if (en_passant_is_safe(position_, from, target)) *out_++ = Move(from, target, Move::en_passant);
        }
    }

    void add_castling() {
        if (position_.checkers != 0) return;
        for (const Square rook_square : Squares{position_.castling_rooks & position_.pieces(us_)}) {
            const Move move(home_, rook_square, Move::castling);
            if (may_castle(position_, move)) *out_++ = move;
        }
    }

    const Position& position_;
    const Side us_;
    const Square home_;
    const Bits occupied_;
    const Bits enemies_;
    const Bits answers_;
    Move* out_;
};

Bits pawn_targets(const Position& position, Square from) {
    const Side us = position.mover;
    const Bits step = advance(us, bit(from)) & ~position.occupied();
    return step | (advance(us, step & rank_bits(us, 2)) & ~position.occupied()) |
           (pawn_attacks(us, from) & position.pieces(opponent(us)));
}

}  // namespace

void add_noisy_moves(const Position& position, MoveList& moves) {
    moves.resize(static_cast<int>(Generator<true>(position, moves.end()).run() - moves.begin()));
}

void add_quiet_moves(const Position& position, MoveList& moves) {
    moves.resize(static_cast<int>(Generator<false>(position, moves.end()).run() - moves.begin()));
}

bool is_legal(const Position& position, Move move) {
    const Side us = position.mover;
    const Square from = move.from();
    const Square to = move.to();
    const Kind kind = position.kind_on(from);
    if (!has(position.pieces(us), from)) return false;
    if (move.type() != Move::promotion && move.promoted() != knight) return false;
    if (move.type() == Move::castling) {
        return kind == king && position.checkers == 0 &&
               has(position.castling_rooks & position.pieces(us), to) && may_castle(position, move);
    }
    if (move.type() == Move::en_passant) {
        return kind == pawn && to == position.en_passant && has(pawn_attacks(us, from), to) &&
               en_passant_is_safe(position, from, to);
    }
    if ((move.type() == Move::promotion) != (kind == pawn && has(end_ranks, to))) return false;
    const Bits reach =
        kind == pawn ? pawn_targets(position, from) : piece_attacks(kind, from, position.occupied());
    if (!has(reach & ~position.pieces(us), to)) return false;
    if (kind == king) return !is_attacked(position, to, position.occupied() ^ bit(from));
    const Square home = position.king_square(us);
    return has(check_answers(position, home), to) && respects_pin(position, home, from, to);
}

bool has_legal_move(const Position& position) {
    const Bits free_pawns = position.pieces(position.mover, pawn) & ~position.pinned;
    if (position.checkers == 0 && (advance(position.mover, free_pawns) & ~position.occupied()) != 0)
        return true;
    MoveList moves;
    add_quiet_moves(position, moves);
    if (moves.empty()) add_noisy_moves(position, moves);
    return !moves.empty();
}

bool see_at_least(const Position& position, Move move, Score threshold) {
    if (move.type() == Move::castling) return threshold <= draw_score;
    const Square target = move.to();
    const Kind arriving = move.arriving(position.kind_on(move.from()));

    // `margin` is by how much the side that captured last is ahead of what it needs.
    int margin = (gain(position, move) - threshold).value;
    if (margin < 0) return false;
    margin -= piece_values[arriving];
    if (margin >= 0) return true;

    Bits occupied = position.occupied() ^ bit(move.from());
    if (move.type() == Move::en_passant) occupied ^= bit(move.passed_pawn());
    Bits attackers = position.attackers(target, occupied) & occupied;
    Side to_capture = opponent(position.mover);
    while (const Bits ready = attackers & position.pieces(to_capture)) {
        int cheapest = pawn;
        while ((ready & position.by_kind[cheapest]) == 0) ++cheapest;
        if (cheapest == king && (attackers & ~ready) != 0) break;
        to_capture = opponent(to_capture);
        margin = -margin - 1 - piece_values[cheapest];
        if (margin >= 0) break;  // It is ahead even if it loses the piece.
        occupied ^= bit(first_square(ready & position.by_kind[cheapest]));
        attackers |= (bishop_attacks(target, occupied) & position.diagonal_sliders()) |
                     (rook_attacks(target, occupied) & position.straight_sliders());
        attackers &= occupied;
    }
    return to_capture != position.mover;
}

}  // namespace nihilo::chess
