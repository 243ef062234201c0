#include "games/shogi/setup.h"

#include <string>

#include "games/shogi/names.h"

namespace nihilo::shogi {
namespace {

Problem check_board(const Setup& setup) {
    std::array<int, 2> kings{};
    std::array<Bitboard, 2> pawn_files{};
    for (const Square square : all_squares) {
        const Side side = side_of(setup.board[index(square)]);
        const Kind kind = kind_of(setup.board[index(square)]);
        if (dead_squares(side, kind).has(square)) {
            return Error{"board: " + side_name(side) + "'s " + kind_name(kind) + " on " +
                         square_name(square) + " could never move"};
        }
        if (kind == Kind::king && ++kings[index(side)] > 1) {
            return Error{"board: " + side_name(side) + " has more than one king"};
        }
        if (kind != Kind::pawn) continue;
        if (pawn_files[index(side)].has(square)) {
            return Error{"board: " + side_name(side) + " has two pawns on file " +
                         std::to_string(file_of(square) + 1)};
        }
        pawn_files[index(side)] |= file_line(square);
    }
    if (kings[0] + kings[1] == 0) return Error{"board: there is no king"};
    return std::nullopt;
}

Problem check_counts(const Setup& setup) {
    const ByKind<int> missing = missing_pieces(setup);
    for (const Kind kind : hand_kinds) {
        if (missing[index(kind)] >= 0) continue;
        const int limit = pieces_in_set[index(kind)];
        return Error{"board and hands: there are " + std::to_string(limit - missing[index(kind)]) + " " +
                     kind_name(kind) + "s, but the set has " + std::to_string(limit)};
    }
    return std::nullopt;
}

}  // namespace

Result<Position> checked_position(const Setup& setup) {
    if (const Problem problem = check_board(setup)) return *problem;
    if (const Problem problem = check_counts(setup)) return *problem;
    const Position position(setup);
    const Side mover = position.mover();
    if (position.any_attacker(mover, position.pieces(mover), position.king(opponent(mover)),
                              position.occupied())) {
        return Error{"side to move: " + side_name(mover) + " could capture the king"};
    }
    return position;
}

const Setup& start_setup() {
    static constexpr Setup start = [] {
        Setup setup;
        const auto put_both = [&](Kind kind, int file, int rank) {
            for (const Side side : both_sides) {
                setup.board[index(seen_by(side, square_at(file, rank)))] = make_piece(side, kind);
            }
        };
        constexpr std::array from_edge{Kind::lance, Kind::knight, Kind::silver, Kind::gold, Kind::king};
        for (int file = 0; file < board_width; ++file) {
            put_both(from_edge[file < 5 ? file : 8 - file], file, 8);
            put_both(Kind::pawn, file, 6);
        }
        put_both(Kind::rook, 1, 7);
        put_both(Kind::bishop, 7, 7);
        return setup;
    }();
    return start;
}

ByKind<int> missing_pieces(const Setup& setup) {
    ByKind<int> missing = pieces_in_set;
    for (const Piece piece : setup.board) {
        const Kind kind = kind_of(piece);
        if (kind != Kind::none) --missing[index(is_promoted(kind) ? unpromoted(kind) : kind)];
    }
    for (const Kind kind : hand_kinds) {
        missing[index(kind)] -= setup.hands[0][index(kind)] + setup.hands[1][index(kind)];
    }
    return missing;
}

Setup setup_of(const Position& position) {
    Setup setup{.mover = position.mover(), .ply_number = position.ply_number()};
    for (const Square square : all_squares) setup.board[index(square)] = position.piece_on(square);
    for (const Side side : both_sides) {
        for (const Kind kind : hand_kinds)
            setup.hands[index(side)][index(kind)] = position.hand(side).count(kind);
    }
    return setup;
}

}  // namespace nihilo::shogi
