#include "games/fairy/finishes.h"

#include <algorithm>

#include "games/fairy/attacks.h"
#include "games/fairy/moves.h"

namespace nihilo::fairy {
namespace {

// Each rule gives the value for the mover, or Value::none.

Value by_extinction(const Tables& tables, const Position& position) {
    const Spec& spec = tables.spec;
    // Only an explosion can take a pseudo-royal piece.
    if (spec.extinction == Value::none || (spec.pseudo_royal && !spec.explosions)) return Value::none;
    const auto owned = [&](Side side, Kind kind) {
        const int held = !tables.has_hands ? 0
                         : kind == no_kind ? position.in_hand(side)
                                           : position.tally(side, kind);
        return count(pieces_of(position, side, kind)) + held;
    };
    const Kinds counted = spec.extinction_kinds | Kinds{spec.extinction_of_all} << no_kind;
    for (const Side side : {opponent(position.mover), position.mover}) {
        const bool moves = side == position.mover;
        for (const Kind kind : each_kind(counted)) {
            if (owned(side, kind) <= spec.extinction_count &&
                owned(opponent(side), kind) >=
                    spec.extinction_opponent_count + int{spec.extinction_claim && moves}) {
                return moves ? spec.extinction : reversed(spec.extinction);
            }
        }
    }
    return Value::none;
}

bool holds_flag(const Tables& tables, const Position& position, Side side) {
    const Spec& spec = tables.spec;
    const SquareSet region = spec.of(side).flag_region;
    const SquareSet arrived = region & pieces_of(position, side, spec.of(side).flag_piece);
    if (!arrived) return false;
    if (count(arrived) < spec.flag_count) return spec.flag_blocked_wins && !(region & ~position.occupied);
    if (!spec.flag_safe || count(arrived) > spec.flag_count || (spec.flag_move && side == position.mover))
        return true;
    for (const Square square : Each{arrived}) {
        if (is_attacked_by(tables, position, opponent(side), square)) return false;
    }
    return true;
}

[[gnu::noinline]] bool king_can_reach_flag(const Tables& tables, const Position& position) {
    const Square king = position.king(position.mover);
    const SquareSet region = tables.spec.of(position.mover).flag_region;
    if (king == no_square || position.checkers ||
        !(region &
          attacks_of(tables, position, tables.piece(position.cells[king]), king, position.occupied))) {
        return false;
    }
    MoveList moves;
    add_legal_moves(tables, position, moves);
    return std::any_of(moves.begin(), moves.end(),
                       [&](Move move) { return move.from == king && has(region, move.to); });
}

/// With `flag_move` the opponent has one more move. In a race of kings only Black can use it, and draws by
/// arriving too.
Value by_flag(const Tables& tables, Position& position) {
    const Spec& spec = tables.spec;
    const Side us = position.mover;
    const auto races_king = [&](Side side) {
        return spec.king != no_kind && spec.of(side).flag_piece == spec.king;
    };
    const bool theirs = holds_flag(tables, position, opponent(us));
    if ((spec.flag_move || spec.flag_safe) && holds_flag(tables, position, us)) {
        const bool can_tie = !spec.flag_move || (us == white && races_king(black));
        return can_tie && theirs ? Value::draw : Value::win;
    }
    if (!theirs) return Value::none;
    const bool goes_on =
        spec.flag_move &&
        (races_king(us) ? us == black && king_can_reach_flag(tables, position) : !spec.flag_safe);
    position.forced = position.forced || goes_on;
    return goes_on ? Value::none : Value::loss;
}

Value by_castling(const Tables& tables, const Position& position, bool has_moved, Move move) {
    const Side them = opponent(position.mover);
    if (has_moved && move.type == Move::Type::castling &&
        tables.spec.of(them).castling_wins[move.to > move.from ? kingside : queenside]) {
        return Value::loss;
    }
    for (const Side side : {them, position.mover}) {
        const auto& wins = tables.spec.of(side).castling_wins;
        const auto can_win = [&](int wing) {
            return wins[wing] && position.castling[index(side)][wing] != no_square;
        };
        if ((wins[kingside] || wins[queenside]) && !can_win(kingside) && !can_win(queenside))
            return side == them ? Value::win : Value::loss;
    }
    return Value::none;
}

/// Steps across the board, for the connection rules.
class Connections {
public:
    Connections(const Tables& tables, const Position& position)
        : spec_(tables.spec), geometry_(tables.geometry) {
        const Side side = opponent(position.mover);
        for (const Kind kind : each_kind(spec_.connect_kinds)) pieces_ |= position.pieces(side, kind);
        ends_ = spec_.of(side).connect_regions;
        if (spec_.connect_horizontal) lines_.push_back(Geometry::along_rank);
        if (spec_.connect_vertical) lines_.push_back(Geometry::along_file);
        if (spec_.connect_diagonal) lines_.push_back(Geometry::diagonal);
        if (spec_.connect_diagonal) lines_.push_back(Geometry::antidiagonal);
    }

