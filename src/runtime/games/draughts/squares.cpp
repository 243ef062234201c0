#include "games/draughts/squares.h"

#include "core/text.h"

namespace nihilo::draughts {
namespace {

/// Turns an ordinal into a place in reading order, and back: both count from 0, with the ranks reversed.
int with_ranks_reversed(const Grid& grid, int ordinal) {
    const int per_rank = grid.count / grid.size;
    return (grid.size - 1 - ordinal / per_rank) * per_rank + ordinal % per_rank;
}

/// Digits only, from 1 to `most`.
std::optional<int> parse_count(std::string_view text, int most) {
    const auto number = parse_integer(text);
    if (!number || !is_digit(text.front()) || *number < 1 || *number > most) return std::nullopt;
    return static_cast<int>(*number);
}

}  // namespace

Square square_in_reading_order(const Grid& grid, Side bottom, int number) {
    return grid.seen_by(bottom, grid.nth(with_ranks_reversed(grid, number - 1)));
}

int square_number(const Variant& variant, Square square) {
    const Grid& grid = variant.grid;
    return with_ranks_reversed(grid, grid.ordinal(grid.seen_by(variant.white(), square))) + 1;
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
    if (const auto number = parse_count(text, grid.count); number && grid.diagonal) {
        return square_in_reading_order(grid, variant.white(), *number);
    }
    const int file = to_lower(text.front()) - 'a';
    const auto rank = parse_count(text.substr(1), grid.size);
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
    return (grid.size - 1 - grid.rank_of(seen)) * grid.size + grid.file_of(seen);
}

std::string colour_name(const Variant& variant, Side side) {
    return side == variant.white() ? "White" : "Black";
}

}  // namespace nihilo::draughts
