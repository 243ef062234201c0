#include "games/shogi/moves.h"

#include "games/shogi/mate.h"

namespace nihilo::shogi {
namespace {

enum class Selection : std::uint8_t { all, noisy, quiet };

/// Receives moves a set of targets at a time, and writes them out.
struct MoveWriter {
    Move* next;

    /// Each target's move is `base + factor * target`, which covers moves from one square and pawn pushes.
    void add(Bitboard targets, int base, int factor = 1) {
        for (const int to : EachBit<>{targets.low})
            *next++ = {static_cast<std::uint16_t>(base + factor * to)};
        base += factor * Bitboard::low_squares;
        for (const int to : EachBit<>{targets.high})
            *next++ = {static_cast<std::uint16_t>(base + factor * to)};
    }
};

struct MoveCounter {
    int count = 0;

    void add(Bitboard targets, int /*base*/, int /*factor*/ = 1) { count += targets.count(); }
};

/// Where a piece other than the king may land without leaving a check unanswered.
Bitboard check_answers(const Position& position) {
    const Bitboard checkers = position.checkers();
    if (checkers.empty()) return whole_board;
    if (checkers.several()) return {};
    return checkers | between(position.king(position.mover()), checkers.first());
}

bool is_safe_for_king(const Position& position, Square square) {
    const Side enemy = opponent(position.mover());
    const Bitboard blockers = position.occupied() - only(position.king(position.mover()));
    return !position.any_attacker(enemy, position.pieces(enemy), square, blockers);
}

/// Those of the empty squares `targets` on which the mover may drop a pawn.
Bitboard pawn_drop_squares(const Position& position, Bitboard targets) {
    const Side mover = position.mover();
    targets &= files_without(position.pawns() & position.pieces(mover)) - dead_squares(mover, Kind::pawn);
    const Bitboard check = targets & pawn_attacks(opponent(mover), position.king(opponent(mover)));
    if (check.any() && close_check_mates(position, Square::none, check.first(), Kind::pawn)) targets -= check;
    return targets;
}

template <Side Mover, Selection Wanted, class Sink>
class Generator {
public:
    Generator(const Position& position, Sink sink) : position_(position), sink_(sink) {}

    [[gnu::always_inline, gnu::flatten]] Sink run() {
        add_king_moves();
        add_pawn_moves();
        add_piece_moves<Kind::lance>(position_.lances());
        add_piece_moves<Kind::knight>(position_.knights());
        add_piece_moves<Kind::silver>(position_.silvers());
        add_piece_moves<Kind::gold>(position_.golds());
        add_piece_moves<Kind::bishop>(position_.bishops() - position_.crowned());
        add_piece_moves<Kind::rook>(position_.rooks() - position_.crowned());
        add_piece_moves<Kind::horse>(position_.bishops() & position_.crowned());
        add_piece_moves<Kind::dragon>(position_.rooks() & position_.crowned());
        if (Wanted != Selection::noisy && !position_.hand(Mover).empty()) add_drops();
        return sink_;
    }

private:
    static constexpr Bitboard zone = promotion_zone(Mover);

    /// The targets of the wanted moves, pawns' promotions apart.
    Bitboard wanted_targets() const {
        if (Wanted == Selection::noisy) return position_.pieces(opponent(Mover));
        return whole_board - (Wanted == Selection::all ? own() : position_.occupied());
    }
    Bitboard own() const { return position_.pieces(Mover); }

    void add_moves_from(Square from, Bitboard targets, bool promote) {
        sink_.add(targets, Move::on_board(from, Square{}, promote).bits);
    }

    void add_king_moves() {
        const Square king = position_.king(Mover);
        Bitboard safe{};
        for (const Square to : king_attacks(king) & wanted_targets()) {
            if (is_safe_for_king(position_, to)) safe |= only(to);
        }
        add_moves_from(king, safe, false);
    }

