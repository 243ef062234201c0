// The names and numbers that PDN, the Hub protocol and diagrams give to squares.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/text.h"
#include "games/draughts/variant.h"

namespace nihilo::draughts {

/// The square that comes `number`th, from 1, when the first side reads the board like a page.
Square square_in_reading_order(const Grid& grid, int number);

/// PDN's number, which runs along the ranks from the variant's first square.
int square_number(const Variant& variant, Square square);
Square numbered_square(const Variant& variant, int number);
/// The number or the algebraic name, whichever the variant uses.
std::string square_name(const Variant& variant, Square square);
/// Takes either form in any variant, except that an orthogonal board has numbers only if it writes them.
std::optional<Square> parse_square(const Variant& variant, std::string_view text);

/// The number in a Hub move: PDN's where the variant uses numbers, and otherwise counted from a1.
int hub_number(const Variant& variant, Square square);
std::optional<Square> parse_hub_square(const Variant& variant, std::string_view text);

/// The square's index in a diagram, which has White at the bottom.
int cell_of(const Variant& variant, Square square);

std::string colour_name(const Variant& variant, Side side);

constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

}  // namespace nihilo::draughts
