#include "games/chess/position.h"

#include <algorithm>

#include "core/random.h"

namespace nihilo::chess {
namespace {

constexpr auto piece_keys = [] {
    std::array<std::uint64_t, 2 * kind_count * 64> keys{};
    Random random(1);
    for (std::uint64_t& key : keys) key = random.next();
    return keys;
}();

constexpr std::uint64_t piece_key(Side side, Kind kind, Square square) {
    return piece_keys[(index(side) * kind_count + kind) * 64 + index(square)];
}

// No pawn stands on an end rank, so those keys are free.
constexpr std::uint64_t mover_key = piece_key(black, pawn, Square{0});
constexpr std::uint64_t en_passant_key(Square square) {
    return piece_key(white, pawn, square_at(file_of(square), 0));
}
constexpr std::uint64_t castling_key(Bits rooks) {
    return scramble(rooks);
}

[[gnu::always_inline]] inline void flip(Position& position, Side side, Kind kind, Square square) {
    position.by_kind[kind] ^= bit(square);
    position.by_side[index(side)] ^= bit(square);
    position.hash ^= piece_key(side, kind, square);
    position.pawn_hash ^= kind == pawn ? piece_key(side, kind, square) : 0;
}

inline void find_checks_and_pins(Position& position) {
    const Side us = position.mover;
    const Square home = position.king_square(us);
    const Bits enemies = position.pieces(opponent(us));
    Bits checkers = enemies & ((knight_attacks(home) & position.by_kind[knight]) |
                               (pawn_attacks(us, home) & position.by_kind[pawn]));
    Bits pinned = 0;
    const Bits snipers = enemies & ((diagonals_of(home) & position.diagonal_sliders()) |
                                    (straights_of(home) & position.straight_sliders()));
    for (const Square sniper : Squares{snipers}) {
        const Bits blockers = between(home, sniper) & position.occupied();
        checkers |= blockers == 0 ? bit(sniper) : 0;
        pinned |= several_bits(blockers) ? 0 : blockers;
    }
    position.checkers = checkers;
    position.pinned = pinned & ~enemies;
}

void offer_en_passant(Position& position, Square target) {
    const Bits takers =
        pawn_attacks(opponent(position.mover), target) & position.pieces(position.mover, pawn);
    for (const Square from : Squares{takers}) {
        if (!en_passant_is_safe(position, from, target)) continue;
        position.en_passant = target;
        position.hash ^= en_passant_key(target);
        return;
    }
}

void change_mover(Position& position) {
    if (position.en_passant != Square::none) position.hash ^= en_passant_key(position.en_passant);
    position.en_passant = Square::none;
    position.mover = opponent(position.mover);
    position.hash ^= mover_key;
    find_checks_and_pins(position);
}

std::uint16_t count_on(std::uint16_t counter, int step) {
    return static_cast<std::uint16_t>(std::min(counter + step, 65535));
}

Problem check_material(const Position& position, Side side) {
    const std::string name = side == white ? "White" : "Black";
    const auto count = [&](Kind kind) { return count_bits(position.pieces(side, kind)); };
    if (count(king) != 1) {
        return Error{"pieces: " + name + " has " + std::to_string(count(king)) + " kings, and needs one"};
    }
    if (count(pawn) > 8) return Error{"pieces: " + name + " has more than 8 pawns"};
    const int promoted = std::max(count(queen) - 1, 0) + std::max(count(rook) - 2, 0) +
                         std::max(count(bishop) - 2, 0) + std::max(count(knight) - 2, 0);
    if (promoted + count(pawn) > 8) {
        return Error{"pieces: " + name + " has more material than its missing pawns could have promoted to"};
    }
    return std::nullopt;
}

Problem check_castling(const Position& position, Side side) {
    const Bits rooks = position.castling_rooks & rank_bits(side, 0);
    if (rooks == 0) return std::nullopt;
    if ((rooks & ~position.pieces(side, rook)) != 0) return Error{"castling: a right has no rook"};
    if ((position.pieces(side, king) & rank_bits(side, 0)) == 0) {
        return Error{"castling: the king is not on its first rank"};
    }
    const Bits queenside = position.pieces(side, king) - 1;
    if (several_bits(rooks & queenside) || several_bits(rooks & ~queenside)) {
        return Error{"castling: two rights are on the same side of the king"};
    }
    return std::nullopt;
}

Problem check_en_passant(const Position& position) {
    const Square target = position.en_passant;
    if (target == Square::none) return std::nullopt;
    const Side us = position.mover;
    if (target > Square::none || rank_of(relative(us, target)) != 5 ||
        !has(position.pieces(opponent(us), pawn), target - forward(us)) ||
        (position.occupied() & (bit(target) | bit(target + forward(us)))) != 0) {
        return Error{"en passant: no pawn can just have passed that square"};
    }
    return std::nullopt;
}

}  // namespace

void Position::put(Side side, Kind kind, Square square) {
    flip(*this, side, kind, square);
    kinds[index(square)] = kind;
}

void Position::remove(Side side, Kind kind, Square square) {
    flip(*this, side, kind, square);
    kinds[index(square)] = no_kind;
}

Position after(const Position& position, Move move) {
    Position next = position;
    const Side us = position.mover;
    const Square from = move.from();
    const Square to = move.to();
    const Kind kind = position.kind_on(from);
    const Kind victim = position.victim(move);

    next.remove(us, kind, from);
    if (move.type() == Move::castling) {
        next.remove(us, rook, to);
        next.put(us, king, move.king_target());
        next.put(us, rook, move.rook_target());
    } else {
        if (victim != no_kind) {
            next.remove(opponent(us), victim, move.victim_square());
        }
        next.put(us, move.arriving(kind), to);
    }

    const Bits lost = position.castling_rooks & (bit(from) | bit(to) | (kind == king ? rank_bits(us, 0) : 0));
    if (lost != 0) {
        next.castling_rooks ^= lost;
        next.hash ^= castling_key(position.castling_rooks) ^ castling_key(next.castling_rooks);
    }

    const bool reversible = kind != pawn && victim == no_kind;
    next.halfmove_clock = reversible ? count_on(position.halfmove_clock, 1) : 0;
    next.reversible_plies =
        static_cast<std::uint8_t>(reversible ? std::min(position.reversible_plies + 1, fifty_move_plies) : 0);
    next.fullmove_number = count_on(position.fullmove_number, index(us));

    change_mover(next);
    if (kind == pawn && (index(from) ^ index(to)) == 16) offer_en_passant(next, from + forward(us));
    return next;
}

Position after_pass(const Position& position) {
    Position next = position;
    next.reversible_plies = 0;
    change_mover(next);
    return next;
}

bool en_passant_is_safe(const Position& position, Square from, Square target) {
    const Side us = position.mover;
    const Bits taken = bit(target - forward(us));
    const Bits blockers = position.occupied() ^ bit(from) ^ taken ^ bit(target);
    return (position.attackers(position.king_square(us), blockers) & position.pieces(opponent(us)) &
            ~taken) == 0;
}

[[gnu::cold]] Result<Position> complete(Position position) {
    for (const Side side : both_sides) {
        if (Problem problem = check_material(position, side)) return *problem;
        if (Problem problem = check_castling(position, side)) return *problem;
    }
    if ((position.castling_rooks & ~end_ranks) != 0)
        return Error{"castling: a rook is not on its first rank"};
    if ((position.by_kind[pawn] & end_ranks) != 0)
        return Error{"pieces: a pawn stands on the first or last rank"};
    if (Problem problem = check_en_passant(position)) return *problem;
    const Square waiting_king = position.king_square(opponent(position.mover));
    if ((position.attackers(waiting_king, position.occupied()) & position.pieces(position.mover)) != 0) {
        return Error{"side to move: the other side's king is in check"};
    }

    position.hash ^= castling_key(position.castling_rooks) ^ (position.mover == black ? mover_key : 0);
    find_checks_and_pins(position);
    const Square target = position.en_passant;
    position.en_passant = Square::none;
    if (target != Square::none) offer_en_passant(position, target);
    return position;
}

}  // namespace nihilo::chess
