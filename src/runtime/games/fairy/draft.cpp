#include "games/fairy/draft.h"

#include <algorithm>

#include "core/text.h"
#include "games/fairy/betza.h"
#include "games/fairy/fen.h"
#include "games/fairy/soundness.h"

namespace nihilo::fairy {
namespace {

struct NamedPiece {
    const char* key;
    const char* betza;
    const char* name;  ///< For drawing.
    MatingPower mating_power = MatingPower::minor;
};

constexpr MatingPower major_piece = MatingPower::major;
constexpr MatingPower colourbound_piece = MatingPower::colourbound;

constexpr std::array<NamedPiece, named_role_count> named_pieces{{
    {"pawn", "", "pawn"},
    {"knight", "N", "knight"},
    {"bishop", "B", "bishop", colourbound_piece},
    {"rook", "R", "rook", major_piece},
    {"queen", "Q", "queen", major_piece},
    {"fers", "F", "fers", colourbound_piece},
    {"alfil", "A", "alfil", colourbound_piece},
    {"fersAlfil", "FA", "fers alfil", colourbound_piece},
    {"silver", "FfW", "silver", major_piece},
    {"aiwok", "RNF", "aiwok"},
    {"bers", "RF", "dragon", major_piece},
    {"archbishop", "BN", "archbishop", major_piece},
    {"chancellor", "RN", "chancellor", major_piece},
    {"amazon", "QN", "amazon", major_piece},
    {"knibis", "mNcB", "knibis"},
    {"biskni", "mBcN", "biskni"},
    {"kniroo", "mNcR", "kniroo"},
    {"rookni", "mRcN", "rookni"},
    {"shogiPawn", "fW", "shogi pawn"},
    {"lance", "fR", "lance"},
    {"shogiKnight", "fN", "shogi knight"},
    {"gold", "WfF", "gold", major_piece},
    {"dragonHorse", "BW", "horse"},
    {"clobber", "cW", "clobber piece"},
    {"breakthrough", "fmWfF", "breakthrough piece"},
    {"immobile", "", "stone"},
    {"cannon", "mRcpR", "cannon"},
    {"janggiCannon", "pR", "janggi cannon"},
    {"soldier", "fsW", "soldier"},
    {"horse", "nN", "xiangqi horse"},
    {"elephant", "nA", "elephant", colourbound_piece},
    {"janggiElephant", "nZ", "janggi elephant"},
    {"banner", "RcpRnN", "banner"},
    {"wazir", "W", "wazir"},
    {"commoner", "K", "commoner", major_piece},
    {"centaur", "KN", "centaur", major_piece},
}};

/// Turns a draft's roles into kinds, and its regions into squares of the board.
class Finisher {
public:
    Finisher(const Draft& draft, const Definition& definition)
        : draft_(draft), definition_(definition), spec_(draft.spec) {
        kinds_.fill(no_kind);
        for (char letter = 'a'; letter <= 'z'; ++letter) {
            const Role role = draft.role_of(letter);
            if (role == no_role) continue;
            kinds_[role] = static_cast<Kind>(spec_.pieces.size());
            spec_.pieces.emplace_back();
        }
    }

    Result<Spec> finish() {
        if (spec_.files > max_board_width)
            return blame(definition_, "maxFile", "a board may have at most 10 files and 10 ranks");
        if (spec_.pieces.empty()) {
            return definition_.sections.back().error(
                "it has no pieces; inherit some, as [name:chess] does, or give lines such as `king = k`");
        }
        for (Role role = 0; role < role_count; ++role) {
            if (Problem problem = kinds_[role] == no_kind ? Problem() : set_piece(role)) return *problem;
        }
        spec_.king = kinds_[king_role];
        spec_.pawn = named("pawn");
        spec_.custom_king = spec_.king != no_kind && draft_.pieces[king_role].betza;
        for (const Side side : both_sides) set_side(side);
        set_drops();
        set_special_rules();
        if (Problem problem = check_extinction()) return *problem;
        if (Problem problem = set_start(draft_.start_fen, spec_))
            return blame(definition_, "startFen", problem->message);
        if (Problem problem = check_soundness(spec_, definition_)) return *problem;
        return spec_;
    }

private:
    Kind named(std::string_view key) const { return kinds_[role_of_key(key)]; }

