#include "games/draughts/position_formats.h"

#include <algorithm>

#include "core/text.h"
#include "games/draughts/squares.h"

namespace nihilo::draughts {
namespace {

/// Refuses what the move lists, the features and the men's steps could not handle.
Result<Position> checked(const Variant& variant, const Position& position) {
    if (position.occupied() == 0) return Error{"pieces: the board is empty"};
    for (const Side side : both_sides) {
        const std::string field = colour_name(variant, side) + "'s pieces: ";
        if (const int count = count_bits(position.pieces(side)); count > variant.pieces_per_side) {
            return Error{field + "there are " + std::to_string(count) + ", and the most is " +
                         std::to_string(variant.pieces_per_side)};
        }
        if (const Bits uncrowned = position.men(side) & variant.grid.crowning_row(side); uncrowned != 0) {
            return Error{field + "the man on " + square_name(variant, lowest_square(uncrowned)) +
                         " stands on its crowning row, so it must be a king"};
        }
        const KingRun run = position.king_runs[index(side)];
        if (run.bits != 0 && (run.steps() == 0 || run.steps() > variant.king_run_limit ||
                              (position.kings(side) & bit(run.king())) == 0 || position.men(side) == 0)) {
            return Error{field + "they do not fit its count of king moves"};
        }
    }
    return position;
}

void put_piece(Position& position, Side side, bool king, Square square) {
    position.sides[index(side)] |= bit(square);
    if (king) position.all_kings |= bit(square);
}

/// `w` and `b` are men, and capitals are kings. The square must be occupied.
char piece_letter(const Position& position, Square square, Side white) {
    return (position.owner(square) == white ? "wW" : "bB")[position.is_king(square) ? 1 : 0];
}

/// The side that a field's first letter names.
std::optional<Side> colour_of(std::string_view field, Side white) {
    const char letter = field.empty() ? ' ' : to_lower(field.front());
    if (letter != 'w' && letter != 'b') return std::nullopt;
    return letter == 'w' ? white : opponent(white);
}

/// One item of a FEN's list: `31`, `K31`, `31-50`, `K31-35`, `c3` or `Kc3`.
Problem read_item(const Variant& variant, std::string_view item, Side side, Position& position) {
    const bool king = to_lower(item.front()) == 'k';
    const auto ends = split(item.substr(king ? 1 : 0), '-');
    const auto first = parse_square(variant, trim(ends.front()));
    const auto last = parse_square(variant, trim(ends.back()));
    if (!first || !last || ends.size() > 2)
        return Error{quote(item) + " is not a playing square of this board"};
    const int low = square_number(variant, *first);
    const int high = square_number(variant, *last);
    if (ends.size() == 2 && (low > high || !parse_integer(trim(ends[0])) || !parse_integer(trim(ends[1])))) {
        return Error{"the range " + quote(item) + " must run from a lower number to a higher one"};
    }
    for (int number = low; number <= high; ++number) {
        const Square square = numbered_square(variant, number);
        if ((position.occupied() & bit(square)) != 0) {
            return Error{"square " + square_name(variant, square) + " is listed twice"};
        }
        put_piece(position, side, king, square);
    }
    return std::nullopt;
}

Problem read_list(const Variant& variant, std::string_view list, Side side, Position& position) {
    for (const std::string_view item : split(list, ',')) {
        if (trim(item).empty()) continue;
        if (const Problem problem = read_item(variant, trim(item), side, position)) {
            return Error{colour_name(variant, side) + "'s pieces: " + problem->message};
        }
    }
    return std::nullopt;
}

/// Lidraughts appends `H` with the count of reversible plies, and `F` with the move number.
Problem read_counter(std::string_view field, Position& position) {
    const char letter = to_lower(field.front());
    const auto count = parse_integer(field.substr(1));
    if ((letter != 'h' && letter != 'f') || !count || *count < 0) {
        return Error{"pieces: the field " + quote(field) + " must begin with W or B"};
    }
    if (letter == 'h')
        position.counters.reversible = static_cast<std::uint8_t>(std::min<std::int64_t>(*count, 255));
    return std::nullopt;
}

/// One side's part of the field that `king_runs_text` writes. Lidraughts may leave out the king's square.
Problem read_king_run(const Variant& variant, std::string_view text, Side side, Position& position) {
    const int steps = text.empty() ? -1 : text.front() - '0';
    const Bits kings = position.kings(side);
    if (steps == 0 || (steps > 0 && steps <= KingRun::longest && (kings == 0 || position.men(side) == 0)))
        return std::nullopt;
    std::optional<Square> king;
    if (text.size() > 1) king = parse_square(variant, text.substr(1));
    if (text.size() == 1 && kings != 0 && !several_bits(kings)) king = lowest_square(kings);
    if (steps < 0 || steps > KingRun::longest || !king) {
        return Error{"king moves: " + quote(text) + " must be a count from 0 to 3, then that king's square"};
    }
    position.king_runs[index(side)] = KingRun::of(*king, steps);
    return std::nullopt;
}

Problem read_king_runs(const Variant& variant, std::string_view field, Position& position) {
    const auto parts = split(field, '+');
    if (parts.size() != 3) return Error{"king moves: " + quote(field) + " must have a part for each side"};
    if (Problem problem = read_king_run(variant, parts[1], opponent(variant.white()), position))
        return problem;
    return read_king_run(variant, parts[2], variant.white(), position);
}

/// As Lidraughts has it: `:+0+246` means that White's king on 46 has moved twice in a row. Black comes first.
std::string king_runs_text(const Variant& variant, const Position& position) {
    if (position.both_king_runs() == 0) return "";
    std::string text = ":";
    for (const Side side : {opponent(variant.white()), variant.white()}) {
        const KingRun run = position.king_runs[index(side)];
        text +=
            '+' + std::to_string(run.steps()) + (run.steps() == 0 ? "" : square_name(variant, run.king()));
    }
    return text;
}

int bytes_per_set(const Grid& grid) {
    return (grid.count + 7) / 8;
}

}  // namespace

Result<Position> read_fen(const Variant& variant, std::string_view text) {
    text = trim(text);
    while (text.ends_with('.') || text.ends_with(';')) text = trim(text.substr(0, text.size() - 1));
    const auto fields = split(text, ':');
    const auto mover = colour_of(fields[0], variant.white());
    if (!mover || trim(fields[0]).size() != 1) {
        return Error{"side to move: a PDN FEN begins with W or B and a colon, not " + quote(fields[0])};
    }
    Position position;
    position.mover = *mover;
    std::array<int, 2> lists{};
    std::string_view king_runs = "+0+0";
    for (std::size_t i = 1; i < fields.size(); ++i) {
        const std::string_view field = trim(fields[i]);
        if (field.starts_with('+')) king_runs = field;
        if (field.empty() || field.starts_with('+')) continue;
        const auto side = colour_of(field, variant.white());
        const Problem problem =
            side ? read_list(variant, field.substr(1), *side, position) : read_counter(field, position);
        if (problem) return *problem;
        if (side) ++lists[index(*side)];
    }
    for (const Side side : both_sides) {
        if (lists[index(side)] == 1) continue;
        return Error{colour_name(variant, side) + "'s pieces: the list is " +
                     (lists[index(side)] == 0 ? "missing" : "given more than once")};
    }
    if (const Problem problem = read_king_runs(variant, king_runs, position)) return *problem;
    return checked(variant, position);
}

std::string write_fen(const Variant& variant, const Position& position) {
    const Grid& grid = variant.grid;
    std::string text = position.mover == variant.white() ? "W" : "B";
    for (const Side side : {variant.white(), opponent(variant.white())}) {
        text += side == variant.white() ? ":W" : ":B";
        std::string_view separator;
        for (int i = 0; i < grid.count; ++i) {
            const Square square = variant.numbered ? numbered_square(variant, i + 1)
                                                   : grid.seen_by(variant.white(), grid.nth(i));
            if ((position.pieces(side) & bit(square)) == 0) continue;
            text.append(separator)
                .append(position.is_king(square) ? "K" : "")
                .append(square_name(variant, square));
            separator = ",";
        }
    }
    return text + king_runs_text(variant, position);
}

Result<Position> read_hub_position(const Variant& variant, std::string_view text) {
    const Grid& grid = variant.grid;
    text = trim(text);
    if (static_cast<int>(text.size()) != grid.count + 1) {
        return Error{"length: a Hub position of this game has " + std::to_string(grid.count + 1) +
                     " letters, not " + std::to_string(text.size())};
    }
    const auto mover = colour_of(text, Side::first);
    if (!mover) return Error{"side to move: expected W or B, not " + quote(text.substr(0, 1))};
    Position position;
    position.mover = *mover;
    for (int number = 1; number <= grid.count; ++number) {
        const std::string_view letter = text.substr(number, 1);
        if (letter == "e") continue;
        const auto side = colour_of(letter, Side::first);
        if (!side) {
            return Error{"square " + std::to_string(number) + ": expected one of wbWBe, not " +
                         quote(letter)};
        }
        put_piece(position, *side, letter == "W" || letter == "B", square_in_reading_order(grid, number));
    }
    return checked(variant, position);
}

std::string write_hub_position(const Variant& variant, const Position& position) {
    std::string text = position.mover == Side::first ? "W" : "B";
    for (int number = 1; number <= variant.grid.count; ++number) {
        const Square square = square_in_reading_order(variant.grid, number);
        text += (position.occupied() & bit(square)) == 0 ? 'e' : piece_letter(position, square, Side::first);
    }
    return text;
}

Result<Position> read_packed(const Variant& variant, ByteSpan bytes) {
    const Grid& grid = variant.grid;
    const std::size_t size = 3 * bytes_per_set(grid) + (variant.king_run_limit == 0 ? 4 : 6);
    if (bytes.size() != size) {
        return Error{"length: a packed position of this game has " + std::to_string(size) + " bytes, not " +
                     std::to_string(bytes.size())};
    }
    ByteReader reader(bytes);
    Position position;
    for (Bits* squares : {&position.sides.front(), &position.sides.back(), &position.all_kings}) {
        Bits ordinals = 0;
        for (int i = 0; i < bytes_per_set(grid); ++i) ordinals |= Bits{reader.get<std::uint8_t>()} << (8 * i);
        for (const int ordinal : EachBit<int>{ordinals}) {
            if (ordinal >= grid.count) return Error{"pieces: one stands off the board"};
            *squares |= bit(grid.nth(ordinal));
        }
    }
    if ((position.sides[0] & position.sides[1]) != 0) return Error{"pieces: two share a square"};
    if ((position.all_kings & ~position.occupied()) != 0)
        return Error{"pieces: a king belongs to neither side"};
    const auto mover = reader.get<std::uint8_t>();
    if (mover > 1) return Error{"side to move: expected 0 or 1, not " + std::to_string(mover)};
    position.mover = static_cast<Side>(mover);
    position.counters = {reader.get<std::uint8_t>(), reader.get<std::uint8_t>(), reader.get<std::uint8_t>()};
    if (variant.king_run_limit != 0) {
        for (KingRun& run : position.king_runs) run.bits = reader.get<std::uint8_t>();
    }
    return checked(variant, position);
}

PackedPosition write_packed(const Variant& variant, const Position& position) {
    PackedPosition bytes;
    for (const Bits squares : {position.sides[0], position.sides[1], position.all_kings}) {
        Bits ordinals = 0;
        for (const Square square : EachSquare{squares}) ordinals |= bit(variant.grid.ordinal(square));
        for (int i = 0; i < bytes_per_set(variant.grid); ++i) {
            bytes.push_back(static_cast<std::uint8_t>(ordinals >> (8 * i)));
        }
    }
    bytes.push_back(static_cast<std::uint8_t>(position.mover));
    bytes.push_back(position.counters.reversible);
    bytes.push_back(position.counters.lone_king);
    bytes.push_back(position.counters.balance);
    if (variant.king_run_limit != 0) {
        for (const KingRun run : position.king_runs) bytes.push_back(run.bits);
    }
    return bytes;
}

Diagram draw_diagram(const Variant& variant, const Position& position) {
    const Grid& grid = variant.grid;
    Diagram diagram{
        .files = grid.files, .ranks = grid.ranks, .chequered = grid.diagonal, .bottom = variant.white()};
    diagram.cells.resize(grid.files * grid.ranks);
    for (const Square square : EachSquare{grid.squares}) {
        Diagram::Cell& cell = diagram.cells[cell_of(variant, square)];
        cell.name = square_name(variant, square);
        if ((position.occupied() & bit(square)) == 0) continue;
        cell.piece = position.is_king(square) ? "king" : "man";
        cell.label = piece_letter(position, square, variant.white());
        cell.side = position.owner(square);
    }
    return diagram;
}

}  // namespace nihilo::draughts