    bool any() const { return has_row() || has_chain() || has_square() || has_full_line(); }

private:
    /// Every step is to the right or straight up.
    SquareSet stepped(SquareSet squares, Geometry::Line line) const {
        if (line == Geometry::along_file) return squares << spec_.files;
        const int up = line == Geometry::along_rank ? 0
                       : line == Geometry::diagonal ? spec_.files
                                                    : -spec_.files;
        return shifted(squares & ~geometry_.last_file, up + 1);
    }

    bool has_row() const {
        for (const Geometry::Line line : lines_) {
            SquareSet ends = spec_.connect_n > 0 ? pieces_ : SquareSet{};
            for (int length = 1; length < spec_.connect_n && ends; ++length) ends &= stepped(ends, line);
            if (ends) return true;
        }
        return false;
    }

    bool has_chain() const {
        for (SquareSet reached = pieces_ & ends_[0]; reached;) {
            SquareSet next{};
            for (const Geometry::Line line : lines_) next |= stepped(reached | next, line) & pieces_;
            if (next & ends_[1]) return true;
            if (!(next & ~reached)) break;
            reached |= next;
        }
        return false;
    }

    bool has_square() const {
        SquareSet corners = spec_.connect_square > 0 ? pieces_ : SquareSet{};
        for (int width = 1; width < spec_.connect_square && corners; ++width) {
            corners &= stepped(corners, Geometry::along_rank) & stepped(corners, Geometry::along_file) &
                       stepped(corners, Geometry::diagonal);
        }
        return static_cast<bool>(corners);
    }

    bool has_full_line() const {
        for (const Square square : Each{spec_.collinear_n > 0 ? pieces_ : SquareSet{}}) {
            for (const Geometry::Line line : lines_) {
                if (count(pieces_ & geometry_.whole(line, square)) >= spec_.collinear_n) return true;
            }
        }
        return false;
    }

    const Spec& spec_;
    const Geometry& geometry_;
    SquareSet pieces_{};
    std::array<SquareSet, 2> ends_{};
    FixedList<Geometry::Line, Geometry::line_count> lines_;
};

}  // namespace

void find_finish(const Tables& tables, Position& position, const Position* previous, Move move) {
    const Spec& spec = tables.spec;
    const auto ends = [&](Finish finish, Value value) {
        if (value == Value::none) return false;
        position.finish = finish;
        position.value = value;
        return true;
    };
    if (ends(Finish::extinction, by_extinction(tables, position))) return;
    if (tables.has_flags && ends(Finish::flag, by_flag(tables, position))) return;
    if (tables.castling_can_win &&
        ends(Finish::castling, by_castling(tables, position, previous != nullptr, move)))
        return;
    if (spec.check_counting && position.tally(opponent(position.mover), checks_tally) == 0) {
        ends(Finish::checks, Value::loss);
    } else if (tables.has_connections && Connections(tables, position).any()) {
        ends(Finish::connection, reversed(spec.connection));
    } else if (position.after_pass && previous && previous->after_pass) {
        ends(Finish::passes, tie_break(tables, position));
    } else if (spec.full_board_ends && !(tables.geometry.board & ~position.occupied)) {
        ends(Finish::full_board, tie_break(tables, position));
    }
}

Value tie_break(const Tables& tables, const Position& position) {
    const Side us = position.mover;
    switch (tables.spec.material_counting) {
        case MaterialCounting::none: break;
        case MaterialCounting::unweighted: {
            const int lead = count(position.pieces(us)) - count(position.pieces(opponent(us)));
            return static_cast<Value>(std::clamp(lead, -1, 1));
        }
        case MaterialCounting::white_draw_odds: return us == white ? Value::win : Value::loss;
        case MaterialCounting::black_draw_odds: return us == black ? Value::win : Value::loss;
    }
    return Value::draw;
}

}  // namespace nihilo::fairy