    void add_pawn_moves() {
        const Bitboard stuck = position_.pinned() - file_line(position_.king(Mover));
        const Bitboard targets = advanced(Mover, (position_.pawns() & own()) - stuck) & (answers_ - own());
        // The origin is a step behind the target, so the target counts once in each of a move's two fields.
        constexpr int factor = 1 + (1 << 7);
        constexpr int base = -forward_step(Mover) * (1 << 7);
        if (Wanted != Selection::quiet) sink_.add(targets & zone, base + Move::promotion_flag, factor);
        constexpr Bitboard barred = Wanted == Selection::all ? dead_squares(Mover, Kind::pawn) : zone;
        sink_.add((targets & wanted_targets()) - barred, base, factor);
    }

    /// Where a piece that could promote is not offered the choice of declining.
    static constexpr Bitboard always_promotes(Kind kind) {
        if (Wanted != Selection::all && kind == Kind::lance) return far_ranks(Mover, 2);
        if (Wanted != Selection::all && (kind == Kind::bishop || kind == Kind::rook)) return whole_board;
        return dead_squares(Mover, kind);
    }

    template <Kind Moving>
    void add_piece_moves(Bitboard pieces) {
        for (const Square from : pieces& own()) {
            Bitboard targets =
                attacks(Mover, Moving, from, position_.occupied()) & answers_ & wanted_targets();
            if (position_.pinned().has(from)) targets &= ray_through(position_.king(Mover), from);
            if constexpr (can_promote(Moving)) {
                const Bitboard promoting = zone.has(from) ? targets : targets & zone;
                add_moves_from(from, promoting, true);
                targets -= promoting & always_promotes(Moving);
            }
            add_moves_from(from, targets, false);
        }
    }

    void add_drops() {
        const Bitboard targets = answers_ - position_.occupied();
#pragma GCC unroll 7
        for (const Kind kind : hand_kinds) {
            if (!position_.hand(Mover).has(kind)) continue;
            sink_.add(kind == Kind::pawn ? pawn_drop_squares(position_, targets)
                                         : targets - dead_squares(Mover, kind),
                      Move::drop(kind, Square{}).bits);
        }
    }

    const Position& position_;
    Sink sink_;
    Bitboard answers_ = check_answers(position_);
};

template <Selection Wanted, class Sink>
Sink generate(const Position& position, Sink sink) {
    return position.mover() == Side::first ? Generator<Side::first, Wanted, Sink>(position, sink).run()
                                           : Generator<Side::second, Wanted, Sink>(position, sink).run();
}

template <Selection Wanted>
void append_moves(const Position& position, MoveList& moves) {
    moves.resize(static_cast<int>(generate<Wanted>(position, MoveWriter{moves.end()}).next - moves.begin()));
}

bool is_legal_drop(const Position& position, Kind kind, Square to) {
    if (kind == Kind::none || kind > Kind::gold || !position.hand(position.mover()).has(kind)) return false;
    const Bitboard target = (only(to) & check_answers(position)) - position.occupied();
    if (kind == Kind::pawn) return pawn_drop_squares(position, target).any();
    return (target - dead_squares(position.mover(), kind)).any();
}

}  // namespace

// The search lists noisy and quiet moves instead, so this is compiled for size.
[[gnu::cold]] void legal_moves(const Position& position, MoveList& moves) {
    append_moves<Selection::all>(position, moves);
}

int count_moves(const Position& position) {
    return generate<Selection::all>(position, MoveCounter{}).count;
}

void noisy_moves(const Position& position, MoveList& moves) {
    append_moves<Selection::noisy>(position, moves);
}

void quiet_moves(const Position& position, MoveList& moves) {
    append_moves<Selection::quiet>(position, moves);
}

bool is_legal(const Position& position, Move move) {
    const Square to = move.to();
    if (to >= Square::none) return false;
    if (move.is_drop()) return !move.promotes() && is_legal_drop(position, move.dropped(), to);

    const Side mover = position.mover();
    const Square from = move.from();
    if (from >= Square::none || !position.pieces(mover).has(from)) return false;
    const Kind kind = position.kind_on(from);
    if (!(attacks(mover, kind, from, position.occupied()) - position.pieces(mover)).has(to)) return false;
    if (move.promotes() ? !may_promote(mover, kind, from, to) : dead_squares(mover, kind).has(to))
        return false;
    if (kind == Kind::king) return is_safe_for_king(position, to);
    if (position.pinned().has(from) && !ray_through(position.king(mover), from).has(to)) return false;
    return check_answers(position).has(to);
}

}  // namespace nihilo::shogi
