#include "games/draughts/squares.h"

#include "core/text.h"

namespace nihilo::draughts {
namespace {

/// Turns an ordinal into a place in reading order, and back: both count from 0, with the ranks reversed.
int with_ranks_reversed(const Grid& grid, int ordinal) {
    const Bits rank = grid.row(Side::first, grid.rank_of(grid.nth(ordinal)));
    const int below = grid.ordinal(lowest_square(rank));
    const int above = grid.count - below - count_bits(rank);
    return above + ordinal - below;
}

/// Turns an ordinal as White sees it into a square's number less one, and back.
int from_first_square(const Variant& variant, int ordinal) {
    const Corner corner = variant.first_square;
    const bool like_a_page = corner == Corner::top_left || corner == Corner::bottom_right;
    const int place = like_a_page ? with_ranks_reversed(variant.grid, ordinal) : ordinal;
    return corner == Corner::top_left || corner == Corner::bottom_left ? place
                                                                       : variant.grid.count - 1 - place;
}

/// Digits only, from 1 to `most`.
std::optional<int> parse_count(std::string_view text, int most) {
    const auto number = parse_integer(text);
    if (!number || !is_digit(text.front()) || *number < 1 || *number > most) return std::nullopt;
    return static_cast<int>(*number);
}

}  // namespace

Square square_in_reading_order(const Grid& grid, int number) {
    return grid.nth(with_ranks_reversed(grid, number - 1));
}

int square_number(const Variant& variant, Square square) {
    const Grid& grid = variant.grid;
    return from_first_square(variant, grid.ordinal(grid.seen_by(variant.white(), square))) + 1;
}

Square numbered_square(const Variant& variant, int number) {
    const Grid& grid = variant.grid;
    return grid.seen_by(variant.white(), grid.nth(from_first_square(variant, number - 1)));
}

std::string square_name(const Variant& variant, Square square) {
    if (variant.numbered) return std::to_string(square_number(variant, square));
    const Grid& grid = variant.grid;
    const Square seen = grid.seen_by(variant.white(), square);
    return static_cast<char>('a' + grid.file_of(seen)) + std::to_string(grid.rank_of(seen) + 1);
}

std::optional<Square> parse_square(const Variant& variant, std::string_view text) {
    const Grid& grid = variant.grid;
    if (text.empty()) return std::nullopt;
    if (const auto number = parse_count(text, grid.count); number && (grid.diagonal || variant.numbered)) {
        return numbered_square(variant, *number);
    }
    const int file = to_lower(text.front()) - 'a';
    const auto rank = parse_count(text.substr(1), grid.ranks);
    if (!rank || !grid.holds(file, *rank - 1)) return std::nullopt;
    return grid.seen_by(variant.white(), grid.square_at(file, *rank - 1));
}

int hub_number(const Variant& variant, Square square) {
    return variant.numbered ? square_number(variant, square) : variant.grid.ordinal(square) + 1;
}

std::optional<Square> parse_hub_square(const Variant& variant, std::string_view text) {
    const auto number = parse_count(text, variant.grid.count);
    if (!number) return std::nullopt;
    return variant.numbered ? parse_square(variant, text) : variant.grid.nth(*number - 1);
}

int cell_of(const Variant& variant, Square square) {
    const Grid& grid = variant.grid;
    const Square seen = grid.seen_by(variant.white(), square);
    return (grid.ranks - 1 - grid.rank_of(seen)) * grid.files + grid.file_of(seen);
}

std::string colour_name(const Variant& variant, Side side) {
    return side == variant.white() ? "White" : "Black";
}

}  // namespace nihilo::draughts
