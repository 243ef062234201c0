// The rules of a chess-like game while its sections are being read.
//
// A section may change the board's size, or give a letter to another piece, and all that it inherits must
// still hold. So a draft knows pieces by their roles, not their letters, and squares by file and rank.
#pragma once

#include "games/definitions/definition.h"
#include "games/fairy/spec.h"

namespace nihilo::fairy {

/// A piece that has a key of its own, such as `knight` or `customPiece3`. They are in the order in which a
/// section's pieces take their letters, which a FEN's hands follow backwards.
using Role = int;
/// Role r is bit r.
using Roles = Bits;

inline constexpr int named_role_count = 36;  ///< Without the king, which comes after the custom pieces.
inline constexpr int custom_role_count = 25;
inline constexpr Role king_role = named_role_count + custom_role_count;
inline constexpr int role_count = king_role + 1;
inline constexpr Role no_role = role_count;
inline constexpr Role any_role = role_count + 1;

constexpr bool is_custom(Role role) {
    return role >= named_role_count && role < king_role;
}
std::string role_key(Role role);
/// It must exist.
Role role_of_key(std::string_view key);

/// A set of squares on the largest board that the format can describe.
using Region = SquareSet;
inline constexpr int region_files = 12;
inline constexpr int region_ranks = 10;

/// Both ends are included, and may lie off the board.
Region ranks_between(int first, int last);

struct PieceDraft {
    char letter = 0;  ///< In lower case, or 0 if the game lacks the piece.
    char synonym = 0;
    std::optional<std::string> betza;  ///< Of a custom piece, or of a king that has one.
    BySide<Region> region{};           ///< Empty for the whole board.
    Role promoted = no_role;
    int promotion_limit = 0;
};

struct SideDraft {
    explicit SideDraft(Side side);

    Region promotion_region;
    Region double_step_region;
    Region triple_step_region{};
    Region en_passant_region = everywhere;
    Region drop_region = everywhere;
    Region flag_region{};
    std::array<Region, 2> connect_regions{};

    Role main_pawn = role_of_key("pawn");
    Roles promoting_pawns = bit(main_pawn);
    Roles promotion_choices = 0;
    Roles en_passant_roles = bit(main_pawn);
    Roles clock_roles = bit(main_pawn);
    Role castling_king = king_role;
    Roles castling_rooks = bit(role_of_key("rook"));
    Role flag_piece = any_role;
};

/// It begins as chess without any pieces.
struct Draft {
    Spec spec;  ///< For the rules that name no piece and no square.
    std::array<PieceDraft, role_count> pieces{};
    BySide<SideDraft> sides{SideDraft(white), SideDraft(black)};

    std::string start_fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    bool double_step = true;
    bool castling = true;
    std::array<int, 2> castling_rook_files{region_files - 1, 0};
    int soldier_rank = 0;
    bool first_rank_pawn_drops = false;
    bool promotion_zone_pawn_drops = false;
    bool first_rank_rook_drops = false;
    bool opposite_coloured_bishops = false;
    bool no_mate_by_pawn_drop = false;
    Region enclosing_drop_start{};
    Role must_drop_role = any_role;
    Role undoubled = no_role;
    Roles blast_immune = 0;
    Roles mutually_immune = 0;
    Roles extinction_roles = 0;
    Roles connect_roles = ~Roles{0};

    /// `no_role` if no piece has it. The letter may be in either case.
    Role role_of(char letter) const;
    void remove_piece(Role role);
};

/// An error that points at the last setting of the key, whether the game's own section has it or inherits
/// it. A name for both sides also finds the key for one.
Error blame(const Definition& definition, std::string_view key, std::string_view cause);

/// The rules, once every section has been read.
Result<Spec> finish_draft(const Draft& draft, const Definition& definition);

}  // namespace nihilo::fairy
