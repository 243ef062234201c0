#include "games/shogi/position.h"

namespace nihilo::shogi {
namespace {

/// A Zobrist key. Working it out takes a few instructions, where a table would take 20 KB of the cache.
constexpr std::uint64_t piece_key(Piece piece, Square square) {
    constexpr std::uint64_t spread = 0x9E3779B97F4A7C15;
    constexpr std::uint64_t first = scramble(square_count + spread) + spread;
    return scramble(first + spread * static_cast<unsigned>(index(piece) * square_count + index(square)));
}
constexpr std::uint64_t white_to_move_key = piece_key(Piece::none, Square{});

constexpr std::int16_t credited(std::int16_t material, Side side, int amount) {
    return static_cast<std::int16_t>(material + (side == Side::first ? amount : -amount));
}

}  // namespace

/// Adds a piece to the sets and the hash, or removes it.
inline void Position::toggle(Side side, Kind kind, Square square) {
    sets_.toggle(index(side), only(square));
    sets_.toggle(set_of(kind), only(square));
    if (kind >= Kind::horse) sets_.toggle(set_of(Kind::king), only(square));
    board_hash_ ^= piece_key(make_piece(side, kind), square);
}

inline void Position::put(Side side, Kind kind, Square square) {
    toggle(side, kind, square);
    board_[index(square)] = make_piece(side, kind);
    if (kind == Kind::king) kings_[index(side)] = square;
}

inline void Position::find_checks_and_pins() {
    const Side enemy = opponent(mover_);
    const Square target = king(mover_);
    Bitboard checking = stepping_attackers(enemy, pieces(enemy), target);
    Bitboard shields{};
    for (const Square slider : sliders_aimed_at(enemy, target) & pieces(enemy)) {
        const Bitboard blockers = between(target, slider) & occupied();
        if (blockers.empty()) checking |= only(slider);
        if (!blockers.several()) shields |= blockers;
    }
    sets_.set(checker_set, checking);
    sets_.set(pinned_set, shields & pieces(mover_));
}

inline void Position::hand_over() {
    mover_ = opponent(mover_);
    board_hash_ ^= white_to_move_key;
    find_checks_and_pins();
}

Position::Position(const Setup& setup)
    : sets_{},
      board_hash_(setup.mover == Side::first ? 0 : white_to_move_key),
      board_{},
      kings_{Square::none, Square::none},
      mover_(setup.mover),
      material_(0),
      ply_number_(static_cast<std::uint16_t>(setup.ply_number)),
      history_(0) {
    for (const Square square : all_squares) {
        const Piece piece = setup.board[index(square)];
        if (piece == Piece::none) continue;
        put(side_of(piece), kind_of(piece), square);
        material_ = credited(material_, side_of(piece), piece_values[index(kind_of(piece))]);
    }
    for (const Side side : both_sides) {
        for (const Kind kind : hand_kinds) {
            const int count = setup.hands[index(side)][index(kind)];
            for (int i = 0; i < count; ++i) hands_[index(side)].add(kind);
            material_ = credited(material_, side, count * piece_values[index(kind)]);
        }
    }
    find_checks_and_pins();
}

Position Position::after(Move move) const {
    Position next = *this;
    const Square to = move.to();
    Hand& held = next.hands_[index(mover_)];
    if (move.is_drop()) {
        held.remove(move.dropped());
    } else {
        const Kind kind = kind_on(move.from());
        next.toggle(mover_, kind, move.from());
        next.board_[index(move.from())] = Piece::none;
        if (move.promotes()) next.material_ = credited(next.material_, mover_, promotion_value(kind));
        if (const Kind victim = kind_on(to); victim != Kind::none) {
            next.toggle(opponent(mover_), victim, to);
            held.add(unpromoted(victim));
            next.material_ = credited(next.material_, mover_, capture_value(victim));
        }
    }
    next.put(mover_, arriving(move), to);
    if (ply_number_ < max_ply_number) ++next.ply_number_;
    if (history_ < repetition_window) ++next.history_;
    next.hand_over();
    return next;
}

Position Position::after_pass() const {
    Position next = *this;
    next.history_ = 0;
    next.hand_over();
    return next;
}

}  // namespace nihilo::shogi
