// A rectangular board of any game, with one entry for each square: the field calls that a mailbox. It has a
// text form, a packed form and a diagram, which games get by default through grid_game.h.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string>
#include <string_view>

#include "core/bytes.h"
#include "core/features.h"
#include "core/result.h"
#include "games/description.h"

namespace nihilo {

inline constexpr int max_board_side = 10;
inline constexpr int max_board_squares = max_board_side * max_board_side;
inline constexpr int max_piece_kinds = 15;

struct PieceKind {
    std::string_view name;  ///< In lower case, such as "knight".
    char letter;            ///< In lower case. Texts show the first side's pieces in capitals.
    int value = 100;        ///< For ordering captures, and for the `material` evaluation.
};

/// A game's board and pieces. Squares count along the ranks, from a1 = 0 at the bottom left.
struct Layout {
    int files;
    int ranks;
    std::span<const PieceKind> kinds;
    int max_pieces_each;  ///< The most that one side can have on the board. A position with more is refused.
    /// How to turn the board so that the second side's pieces behave as the first side's do.
    Orientation second_side = Orientation::ranks_flipped;
    bool chequered = true;

    constexpr int squares() const { return files * ranks; }
    constexpr int kind_count() const { return static_cast<int>(kinds.size()); }
    constexpr PlainBoard inputs() const {
        return {files, ranks, kind_count(), std::min(2 * max_pieces_each, squares()), second_side};
    }
    /// The square's place in a Diagram, whose first row is the top one.
    constexpr int cell_of(int square) const { return (ranks - 1 - square / files) * files + square % files; }
    /// Whether a Mailbox can hold such a board, and its text can tell the pieces apart.
    constexpr bool is_valid() const {
        std::uint32_t letters = 0;
        for (const PieceKind& kind : kinds) {
            if (kind.letter < 'a' || kind.letter > 'z') return false;
            letters |= 1U << (kind.letter - 'a');
        }
        return std::min({files, ranks, kind_count(), max_pieces_each}) > 0 &&
               std::max(files, ranks) <= max_board_side && kind_count() <= max_piece_kinds &&
               std::popcount(letters) == kind_count();
    }
    /// Such as "c4".
    std::string square_name(int square) const;
};

/// What stands on a square. `GridPiece{}` is nothing, and tests as false.
class GridPiece {
public:
    constexpr GridPiece() = default;
    /// `kind` is an index into `Layout::kinds`.
    constexpr explicit GridPiece(Side side, int kind = 0)
        : code_(static_cast<std::uint8_t>(1 + 2 * kind + index(side))) {}

    constexpr explicit operator bool() const { return code_ != 0; }
    constexpr Side side() const { return static_cast<Side>((code_ - 1) & 1); }
    constexpr int kind() const { return (code_ - 1) / 2; }
    constexpr bool is_of(Side owner) const { return code_ != 0 && side() == owner; }
    /// 0 for nothing, and at most twice the number of kinds.
    constexpr int code() const { return code_; }

    bool operator==(const GridPiece&) const = default;

private:
    std::uint8_t code_ = 0;
};

struct Mailbox {
    std::array<GridPiece, max_board_squares> squares{};
    Side mover = Side::first;
};

std::uint64_t hash_of(const Mailbox& mailbox);

/// As in a FEN: the ranks from the top, with numbers for runs of empty squares, and then `w` if the first
/// side moves or `b` if the second does.
std::string mailbox_text(const Layout& layout, const Mailbox& mailbox);
Result<Mailbox> parse_mailbox(const Layout& layout, std::string_view text);

/// The mover's byte, then each square's code in as few bits as hold any, low bits first.
PackedPosition pack_mailbox(const Layout& layout, const Mailbox& mailbox);
Result<Mailbox> unpack_mailbox(const Layout& layout, ByteSpan bytes);

Diagram draw_mailbox(const Layout& layout, const Mailbox& mailbox);

}  // namespace nihilo
