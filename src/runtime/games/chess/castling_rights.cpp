#include "games/chess/castling_rights.h"

#include "core/text.h"

namespace nihilo::chess {
namespace {

/// Rights whose king or rook is off its usual square are either stale or those of Chess960. It shows in
/// rights written as files, in two sides that mirror each other, or in a first rank that is still full.
bool looks_like_chess960(std::string_view rights, const Position& position) {
    Bits rooks = 0;
    for (const char letter : rights) {
        const Bits named = rook_of_right(letter, position);
        if (named == 0) return false;
        rooks |= named;
    }
    const bool by_files = rights.find_first_not_of("KQkq") != std::string_view::npos;
    const bool kings_face = file_of(position.king_square(white)) == file_of(position.king_square(black));
    for (const Square square : Squares{rooks}) {
        if (castles_as_usual(position, square)) continue;
        const Side side = position.side_on(square);
        const bool mirrored = kings_face && has(rooks, relative(black, square));
        if (by_files || mirrored || (rank_bits(side, 0) & ~position.pieces(side)) == 0) return true;
    }
    return false;
}

}  // namespace

Bits rook_of_right(char letter, const Position& position) {
    const Side side = letter >= 'a' ? black : white;
    const char lower = to_lower(letter);
    const Bits home = position.pieces(side, king) & rank_bits(side, 0);
    const Bits wing = lower == 'q' ? home - 1 : lower == 'k' ? ~(home - 1) : file_bits(lower - 'a');
    const Bits rooks = position.pieces(side, rook) & rank_bits(side, 0) & wing;
    if (home == 0 || rooks == 0) return 0;
    return bit(lower == 'k' ? highest_bit(rooks) : lowest_bit(rooks));
}

bool castles_as_usual(const Position& position, Square rook_square) {
    return file_of(rook_square) % 7 == 0 && file_of(position.king_square(position.side_on(rook_square))) == 4;
}

Problem parse_castling(std::string_view text, Variant variant, Position& position, std::string& dropped) {
    if (text == "-") return std::nullopt;
    if (const std::size_t at = text.find_first_not_of("KQkqABCDEFGHabcdefgh"); at != std::string_view::npos)
        return Error{"castling: " + quote(text.substr(at, 1)) + " is not a castling right"};
    // In ordinary chess, `parse_fen` goes on to refuse the rights of Chess960.
    const bool any_squares = variant == Variant::chess960 || looks_like_chess960(text, position);
    for (const char letter : text) {
        const Bits named = rook_of_right(letter, position);
        const bool kept = named != 0 && (any_squares || castles_as_usual(position, *Squares{named}.begin()));
        if (kept) position.castling_rooks |= named;
        if (!kept && dropped.find(letter) == std::string::npos) dropped += letter;
    }
    return std::nullopt;
}

std::string castling_text(const Position& position, Variant variant) {
    std::string text;
    for (const Side side : both_sides) {
        for (int file = 7; file >= 0; --file) {
            if (!has(position.castling_rooks, relative(side, square_at(file, 0)))) continue;
            text += variant == Variant::chess960 ? static_cast<char>((side == white ? 'A' : 'a') + file)
                                                 : piece_letter(side, file == 7 ? king : queen);
        }
    }
    return text.empty() ? "-" : text;
}

}  // namespace nihilo::chess
