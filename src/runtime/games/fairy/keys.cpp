#include "games/fairy/keys.h"

#include <algorithm>
#include <numeric>

#include "core/text.h"
#include "games/fairy/values.h"

namespace nihilo::fairy {
namespace {

using In = ValueReader&;

/// How a key is written. One that may differ between the sides is read once for each.
enum KeyForm : std::uint8_t {
    whole_game,
    both_only,    ///< It has no form for one side.
    sides_only,   ///< It always ends in White or Black.
    both_or_one,  ///< It may. The form for one side overrides the other.
    white_only,
    black_only,
};

struct Key {
    const char* name;
    void (*read)(In);
    KeyForm form = whole_game;
};

void read_nothing(In /*in*/) {}
void must_be_false(In in) {
    in.must_be("false");
}
void must_be_none(In in) {
    in.must_be("none");
}
void must_be_empty(In in) {
    in.must_be("-");
}

/// The ranks from `first` to `last`, counted from that side's own edge.
Region relative_ranks(In in, int first, int last) {
    if (in.side == white) return ranks_between(first, last);
    return ranks_between(in.spec.relative_rank(black, last), in.spec.relative_rank(black, first));
}

void read_double_step_minimum(In in) {
    in.ours.double_step_region = relative_ranks(in, in.rank(), 1);
}

void read_pawn_types(In in) {
    in.ours.main_pawn = in.pieces(in.ours.promoting_pawns);
    in.ours.en_passant_roles = in.ours.clock_roles = in.ours.promoting_pawns;
}

void read_promoted_types(In in) {
    for (const auto& [role, promoted] : in.pairs()) {
        in.text = promoted;
        in.piece(in.draft.pieces[role].promoted, no_role);
    }
}

void read_promotion_limits(In in) {
    for (const auto& [role, limit] : in.pairs()) {
        in.text = limit;
        in.number(in.draft.pieces[role].promotion_limit);
    }
}

void read_san_letters(In in) {
    for (const auto& [role, letter] : in.pairs()) {
        const char synonym = to_lower(letter[0]);
        if (letter.size() > 1 || synonym < 'a' || synonym > 'z')
            in.fault = quote(letter) + " is not a letter";
        in.draft.pieces[role].synonym = synonym;
    }
}

void read_castling_wins(In in) {
    if (in.text != "-" && in.text.find_first_not_of("KQkq ") != std::string_view::npos)
        in.fault = quote(in.text) + " is not some of KQkq, or -";
    for (const int wing : {kingside, queenside})
        in.our_spec.castling_wins[wing] =
            in.text.find("KQkq"[2 * index(in.side) + wing]) != std::string_view::npos;
}

void read_enclosing_drop(In in) {
    constexpr std::array rules{Enclosing::none,  Enclosing::reversi, Enclosing::ataxx,
                               Enclosing::snort, Enclosing::top,     Enclosing::none};
    in.spec.enclosing_drop = rules[in.choice("none reversi ataxx snort top anyside")];
    if (in.text == "anyside") in.must_be("none");
}

void read_material_counting(In in) {
    in.spec.material_counting =
        static_cast<MaterialCounting>(in.choice("none unweighted whitedrawodds blackdrawodds janggi") % 4);
    if (in.text == "janggi") in.must_be("none");
}

void read_drop_on_top(In in) {
    if (in.choice("true false") == 0) in.spec.enclosing_drop = Enclosing::top;
}

/// A section's keys take effect in this order, whatever their order in the file, and after its pieces.
constexpr auto keys = std::to_array<Key>({
    {"title", [](In in) { in.spec.title = in.text; }},
    {"recordVariant", [](In in) { in.spec.record_variant = in.text; }},
    {"sanLetters", read_san_letters},
    {"maxFile", [](In in) { in.spec.files = in.file() + 1; }},
    {"maxRank", [](In in) { in.spec.ranks = in.rank() + 1; }},
    {"startFen", [](In in) { in.draft.start_fen = in.text; }},

    // Older names and shorthands come first, so that the others override them.
    {"promotionRank", [](In in) { in.ours.promotion_region = relative_ranks(in, in.rank(), region_ranks); },
     both_only},
    {"doubleStepRankMin", read_double_step_minimum, both_only},
    {"doubleStepRank", [](In in) { in.ours.double_step_region = relative_ranks(in, 1, in.rank()); },
     both_only},
    {"whiteFlag", [](In in) { in.region(in.ours.flag_region); }, white_only},
    {"blackFlag", [](In in) { in.region(in.ours.flag_region); }, black_only},
    {"whiteDropRegion", [](In in) { in.region(in.ours.drop_region); }, white_only},
    {"blackDropRegion", [](In in) { in.region(in.ours.drop_region); }, black_only},
    {"castlingRookPiece", [](In in) { in.pieces(in.ours.castling_rooks); }, both_only},
    {"dropOnTop", read_drop_on_top},
    {"pawnTypes", read_pawn_types, both_only},

    // Promotion
    {"promotionRegion", [](In in) { in.region(in.ours.promotion_region); }, sides_only},
    {"promotionPawnTypes", [](In in) { in.ours.main_pawn = in.pieces(in.ours.promoting_pawns); },
     both_or_one},
    {"promotionPieceTypes", [](In in) { in.pieces(in.ours.promotion_choices); }, both_or_one},
    {"promotionLimit", read_promotion_limits},
    {"promotedPieceType", read_promoted_types},
    {"mandatoryPawnPromotion", [](In in) { in.flag(in.spec.mandatory_pawn_promotion); }},
    {"mandatoryPiecePromotion", [](In in) { in.flag(in.spec.mandatory_piece_promotion); }},
    {"piecePromotionOnCapture", [](In in) { in.flag(in.spec.promotion_on_capture); }},
    {"pieceDemotion", [](In in) { in.flag(in.spec.demotion); }},
    {"soldierPromotionRank", [](In in) { in.draft.soldier_rank = in.rank(); }},

    // Double steps
    {"doubleStep", [](In in) { in.flag(in.draft.double_step); }},
    {"doubleStepRegion", [](In in) { in.region(in.ours.double_step_region); }, sides_only},
    {"tripleStepRegion", [](In in) { in.region(in.ours.triple_step_region); }, sides_only},
    {"enPassantRegion", [](In in) { in.region(in.ours.en_passant_region); }, both_or_one},
    {"enPassantTypes", [](In in) { in.pieces(in.ours.en_passant_roles); }, both_or_one},

    // Castling
    {"castling", [](In in) { in.flag(in.draft.castling); }},
    {"chess960", [](In in) { in.flag(in.spec.chess960); }},
    {"castlingKingsideFile", [](In in) { in.spec.castling_files[kingside] = in.file(); }},
    {"castlingQueensideFile", [](In in) { in.spec.castling_files[queenside] = in.file(); }},
    {"castlingRank", [](In in) { in.spec.castling_rank = in.rank(); }},
    {"castlingKingFile", [](In in) { in.spec.castling_king_file = in.file(); }},
    {"castlingKingPiece", [](In in) { in.piece(in.ours.castling_king); }, both_or_one},
    {"castlingRookKingsideFile", [](In in) { in.draft.castling_rook_files[kingside] = in.file(); }},
    {"castlingRookQueensideFile", [](In in) { in.draft.castling_rook_files[queenside] = in.file(); }},
    {"castlingRookPieces", [](In in) { in.pieces(in.ours.castling_rooks); }, both_or_one},
    {"castlingDroppedPiece", [](In in) { in.flag(in.spec.castling_after_drops); }},
    {"oppositeCastling", [](In in) { in.flag(in.spec.opposite_castling); }},
    {"castlingWins", read_castling_wins, both_only},

    // Captures, checks and passes
    {"mustCapture", [](In in) { in.flag(in.spec.must_capture); }},
    {"blastOnCapture", [](In in) { in.flag(in.spec.explosions); }},
    {"blastImmuneTypes", [](In in) { in.pieces(in.draft.blast_immune); }},
    {"mutuallyImmuneTypes", [](In in) { in.pieces(in.draft.mutually_immune); }},
    {"flipEnclosedPieces",
     [](In in) { in.spec.flips = static_cast<Enclosing>(in.choice("none reversi ataxx quadwrangle")); }},
    {"checking", [](In in) { in.flag(in.spec.checks_allowed); }},
    {"flyingGeneral", [](In in) { in.flag(in.spec.flying_general); }},
    {"immobilityIllegal", [](In in) { in.flag(in.spec.immobility_illegal); }},
    {"pass", [](In in) { in.flag(in.our_spec.may_pass); }, both_or_one},
    {"passOnStalemate", [](In in) { in.flag(in.our_spec.passes_on_stalemate); }, both_or_one},

    // Drops
    {"pieceDrops", [](In in) { in.flag(in.spec.drops); }},
    {"freeDrops", [](In in) { in.flag(in.spec.free_drops); }},
    {"capturesToHand", [](In in) { in.flag(in.spec.captures_to_hand); }},
    {"dropLoop", [](In in) { in.flag(in.spec.keeps_promotion_in_hand); }},
    {"dropPromoted", [](In in) { in.flag(in.spec.drops_promoted); }},
    {"dropRegion", [](In in) { in.region(in.ours.drop_region); }, sides_only},
    {"firstRankPawnDrops", [](In in) { in.flag(in.draft.first_rank_pawn_drops); }},
    {"promotionZonePawnDrops", [](In in) { in.flag(in.draft.promotion_zone_pawn_drops); }},
    {"sittuyinRookDrop", [](In in) { in.flag(in.draft.first_rank_rook_drops); }},
    {"dropOppositeColoredBishop", [](In in) { in.flag(in.draft.opposite_coloured_bishops); }},
    {"dropNoDoubled", [](In in) { in.piece(in.draft.undoubled, no_role); }},
    {"dropNoDoubledCount", [](In in) { in.number(in.spec.undoubled_count); }},
    {"dropChecks", [](In in) { in.flag(in.spec.drop_checks_allowed); }},
    {"shogiPawnDropMateIllegal", [](In in) { in.flag(in.draft.no_mate_by_pawn_drop); }},
    {"mustDrop", [](In in) { in.flag(in.spec.must_drop); }},
    {"mustDropType", [](In in) { in.piece(in.draft.must_drop_role, any_role); }},
    {"enclosingDrop", read_enclosing_drop},
    {"enclosingDropStart", [](In in) { in.region(in.draft.enclosing_drop_start); }},

    // Mate and draws
    {"checkmateValue", [](In in) { in.result(in.spec.checkmate); }},
    {"stalemateValue", [](In in) { in.result(in.spec.stalemate); }},
    {"stalematePieceCount", [](In in) { in.flag(in.spec.stalemate_by_piece_count); }},
    {"checkCounting", [](In in) { in.flag(in.spec.check_counting); }},
    {"nMoveRule", [](In in) { in.number(in.spec.n_move_rule, 10000); }},
    {"nMoveRuleTypes", [](In in) { in.pieces(in.ours.clock_roles); }, both_or_one},
    {"nFoldRule", [](In in) { in.number(in.spec.n_fold_rule); }},
    {"nFoldValue", [](In in) { in.result(in.spec.n_fold); }},
    {"nFoldValueAbsolute", [](In in) { in.flag(in.spec.n_fold_for_white); }},
    {"perpetualCheckIllegal", [](In in) { in.flag(in.spec.perpetual_check_loses); }},
    {"materialCounting", read_material_counting},
    {"adjudicateFullBoard", [](In in) { in.flag(in.spec.full_board_ends); }},

    // Extinction
    {"extinctionValue",
     [](In in) { in.spec.extinction = static_cast<Value>(in.choice("loss draw win none") - 1); }},
    {"extinctionPieceTypes", [](In in) { in.pieces(in.draft.extinction_roles, true); }},
    {"extinctionPieceCount", [](In in) { in.number(in.spec.extinction_count); }},
    {"extinctionOpponentPieceCount", [](In in) { in.number(in.spec.extinction_opponent_count); }},
    {"extinctionClaim", [](In in) { in.flag(in.spec.extinction_claim); }},
    {"extinctionPseudoRoyal", [](In in) { in.flag(in.spec.pseudo_royal); }},
    {"dupleCheck", [](In in) { in.flag(in.spec.duple_check); }},

    // Goals
    {"flagPiece", [](In in) { in.piece(in.ours.flag_piece, any_role); }, both_or_one},
    {"flagRegion", [](In in) { in.region(in.ours.flag_region); }, both_or_one},
    {"flagPieceCount", [](In in) { in.number(in.spec.flag_count); }},
    {"flagPieceBlockedWin", [](In in) { in.flag(in.spec.flag_blocked_wins); }},
    {"flagMove", [](In in) { in.flag(in.spec.flag_move); }},
    {"flagPieceSafe", [](In in) { in.flag(in.spec.flag_safe); }},
    {"connectN", [](In in) { in.number(in.spec.connect_n); }},
    {"connectNxN", [](In in) { in.number(in.spec.connect_square); }},
    {"collinearN", [](In in) { in.number(in.spec.collinear_n); }},
    {"connectRegion1", [](In in) { in.region(in.ours.connect_regions[0]); }, sides_only},
    {"connectRegion2", [](In in) { in.region(in.ours.connect_regions[1]); }, sides_only},
    {"connectPieceTypes", [](In in) { in.pieces(in.draft.connect_roles); }},
    {"connectHorizontal", [](In in) { in.flag(in.spec.connect_horizontal); }},
    {"connectVertical", [](In in) { in.flag(in.spec.connect_vertical); }},
    {"connectDiagonal", [](In in) { in.flag(in.spec.connect_diagonal); }},
    {"connectValue", [](In in) { in.result(in.spec.connection); }},

    // These are no rules. Three are for XBoard's pictures, and two for a hand-written evaluation.
    {"variantTemplate", read_nothing},
    {"pieceToCharTable", read_nothing},
    {"pocketSize", read_nothing},
    {"pieceValueMg", read_nothing},
    {"pieceValueEg", read_nothing},

    // Rules that are not supported
    {"bikjangRule", must_be_false},
    {"cambodianMoves", must_be_false},
    {"chasingRule", must_be_none},
    {"countingRule", must_be_none},
    {"diagonalLines", must_be_empty},
    {"gating", must_be_false},
    {"makpongRule", must_be_false},
    {"moveRepetitionIllegal", must_be_false},
    {"petrifyBlastPieces", must_be_false},
    {"petrifyOnCaptureTypes", must_be_empty},
    {"seirawanGating", must_be_false},
    {"shatarMateRule", must_be_false},
    {"sittuyinPromotion", must_be_false},
    {"twoBoards", must_be_false},
    {"wallOrMove", must_be_false},
    {"wallingRegion", must_be_empty, both_or_one},
    {"wallingRule", must_be_none},
});

constexpr BySide<const char*> colour_names{"White", "Black"};

/// Calls `visit(name, side, read)` for every key, in the order in which they take effect.
template <class Visit>
void for_each_key(const Visit& visit) {
    for (Role role = 0; role < role_count; ++role) {
        std::string piece = role_key(role);
        visit(piece, white, [&](In in) { in.declare_piece(role); });
        piece[0] = static_cast<char>(piece[0] - 'a' + 'A');
        for (const Side side : both_sides) {
            visit("mobilityRegion" + (colour_names[index(side)] + piece), side,
                  [&](In in) { in.region(in.draft.pieces[role].region[index(side)]); });
        }
    }
    for (const Key& key : keys) {
        const std::string name = key.name;
        if (key.form != sides_only && key.form != black_only) visit(name, white, key.read);
        if (key.form == both_only || key.form == both_or_one || key.form == black_only)
            visit(name, black, key.read);
        if (key.form != sides_only && key.form != both_or_one) continue;
        for (const Side side : both_sides) visit(name + colour_names[index(side)], side, key.read);
    }
}

/// The fewest letters to add, remove or change, to turn one text into the other.
std::size_t edit_distance(std::string_view one, std::string_view other) {
    std::vector<std::size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : one) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t changed = diagonal + (to_lower(letter) == to_lower(other[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({changed, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

std::string about_unknown_key(const std::string& key) {
    const std::vector<std::string> names = key_names();
    if (std::find(names.begin(), names.end(), key + "White") != names.end())
        return "unknown key; write " + key + "White and " + key + "Black";
    std::string nearest;
    std::size_t least = key.size() / 4 + 2;
    for (const std::string& name : names) {
        if (const std::size_t distance = edit_distance(key, name); distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest.empty() ? "unknown key for a chess-like game"
                           : "unknown key; did you mean " + nearest + "?";
}

/// The keys whose values cannot be played, each with the reason.
using Obstacles = std::vector<std::pair<std::string, std::string>>;

Problem apply_section(const Section& section, Draft& draft, Obstacles& obstacles) {
    draft.spec.title = draft.spec.record_variant = section.name;
    const std::vector<Setting>& settings = section.settings;
    std::vector<bool> is_known(settings.size());
    Problem problem;
    for_each_key([&](const std::string& key, Side side, const auto& read) {
        const Setting* last = nullptr;
        for (std::size_t i = 0; i < settings.size(); ++i) {
            if (settings[i].key != key) continue;
            is_known[i] = true;
            last = &settings[i];
        }
        if (!last || problem) return;
        ValueReader in(draft, side, last->value);
        if (last->value.empty()) {
            in.fault = "it has no value; an empty list is written -";
        } else {
            read(in);
        }
        if (!in.fault.empty()) problem = section.error(*last, in.fault);
        std::erase_if(obstacles, [&](const auto& obstacle) { return obstacle.first == key; });
        if (!in.unsupported.empty()) obstacles.emplace_back(key, in.unsupported);
    });
    // A misspelt piece makes its letter unknown, so this is the better error of the two.
    for (std::size_t i = 0; i < settings.size(); ++i) {
        if (!is_known[i]) return section.error(settings[i], about_unknown_key(settings[i].key));
    }

    // A child that wants double steps back must give both the switch and the regions.
    for (SideDraft& side : draft.sides) {
        if (!draft.double_step) side.double_step_region = {};
    }
    draft.double_step = draft.sides[0].double_step_region || draft.sides[1].double_step_region;
    return problem;
}

/// Without what only changes how the game is written or drawn.
Spec bare_rules(Spec spec) {
    spec.title = spec.record_variant = "";
    spec.chess960 = false;
    spec.castling_rook_files = {};
    spec.start.fullmove_number = 1;
    for (PieceSpec& piece : spec.pieces) {
        piece.name = "";
        piece.synonym = 0;
        piece.hand_order = 0;
    }
    return spec;
}

}  // namespace

Result<Spec> read_spec(const Definition& definition) {
    Draft draft;
    Obstacles obstacles;
    for (const Section& section : definition.sections) {
        if (Problem problem = apply_section(section, draft, obstacles)) return *problem;
    }
    if (!obstacles.empty()) return blame(definition, obstacles.back().first, obstacles.back().second);
    return finish_draft(draft, definition);
}

bool same_rules(const Definition& one, const Definition& other) {
    const Result<Spec> first = read_spec(one);
    const Result<Spec> second = read_spec(other);
    return first && second && bare_rules(*first) == bare_rules(*second);
}

std::vector<std::string> key_names() {
    std::vector<std::string> names;
    for_each_key([&](const std::string& key, Side /*side*/, const auto& /*read*/) {
        if (names.empty() || names.back() != key) names.push_back(key);
    });
    return names;
}

}  // namespace nihilo::fairy