    Kinds kinds(Roles roles) const {
        Kinds found = 0;
        for (const Role role : EachBit<Role>{roles}) found |= Kinds{kinds_[role] != no_kind} << kinds_[role];
        return found;
    }

    SquareSet squares(Region region) const {
        SquareSet found{};
        for (int square = 0; square < spec_.squares(); ++square) {
            if (has(region, spec_.rank_of(square) * region_files + spec_.file_of(square)))
                found |= only(square);
        }
        return found;
    }

    Problem set_piece(Role role) {
        const PieceDraft& from = draft_.pieces[role];
        PieceSpec& piece = spec_.pieces[kinds_[role]];
        const NamedPiece& usual =
            role < named_role_count ? named_pieces[role] : NamedPiece{"", "K", "king", major_piece};
        piece.letter = from.letter;
        piece.synonym = from.synonym;
        piece.name = is_custom(role) ? std::string("piece ") + from.letter : usual.name;
        piece.hand_order = role;
        piece.mating_power = usual.mating_power;
        piece.promoted = kinds_[from.promoted];
        piece.promotion_limit = from.promotion_limit;
        piece.shuns_own_kind = role == role_of_key("janggiCannon");
        if (role == role_of_key("soldier")) piece.sideways_rank = draft_.soldier_rank;
        for (const Side side : both_sides) {
            const Region& region = from.region[index(side)];
            piece.region[index(side)] = squares(region ? region : everywhere);
        }
        if (from.promoted != no_role && piece.promoted == no_kind) {
            return blame(
                definition_, "promotedPieceType",
                role_key(role) + " promotes to " + role_key(from.promoted) + ", which has been removed");
        }
        const Problem problem = read_betza(from.betza.value_or(usual.betza), piece);
        return problem ? blame(definition_, role_key(role), problem->message) : problem;
    }

    void set_side(Side side) {
        const SideDraft& from = draft_.sides[index(side)];
        SideSpec& rules = spec_.sides[index(side)];
        const Roles besides_pawn = ~bit(role_of_key("pawn"));
        rules.promotion_region = squares(from.promotion_region);
        rules.promoting_pawns = kinds(from.promoting_pawns);
        rules.promotion_choices = kinds(from.promotion_choices);
        rules.main_pawn = kinds_[from.main_pawn];
        rules.double_step_region = squares(from.double_step_region);
        rules.triple_step_region = squares(from.triple_step_region);
        rules.en_passant_region = squares(from.en_passant_region);
        rules.en_passant_kinds = kinds(from.en_passant_roles & besides_pawn);
        rules.always_en_passant_square = (from.en_passant_roles & besides_pawn) != 0;
        rules.clock_kinds = kinds(from.clock_roles);
        if (draft_.castling && kinds_[from.castling_king] != no_kind && spec_.castling_rank < spec_.ranks) {
            rules.castling_king = kinds_[from.castling_king];
            rules.castling_rooks = kinds(from.castling_rooks);
        }
        // A goal for a piece that the game lacks is no goal.
        if (from.flag_piece >= no_role || kinds_[from.flag_piece] != no_kind)
            rules.flag_region = squares(from.flag_region);
        if (rules.flag_region) rules.flag_piece = kinds_[from.flag_piece];
        rules.connect_regions = {squares(from.connect_regions[0]), squares(from.connect_regions[1])};
    }

    void set_drops() {
        for (const Side side : both_sides) {
            const int rank = spec_.relative_rank(side, 0);
            const SquareSet first_rank = squares(ranks_between(rank, rank));
            for (int kind = 0; kind < spec_.kinds(); ++kind) {
                SquareSet allowed = squares(draft_.sides[index(side)].drop_region);
                if (kind == spec_.pawn && !draft_.first_rank_pawn_drops) allowed &= ~first_rank;
                if (kind == spec_.pawn && !draft_.promotion_zone_pawn_drops)
                    allowed &= ~spec_.of(side).promotion_region;
                if (kind == named("rook") && draft_.first_rank_rook_drops) allowed &= first_rank;
                spec_.pieces[kind].drop_region[index(side)] = allowed;
            }
        }
        spec_.must_drop_kind = kinds_[draft_.must_drop_role];
        if (draft_.must_drop_role < no_role && spec_.must_drop_kind == no_kind) spec_.must_drop = false;
        spec_.undoubled = kinds_[draft_.undoubled];
        if (draft_.opposite_coloured_bishops) spec_.opposite_coloured = named("bishop");
        if (draft_.no_mate_by_pawn_drop) spec_.no_mate_by_drop = named("shogiPawn");
        spec_.enclosing_drop_start = squares(draft_.enclosing_drop_start);
    }

