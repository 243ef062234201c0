#include "games/fairy/soundness.h"

#include <algorithm>

namespace nihilo::fairy {
namespace {

/// Whether a piece can attack its like with this step, and not be attacked in return.
bool is_one_way(const Step& step) {
    const bool is_straight = step.files % 2 == 0 && step.ranks % 2 == 0;
    return step.gait == Step::Gait::grasshop || (step.gait == Step::Gait::lame && !is_straight);
}

/// Whether the piece can give check by stepping back, so that its lame leap passes the square that it left.
bool uncovers_itself(const PieceSpec& piece) {
    const auto rides = [](const std::vector<Step>& steps, int files, int ranks) {
        return std::any_of(steps.begin(), steps.end(), [&](const Step& step) {
            return step.gait == Step::Gait::ride && step.files == files && step.ranks == ranks;
        });
    };
    return std::any_of(piece.captures.begin(), piece.captures.end(), [&](const Step& leap) {
        const int files = leap.files / 2;
        const int ranks = leap.ranks / 2;
        return leap.gait == Step::Gait::lame && !is_one_way(leap) && !rides(piece.captures, files, ranks) &&
               (rides(piece.moves, -files, -ranks) || rides(piece.captures, -files, -ranks));
    });
}

/// Fairy-Stockfish overlooks some checks by these pieces.
Problem check_checkers(const Spec& spec, const Definition& definition) {
    if (spec.king == no_kind) return std::nullopt;
    const std::vector<Step>& king_captures = spec.pieces[spec.king].captures;
    if (std::any_of(king_captures.begin(), king_captures.end(), is_one_way))
        return blame(definition, "king",
                     "it cannot capture as a grasshopper, nN or nZ: it could check the other king");
    for (const PieceSpec& piece : spec.pieces) {
        if (!uncovers_itself(piece)) continue;
        return blame(definition, role_key(piece.hand_order),
                     "a piece that captures with nA or nD, and can step back along that line, must also "
                     "capture one step along it");
    }
    return std::nullopt;
}

Problem check_side(const Spec& spec, const Definition& definition, Side side) {
    const SideSpec& rules = spec.of(side);
    const bool pawns_promote =
        rules.promotion_choices != 0 && (spec.pawn != no_kind || rules.promoting_pawns != 0);
    const bool pawns_return = pawns_promote && spec.captures_to_hand && !spec.keeps_promotion_in_hand;
    if (pawns_return && rules.main_pawn == no_kind)
        return blame(definition, "promotionPawnTypes",
                     "it must name the pawn that a promoted piece is again when it is captured");
    if (pawns_return && spec.explosions && rules.main_pawn != spec.pawn)
        return blame(definition, "capturesToHand", "with explosions and a custom pawn it needs dropLoop");
    if (spec.custom_king && includes(rules.clock_kinds, spec.king))
        return blame(definition, "nMoveRuleTypes", "it cannot have a king with moves of its own");

    // No rule says what becomes of a piece's rights when it changes sides.
    const bool may_castle = spec.castling_after_drops || spec.start.castling[index(side)].king != no_square;
    const bool may_be_passed = spec.pawn != no_kind &&
                               (rules.double_step_region | rules.triple_step_region) &&
                               spec.of(opponent(side)).en_passant_region;
    if (spec.flips != Enclosing::none && (may_castle || may_be_passed))
        return blame(definition, "flipEnclosedPieces", "it cannot be combined with castling or en passant");
    return std::nullopt;
}

/// Fairy-Stockfish finds the victim of en passant by the square that it stands on, if that is in the region,
/// and otherwise looks along the file.
Problem check_en_passant(const Spec& spec, const Definition& definition, Side side) {
    const int squares = count(spec.of(side).en_passant_region);
    if (squares == 0 || squares == spec.squares() || !spec.of(opponent(side)).double_step_region)
        return std::nullopt;
    for (const PieceSpec& piece : spec.pieces) {
        for (const Step& step : piece.initial_moves) {
            if (step.files == 0 && step.ranks > 0) continue;
            return blame(definition, "enPassantRegion",
                         "it must be the whole board or -, since a piece has an initial move that is not "
                         "straight ahead");
        }
    }
    return std::nullopt;
}

/// A pass is written as the king's square twice, and so is castling that leaves the king where it is.
Problem check_passes(const Spec& spec, const Definition& definition, Side side) {
    const Castling& rights = spec.start.castling[index(side)];
    for (const int wing : {kingside, queenside}) {
        const bool stays =
            rights.rooks[wing] != no_square && spec.file_of(rights.king) == spec.castling_files[wing];
        if (stays && spec.of(side).may_pass && !spec.chess960)
            return blame(definition, "pass", "it would be written like castling here; set chess960 = true");
    }
    return std::nullopt;
}

}  // namespace

Problem check_soundness(const Spec& spec, const Definition& definition) {
    for (const Side side : both_sides) {
        for (const auto check : {check_side, check_en_passant, check_passes}) {
            if (Problem problem = check(spec, definition, side)) return problem;
        }
    }
    return check_checkers(spec, definition);
}

}  // namespace nihilo::fairy
