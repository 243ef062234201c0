#include "games/fairy/symmetry.h"

namespace nihilo::fairy {
namespace {

/// Whether a turn of the board makes one side's rules another's, or its own again.
class Comparison {
public:
    Comparison(const Tables& tables, Turn turn, Side one, Side other)
        : tables_(tables), spec_(tables.spec), turn_(turn), one_(one), other_(other) {}

    bool holds() const {
        const SideSpec& a = spec_.of(one_);
        const SideSpec& b = spec_.of(other_);
        const auto& [a_first, a_second] = a.connect_regions;
        const auto& [b_first, b_second] = b.connect_regions;
        const bool drops_match = spec_.enclosing_drop == Enclosing::none ||
                                 (match(spec_.enclosing_drop_start, spec_.enclosing_drop_start) &&
                                  (spec_.enclosing_drop != Enclosing::top || !turn_.ranks));
        // A chain is followed rightwards and upwards only.
        const bool chains_match = !(a_first || b_first) || (!turn_.files && !turn_.ranks &&
                                                            a_first == b_first && a_second == b_second);
        if (!match(spec_.walls, spec_.walls) || !drops_match || !chains_match ||
            !match(a.flag_region, b.flag_region) || (a.flag_region && a.flag_piece != b.flag_piece) ||
            a.may_pass != b.may_pass || a.passes_on_stalemate != b.passes_on_stalemate) {
            return false;
        }
        for (const Kind kind : each_kind(tables_.kinds_in_play[index(one_)])) {
            if (!match(tables_.piece(one_, kind), tables_.piece(other_, kind))) return false;
        }
        return true;
    }

private:
    bool match(SquareSet a, SquareSet b) const {
        const SquareSet squares = tables_.geometry.board | spec_.walls;
        SquareSet image{};
        for (const Square square : Each{a & squares}) image |= only(turn_.of(spec_, square));
        return image == (b & squares);
    }

    bool match(const Movement& a, const Movement& b) const {
        for (const auto part :
             {&Movement::reach, &Movement::leaps, &Movement::slides, &Movement::hops, &Movement::grasshops}) {
            for (const Square from : Each{tables_.geometry.board}) {
                if (!match((a.*part).at(from), (b.*part).at(turn_.of(spec_, from)))) return false;
            }
        }
        return true;
    }

    bool match(const PieceTables& a, const PieceTables& b) const {
        const SideSpec& ones = spec_.of(one_);
        const SideSpec& others = spec_.of(other_);
        const bool chooses = tables_.promotes_as_pawn(one_, a.kind);
        return chooses == tables_.promotes_as_pawn(other_, b.kind) &&
               (!chooses || ones.promotion_choices == others.promotion_choices) &&
               (!a.may_change_kind || match(ones.promotion_region, others.promotion_region)) &&
               (!spec_.drops || match(a.drop_squares, b.drop_squares)) && match(a.moves, b.moves) &&
               match(a.captures, b.captures) && match(a.initial_moves, b.initial_moves);
    }

    const Tables& tables_;
    const Spec& spec_;
    Turn turn_;
    Side one_;
    Side other_;
};

bool swaps_armies(const Spec& spec, Turn turn) {
    for (int square = 0; square < spec.squares(); ++square) {
        const Piece& piece = spec.start.board[square];
        const Piece& image = spec.start.board[turn.of(spec, square)];
        if (piece.kind != image.kind || (piece.kind != no_kind && piece.side == image.side)) return false;
    }
    return true;
}

}  // namespace

std::optional<Turn> colour_symmetry(const Tables& tables) {
    for (Cell cell = 0; side_of(cell) == white; ++cell) {
        if (tables.forms[cell] != tables.forms[cell | cell_of(black, 0)]) return std::nullopt;
    }
    std::optional<Turn> found;
    for (const Turn turn : {Turn{false, true}, Turn{true, true}, Turn{true, false}, Turn{false, false}}) {
        if (!Comparison(tables, turn, white, black).holds()) continue;
        if (swaps_armies(tables.spec, turn)) return turn;
        if (!found) found = turn;
    }
    return found;
}

bool favours_a_side(const Spec& spec) {
    return spec.flag_move || (spec.n_fold_for_white && spec.n_fold != Value::draw) ||
           spec.material_counting == MaterialCounting::white_draw_odds ||
           spec.material_counting == MaterialCounting::black_draw_odds ||
           spec.of(white).castling_wins != spec.of(black).castling_wins;
}

bool has_mirror_symmetry(const Tables& tables) {
    constexpr Turn mirror{.files = true};
    return Comparison(tables, mirror, white, white).holds() &&
           Comparison(tables, mirror, black, black).holds();
}

}  // namespace nihilo::fairy
