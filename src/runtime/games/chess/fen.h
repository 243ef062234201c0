// Positions as FEN and as packed bytes.
#pragma once

#include <string>
#include <string_view>

#include "core/bytes.h"
#include "games/chess/position.h"
#include "games/description.h"

namespace nihilo::chess {

/// Ordinary chess castles from e1 with a corner rook. Chess960 castles from wherever they began.
enum class Variant : std::uint8_t { standard, chess960 };

inline constexpr std::string_view piece_letters = "PNBRQKpnbrqk";

inline char piece_letter(Side side, Kind kind) {
    return piece_letters[index(side) * kind_count + kind];
}

std::string square_name(Square square);
/// Square::none if it is not a square's name.
Square parse_square(std::string_view name);

/// Also takes EPD: the counters may be missing, and operations may follow, of which `hmvc` and `fmvn` give
/// the counters. Castling rights may be KQkq or, in either variant, the rooks' files. A right whose king or
/// rook has left its square is dropped.
Result<Position> parse_fen(std::string_view text, Variant variant);
/// What `parse_fen` drops from the text, in words for the user. Empty if it drops nothing, or fails.
std::string fen_note(std::string_view text, Variant variant);

/// Chess960's castling rights are written as the rooks' files.
std::string to_fen(const Position& position, Variant variant);

/// The 28 bytes of the position in a marlinformat record.
PackedPosition pack(const Position& position);
Result<Position> unpack(ByteSpan bytes, Variant variant);

/// Numbered from 0 to 959, with 518 the usual start.
Position start_position(int number);
/// Each side has a Chess960 start of its own. In standard chess it castles only from the usual squares.
Position start_position(std::array<int, 2> numbers, Variant variant);

}  // namespace nihilo::chess
