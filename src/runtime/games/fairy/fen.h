// Positions as text, in Fairy-Stockfish's dialect of FEN. The reader also takes lichess's.
#pragma once

#include <string_view>

#include "core/result.h"
#include "games/fairy/spec.h"

namespace nihilo::fairy {

std::string square_name(const Spec& spec, Square square);
/// Removes the name of a square from the front of the text, or yields `no_square`.
Square take_square(const Spec& spec, std::string_view& text);

/// A capital for White.
char piece_letter(const Spec& spec, Side side, Kind kind);
/// Its letter, or for a piece that has turned over a + and the letter that it had.
std::string piece_label(const Spec& spec, const Piece& piece);
/// In either case. `no_kind` if no piece has the letter.
Kind kind_of_letter(const Spec& spec, char letter);
/// All kinds, in the order in which a hand is written.
std::vector<Kind> hand_order(const Spec& spec);

/// Only the pieces are required. The error begins with the field at fault. A castling right whose king or
/// rook is missing is dropped.
Result<Setup> parse_fen(const Spec& spec, std::string_view text);
std::string to_fen(const Spec& spec, const Setup& setup);

/// Gives the rules their start, and the walls that it has.
Problem set_start(std::string_view fen, Spec& spec);

}  // namespace nihilo::fairy
