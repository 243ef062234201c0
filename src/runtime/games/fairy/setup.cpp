#include <algorithm>

#include "games/fairy/attacks.h"
#include "games/fairy/editor.h"

namespace nihilo::fairy {
namespace {

std::string name_of(Side side) {
    return side == white ? "White" : "Black";
}

int kings_of(const Spec& spec, const Setup& setup, Side side) {
    if (spec.king == no_kind) return 0;
    const auto is_king = [&](const Piece& piece) { return piece.kind == spec.king && piece.side == side; };
    return static_cast<int>(std::count_if(setup.board.begin(), setup.board.end(), is_king)) +
           setup.hands[index(side)][spec.king];
}

Problem check_pieces(const Tables& tables, const Setup& setup) {
    const Spec& spec = tables.spec;
    int pieces = 0;
    for (int square = 0; square < max_squares; ++square) {
        const Piece& piece = setup.board[square];
        if (piece.kind == no_kind) continue;
        ++pieces;
        if (!has(tables.geometry.board, square))
            return Error{"pieces: one stands on a wall, or off the board"};
        if (piece.kind >= tables.kinds ||
            (piece.origin != no_kind &&
             (piece.origin >= tables.kinds || spec.pieces[piece.origin].promoted != piece.kind))) {
            return Error{"pieces: the game has no such piece"};
        }
    }
    for (const Side side : both_sides) {
        for (int kind = 0; kind < max_kinds; ++kind) {
            const int held = setup.hands[index(side)][kind];
            if (held < 0 || (held > 0 && (kind >= tables.kinds || !tables.has_hands)))
                return Error{"pieces: the game has no such piece in hand"};
            pieces += std::min(held, max_pieces + 1);
        }
    }
    if (pieces > tables.piece_limit)
        return Error{"pieces: there are more than " + std::to_string(tables.piece_limit) +
                     ", with those in hand"};
    for (const Side side : both_sides) {
        const int kings = kings_of(spec, setup, side);
        if (kings > 1) return Error{"pieces: " + name_of(side) + " has more than one king"};
        if (kings == 0 && kings_of(spec, spec.start, side) > 0)
            return Error{"pieces: " + name_of(side) + " has no king"};
    }
    return std::nullopt;
}

Problem check_castling(const Tables& tables, const Setup& setup, Side side, int wing) {
    const Spec& spec = tables.spec;
    const Square king = setup.castling[index(side)].king;
    const Square rook = setup.castling[index(side)].rooks[wing];
    const auto kind_on = [&](Square square) {
        const bool in_place = square < tables.squares && setup.board[square].side == side &&
                              spec.rank_of(square) == spec.relative_rank(side, spec.castling_rank);
        return in_place ? setup.board[square].kind : no_kind;
    };
    if (kind_on(king) == no_kind || kind_on(king) != spec.of(side).castling_king)
        return Error{"castling: " + name_of(side) + " has a right, but no king in place"};
    if (!includes(spec.of(side).castling_rooks, kind_on(rook)) ||
        (wing == kingside ? rook <= king : rook >= king))
        return Error{"castling: a right of " + name_of(side) + " has no rook"};
    if (kind_on(king) != spec.king && kings_of(spec, setup, side) > 0)
        return Error{"castling: a side that has a king cannot castle with another piece"};
    if (!castles_on_board(spec, wing)) {
        return Error{std::string("castling: the king or the rook would land off the board; set castling") +
                     (wing == kingside ? "King" : "Queen") + "sideFile, or castling = false"};
    }
    return std::nullopt;
}

Problem check_counters(const Spec& spec, const Setup& setup) {
    for (const int checks : setup.checks_to_win) {
        if (spec.check_counting && (checks < 0 || checks > max_checks_to_win))
            return Error{"checks: a side can need at most " + std::to_string(max_checks_to_win)};
    }
    for (const int counter : {setup.halfmove_clock, setup.fullmove_number}) {
        if (counter < 0 || counter > max_counter)
            return Error{"move counters: they go from 0 to " + std::to_string(max_counter)};
    }
    return std::nullopt;
}

/// Those of the squares that the last move could have left.
SquareSet plausible_en_passant(const Tables& tables, const Position& position, SquareSet squares) {
    const Spec& spec = tables.spec;
    const Side us = position.mover;
    squares &= spec.of(us).en_passant_region & (tables.geometry.board | spec.walls);
    bool only_pawns_pass = !spec.of(us).always_en_passant_square;
    for (Kind kind = 0; kind < tables.kinds; ++kind)
        only_pawns_pass =
            only_pawns_pass && (kind == spec.pawn || !tables.piece(opponent(us), kind).has_initial_moves);
    if (!only_pawns_pass) return squares;
    if (spec.pawn == no_kind) return {};

    const int up = tables.forward(us);
    const SquareSet behind_pawns = shifted(position.pieces(opponent(us), spec.pawn), up);
    const SquareSet empty = tables.geometry.board & ~position.occupied;
    return squares & pawn_attacks(tables, us, position.pieces(us, spec.pawn)) & empty & shifted(empty, -up) &
           (behind_pawns | shifted(behind_pawns, up));
}

}  // namespace

bool castles_on_board(const Spec& spec, int wing) {
    const int king = spec.castling_files[wing];
    const int rook = wing == kingside ? king - 1 : king + 1;
    return std::min(king, rook) >= 0 && std::max(king, rook) < spec.files && spec.castling_rank < spec.ranks;
}

Result<Position> complete(const Tables& tables, const Setup& setup) {
    const Spec& spec = tables.spec;
    if (Problem problem = check_pieces(tables, setup)) return *problem;
    if (Problem problem = check_counters(spec, setup)) return *problem;

    Position position{};
    position.cells.fill(empty_cell);
    position.occupied = spec.walls;
    position.halfmove_clock = static_cast<std::uint16_t>(setup.halfmove_clock);
    position.fullmove_number = static_cast<std::uint16_t>(std::max(setup.fullmove_number, 1));
    for (auto& squares : position.castling) squares.fill(no_square);
    Editor<SquareSet> editor(tables, position);
    if (setup.mover == black) editor.change_mover();
    for (const Square square : Each{tables.geometry.board}) {
        if (setup.board[square].kind != no_kind) editor.put(square, tables.cell_of(setup.board[square]));
    }
    for (const Side side : both_sides) {
        for (int kind = 0; kind < tables.kinds; ++kind)
            editor.add_to_tally(side, kind, setup.hands[index(side)][kind]);
        if (spec.check_counting) editor.add_to_tally(side, checks_tally, setup.checks_to_win[index(side)]);
        const Castling& castling = setup.castling[index(side)];
        for (const int wing : {kingside, queenside}) {
            if (castling.rooks[wing] == no_square) continue;
            if (Problem problem = check_castling(tables, setup, side, wing)) return *problem;
            editor.set_castling(side, wing, castling.king, castling.rooks[wing]);
        }
    }
    if (setup.en_passant) editor.set_en_passant(plausible_en_passant(tables, position, setup.en_passant));

    if (spec.king != no_kind) {
        for (const Square king : Each{position.pieces(opponent(setup.mover), spec.king)}) {
            if (is_attacked_by(tables, position, setup.mover, king))
                return Error{"side to move: the other side's king is in check"};
        }
    }
    settle(tables, position);
    return position;
}

Setup setup_of(const Tables& tables, const Position& position) {
    Setup setup{.mover = position.mover,
                .en_passant = position.en_passant,
                .halfmove_clock = position.halfmove_clock,
                .fullmove_number = position.fullmove_number};
    for (const Side side : both_sides) {
        for (const Square square : Each{position.pieces(side)}) {
            const Cell cell = position.cells[square];
            const Kind origin = (cell & turned_over) != 0 ? cell & cell_kind_bits : no_kind;
            setup.board[square] = {tables.kind_of(cell), side, (cell & (was_pawn | turned_over)) != 0,
                                   origin};
        }
        std::copy_n(position.tallies[index(side)].begin(), max_kinds, setup.hands[index(side)].begin());
        setup.checks_to_win[index(side)] = position.tally(side, checks_tally);
        const auto& squares = position.castling[index(side)];
        setup.castling[index(side)] = {squares[castler], {squares[kingside], squares[queenside]}};
    }
    return setup;
}

}  // namespace nihilo::fairy