    void set_special_rules() {
        for (const int wing : {kingside, queenside})
            spec_.castling_rook_files[wing] = std::min(draft_.castling_rook_files[wing], spec_.files - 1);
        spec_.blast_immune = kinds(draft_.blast_immune);
        spec_.mutually_immune = kinds(draft_.mutually_immune);
        spec_.connect_kinds = kinds(draft_.connect_roles);
        if (spec_.extinction != Value::none || spec_.pseudo_royal) {
            spec_.extinction_kinds = kinds(draft_.extinction_roles);
            spec_.extinction_of_all = has(draft_.extinction_roles, any_role);
        }
    }

    /// A kind that the game lacks is extinct from the start.
    Problem check_extinction() const {
        if (spec_.extinction == Value::none || spec_.extinction_opponent_count > 0) return std::nullopt;
        if (spec_.pseudo_royal && !spec_.explosions) return std::nullopt;
        for (const Role role : EachBit<Role>{draft_.extinction_roles & ~bit(any_role)}) {
            if (kinds_[role] != no_kind) continue;
            return blame(definition_, "extinctionPieceTypes",
                         role_key(role) + " has been removed, so the game is over at the start");
        }
        return std::nullopt;
    }

    const Draft& draft_;
    const Definition& definition_;
    Spec spec_;
    std::array<Kind, any_role + 1> kinds_{};  ///< By role.
};

}  // namespace

std::string role_key(Role role) {
    if (is_custom(role)) return "customPiece" + std::to_string(role - named_role_count + 1);
    return role == king_role ? "king" : named_pieces[role].key;
}

Role role_of_key(std::string_view key) {
    Role role = 0;
    while (named_pieces[role].key != key) ++role;
    return role;
}

Region ranks_between(int first, int last) {
    Region region{};
    for (int square = 0; square < region_files * region_ranks; ++square) {
        if (square / region_files >= first && square / region_files <= last) region |= only(square);
    }
    return region;
}

SideDraft::SideDraft(Side side)
    : promotion_region(side == white ? ranks_between(7, 7) : ranks_between(0, 0)),
      double_step_region(side == white ? ranks_between(1, 1) : ranks_between(6, 6)) {}

Role Draft::role_of(char letter) const {
    for (Role role = 0; role < role_count; ++role) {
        if (letter != 0 && pieces[role].letter == to_lower(letter)) return role;
    }
    return no_role;
}

void Draft::remove_piece(Role role) {
    pieces[role].letter = pieces[role].synonym = 0;
    for (SideDraft& side : sides) side.promotion_choices &= ~bit(role);
}

Error blame(const Definition& definition, std::string_view key, std::string_view cause) {
    const Section& own = definition.sections.back();
    const Section* owner = nullptr;
    const Setting* last = nullptr;
    for (const Section& section : definition.sections) {
        for (const Setting& setting : section.settings) {
            if (!setting.key.starts_with(key)) continue;
            const std::string_view rest = std::string_view(setting.key).substr(key.size());
            if (!rest.empty() && rest != "White" && rest != "Black") continue;
            owner = &section;
            last = &setting;
        }
    }
    if (last && owner == &own) return own.error(*last, cause);
    if (last) {
        return own.error(last->key + ", inherited from [" + owner->name + "] at " + owner->source + ":" +
                         std::to_string(last->line) + ": " + std::string(cause));
    }
    return own.error(std::string(key) + ", which is not set: " + std::string(cause));
}

Result<Spec> finish_draft(const Draft& draft, const Definition& definition) {
    return Finisher(draft, definition).finish();
}

}  // namespace nihilo::fairy
