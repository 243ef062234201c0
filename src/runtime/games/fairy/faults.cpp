#include "games/fairy/faults.h"

#include <algorithm>
#include <map>

#include "games/fairy/moves.h"

namespace nihilo::fairy {
namespace {

/// How many moves a piece can have between two squares, at most.
int variations(const Tables& tables, Side side, Kind kind, Square to) {
    const Spec& spec = tables.spec;
    const bool chooses = tables.promotes_as_pawn(side, kind) && has(spec.of(side).promotion_region, to);
    return 1 + int{spec.pieces[kind].promoted != no_kind} + int{spec.demotion} +
           (chooses ? count_bits(spec.of(side).promotion_choices) : 0);
}

/// As if every piece were the most mobile one, on its best square. No move adds to the pieces.
int most_moves_by_origin(const Tables& tables, Side side) {
    int most = 0;
    for (Kind kind = 0; kind < tables.kinds; ++kind) {
        const PieceTables& piece = tables.piece(side, kind);
        for (int from = 0; from < tables.squares; ++from) {
            int moves = 0;
            for (const Square to : Each{piece.reach(from)}) moves += variations(tables, side, kind, to);
            most = std::max(most, moves);
        }
    }
    return most * std::min(tables.piece_limit, tables.squares);
}

/// With each step and gait, only one piece can arrive on a square: the nearest, or for a hop the second.
int most_moves_by_target(const Tables& tables, Side side) {
    const Spec& spec = tables.spec;
    const int way = side == white ? 1 : -1;
    std::map<Step, Kinds> users;
    for (Kind kind = 0; kind < tables.kinds; ++kind) {
        for (const auto steps : {&PieceSpec::moves, &PieceSpec::captures, &PieceSpec::initial_moves}) {
            for (const Step& step : spec.pieces[kind].*steps)
                users[{step.files, step.ranks, step.gait}] |= only_kind(kind);
        }
    }
    int moves = 0;
    for (const Square to : Each{tables.geometry.board}) {
        for (const auto& [step, kinds] : users) {
            const int file = spec.file_of(to) - way * step.files;
            const int rank = spec.rank_of(to) - way * step.ranks;
            if (file < 0 || file >= spec.files || rank < 0 || rank >= spec.ranks) continue;
            int most = 0;
            for (const Kind kind : each_kind(kinds))
                most = std::max(most, variations(tables, side, kind, to));
            moves += most;
        }
    }
    return moves;
}

int most_drops(const Tables& tables, Side side) {
    int drops = 0;
    for (Kind kind = 0; tables.spec.drops && kind < tables.kinds; ++kind) {
        const bool either_way = tables.spec.drops_promoted && tables.spec.pieces[kind].promoted != no_kind;
        drops += count(tables.piece(side, kind).drop_squares) * (either_way ? 2 : 1);
    }
    return drops;
}

/// Fairy-Stockfish counts or forbids a check by a piece that its region keeps from the king's square.
bool gives_false_checks(const Tables& tables, Side side, Kind kind) {
    const Spec& spec = tables.spec;
    const PieceTables& piece = tables.piece(side, kind);
    const bool any_move = spec.check_counting || !spec.checks_allowed;
    if (!any_move && (!spec.drops || spec.drop_checks_allowed)) return false;
    BySquare beyond_reach;
    for (const Square from : Each{any_move ? piece.region : piece.drop_squares})
        beyond_reach.add(from,
                         tables.piece(opponent(side), spec.king).region & ~piece.captures.reach.at(from));
    const auto unbounded = std::make_unique<Movement>();
    unbounded->compile(spec, side, spec.pieces[kind].captures, beyond_reach);
    return unbounded->reach.words != BySquare{}.words;
}

std::optional<Fault> find_fault_with_king(const Tables& tables) {
    const Spec& spec = tables.spec;
    const std::string instead = "; use a commoner and the extinction keys in its place";
    if (spec.explosions) return Fault{"blastOnCapture", "a king cannot explode" + instead};
    if (spec.flips != Enclosing::none)
        return Fault{"flipEnclosedPieces", "a king cannot change sides" + instead};
    if (spec.free_drops) return Fault{"king", "with free drops a side could have many kings"};
    for (const PieceSpec& piece : spec.pieces) {
        if (piece.promoted == spec.king)
            return Fault{"promotedPieceType", "nothing can promote to a king" + instead};
    }
    for (const Side side : both_sides) {
        if (includes(spec.of(side).promotion_choices, spec.king) && !tables.pawn_promotions.empty())
            return Fault{"promotionPieceTypes", "nothing can promote to a king" + instead};
        if (spec.of(side).main_pawn == spec.king && tables.marks_former_pawns)
            return Fault{"promotionPawnTypes", "a king cannot be a pawn"};
        const Kind castles = spec.of(side).castling_king;
        if (spec.castling_after_drops && castles != no_kind &&
            (castles != spec.king || includes(spec.of(side).castling_rooks, spec.king)))
            return Fault{"castlingDroppedPiece",
                         "in a game that has kings, it must be the king that castles"};
        for (const Kind kind : each_kind(tables.kinds_in_play[index(side)] & ~only_kind(spec.king))) {
            if (!gives_false_checks(tables, side, kind)) continue;
            return Fault{spec.check_counting   ? "checkCounting"
                         : spec.checks_allowed ? "dropChecks"
                                               : "checking",
                         "it is not supported where a mobility region or soldierPromotionRank can keep a "
                         "piece from giving check"};
        }
    }
    return std::nullopt;
}

}  // namespace

int most_moves(const Tables& tables) {
    // Two castlings, a pass, and two pawns that take en passant on each square, even outside their region.
    const int special = 3 + 2 * tables.squares;
    int most = 0;
    for (const Side side : both_sides) {
        const int on_board = std::min(most_moves_by_origin(tables, side), most_moves_by_target(tables, side));
        most = std::max(most, on_board + most_drops(tables, side) + special);
    }
    return most;
}

std::optional<Fault> find_fault(const Tables& tables) {
    const Spec& spec = tables.spec;
    if (spec.king != no_kind) {
        if (std::optional<Fault> fault = find_fault_with_king(tables)) return fault;
    }
    if (spec.explosions && spec.flips != Enclosing::none)
        return Fault{"flipEnclosedPieces", "it cannot be combined with blastOnCapture"};
    if (spec.demotion && !tables.pawn_promotions.empty())
        return Fault{"pieceDemotion", "a promoted pawn cannot turn back; set promotionPieceTypes = -"};
    const bool castling_fits = castles_on_board(spec, kingside) && castles_on_board(spec, queenside) &&
                               spec.castling_king_file < spec.files;
    if (spec.castling_after_drops && !castling_fits) {
        return Fault{"castlingDroppedPiece", "the king or a rook would castle off the board"};
    }
    if (std::ssize(tables.pawn_promotions) > max_pawn_promotions) {
        return Fault{"promotionPieceTypes",
                     "the pawns have " + std::to_string(tables.pawn_promotions.size()) +
                         " ways to promote, and the limit is " + std::to_string(max_pawn_promotions)};
    }
    if (const int moves = most_moves(tables); moves > max_moves) {
        return Fault{"", "these pieces might have " + std::to_string(moves) +
                             " legal moves in one position, and the limit is " + std::to_string(max_moves)};
    }
    return std::nullopt;
}

}  // namespace nihilo::fairy
