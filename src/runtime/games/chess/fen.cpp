#include "games/chess/fen.h"

#include <algorithm>

#include "core/text.h"
#include "games/chess/castling_rights.h"

namespace nihilo::chess {
namespace {

constexpr int packed_bytes = 28;
constexpr int castling_rook_code = 6;

/// Takes the next word off the text. It is empty at the end.
std::string_view take_fen_word(std::string_view& text) {
    const auto is_space = [](char letter) { return letter > 0 && letter <= ' '; };
    const auto* begin = std::find_if_not(text.data(), text.data() + text.size(), is_space);
    const auto* end = std::find_if(begin, text.data() + text.size(), is_space);
    const std::string_view word(begin, end - begin);
    text.remove_prefix(end - text.data());
    return word;
}

/// By character: its place in `piece_letters`, or -1. Books have millions of lines, so this is not a search.
constexpr auto piece_of_letter = [] {
    std::array<std::int16_t, 256> pieces{};
    pieces.fill(-1);
    for (std::size_t piece = 0; piece < piece_letters.size(); ++piece)
        pieces[piece_letters[piece]] = static_cast<std::int16_t>(piece);
    return pieces;
}();

Problem parse_rank(std::string_view text, int rank, Position& position) {
    int file = 0;
    for (const char letter : text) {
        if (letter >= '1' && letter <= '8') {
            file += letter - '0';
        } else if (const int piece = piece_of_letter[static_cast<unsigned char>(letter)]; piece < 0) {
            return Error{"pieces: " + quote({&letter, 1}) + " is not a piece"};
        } else if (file++ < 8) {
            position.put(both_sides[piece / kind_count], static_cast<Kind>(piece % kind_count),
                         square_at(file - 1, rank));
        }
        if (file > 8) break;
    }
    if (file != 8) return Error{"pieces: rank " + std::to_string(rank + 1) + " does not have 8 squares"};
    return std::nullopt;
}

Problem parse_pieces(std::string_view text, Position& position) {
    const auto ranks = std::count(text.begin(), text.end(), '/') + 1;
    if (ranks != 8) return Error{"pieces: expected 8 ranks, and found " + std::to_string(ranks)};
    for (int rank = 7; rank >= 0; --rank) {
        const std::size_t end = text.find('/');
        if (Problem problem = parse_rank(text.substr(0, end), rank, position)) return problem;
        text.remove_prefix(end + 1);  // The last has no slash, and npos + 1 is 0.
    }
    return std::nullopt;
}

/// The letter on that file in one rank of a FEN, or a digit if the square is empty.
char letter_on_file(std::string_view rank, int file) {
    for (const char letter : rank) {
        file -= letter >= '1' && letter <= '8' ? letter - '0' : 1;
        if (file < 0) return letter;
    }
    return '1';
}

/// A quick test, from the end ranks alone, that a FEN has no right to drop.
bool has_only_usual_rights(std::string_view text) {
    const std::string_view pieces = take_fen_word(text);
    take_fen_word(text);
    const std::string_view rights = take_fen_word(text);
    const std::string_view first_rank = pieces.substr(pieces.rfind('/') + 1);
    return rights == "-" || std::all_of(rights.begin(), rights.end(), [&](char right) {
               const int rook_file = to_lower(right) == 'k' ? 7 : 0;
               if (right == 'K' || right == 'Q')
                   return letter_on_file(first_rank, 4) == 'K' &&
                          letter_on_file(first_rank, rook_file) == 'R';
               return (right == 'k' || right == 'q') && letter_on_file(pieces, 4) == 'k' &&
                      letter_on_file(pieces, rook_file) == 'r';
           });
}

Problem parse_counter(std::string_view name, std::string_view word, std::uint16_t& counter) {
    const auto number = parse_integer(word);
    if (!number || *number < 0 || *number > 65535)
        return Error{std::string(name) + ": " + quote(word) + " is not a number from 0 to 65535"};
    counter = static_cast<std::uint16_t>(*number);
    return std::nullopt;
}

/// EPD's operations each end with a semicolon, which a quoted operand may also hold. Two give the counters.
Problem parse_operations(std::string_view text, Position& position) {
    while (!text.empty()) {
        std::size_t end = 0;
        for (bool quoted = false; end < text.size() && (quoted || text[end] != ';'); ++end)
            quoted = quoted != (text[end] == '"');
        std::string_view operation = text.substr(0, end);
        text.remove_prefix(std::min(end + 1, text.size()));
        const std::string_view opcode = take_fen_word(operation);
        Problem problem;
        if (opcode == "hmvc") problem = parse_counter(opcode, trim(operation), position.halfmove_clock);
        if (opcode == "fmvn") problem = parse_counter(opcode, trim(operation), position.fullmove_number);
        if (problem) return problem;
    }
    return std::nullopt;
}

/// Reads the counters if they are there. What follows them, or stands in their place, is EPD operations.
Problem parse_counters(std::string_view text, Position& position) {
    const std::array<std::uint16_t*, 2> counters{&position.halfmove_clock, &position.fullmove_number};
    constexpr std::array<std::string_view, 2> names{"halfmove clock", "move number"};
    const std::size_t semicolon = text.find(';');
    std::string_view rest = text.substr(0, semicolon);
    for (std::size_t i = 0;; ++i) {
        const std::string_view word = take_fen_word(rest);
        const bool opcode = !word.empty() && word.front() >= 'a' && word.front() <= 'z' && word != "moves" &&
                            (semicolon != std::string_view::npos || !trim(rest).empty());
        if (word.empty() || opcode) return parse_operations(text.substr(word.data() - text.data()), position);
        if (i == counters.size() || word == "moves")
            return Error{"unexpected " + quote(word) + " after the position"};
        if (Problem problem = parse_counter(names[i], word, *counters[i])) return problem;
    }
}

Result<Position> complete_for(Variant variant, const Position& position) {
    Result<Position> result = complete(position);
    if (!result || variant == Variant::chess960) return result;
    for (const Square square : Squares{position.castling_rooks}) {
        if (!castles_as_usual(position, square)) {
            return Error{"castling: the king or the rook on " + square_name(square) +
                         " is not on its usual square; is this Chess960?"};
        }
    }
    return result;
}

Result<Position> read_fen_fields(std::string_view text, Variant variant, std::string& dropped_rights) {
    text = trim(text);
    std::string_view rest = text.substr(0, text.find(';'));
    std::array<std::string_view, 4> fields;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        fields[i] = take_fen_word(rest);
        if (!fields[i].empty()) continue;
        return Error{"a FEN needs pieces, side to move, castling and en passant, and " + quote(text) +
                     " has " + std::to_string(i) + " of these 4 fields"};
    }
    const auto [pieces, mover, castling, en_passant] = fields;
    Position position;
    if (Problem problem = parse_pieces(pieces, position)) return *problem;
    for (const Side side : both_sides) {  // Castling rights are read relative to the king.
        if (count_bits(position.pieces(side, king)) != 1) return complete(position);
    }
    if (mover != "w" && mover != "b") return Error{"side to move: " + quote(mover) + " is not w or b"};
    position.mover = mover == "w" ? white : black;
    if (Problem problem = parse_castling(castling, variant, position, dropped_rights)) return *problem;
    position.en_passant = parse_square(en_passant);
    if (position.en_passant == Square::none && en_passant != "-")
        return Error{"en passant: " + quote(en_passant) + " is not a square"};
    if (Problem problem = parse_counters(text.substr(rest.data() - text.data()), position)) return *problem;
    position.fullmove_number = std::max<std::uint16_t>(position.fullmove_number, 1);
    return complete_for(variant, position);
}

std::array<Kind, 8> back_rank(int number) {
    std::array<Kind, 8> row{};
    row.fill(no_kind);
    const auto place = [&row](Kind kind, int skipped) {
        for (Kind& cell : row) {
            if (cell == no_kind && skipped-- == 0) cell = kind;
        }
    };
    row[number % 4 * 2 + 1] = bishop;
    row[number / 4 % 4 * 2] = bishop;
    place(queen, number / 16 % 6);
    int first_knight = 0;
    int second_knight = number / 96;  // Counts the ten pairs among five squares.
    for (; first_knight + second_knight >= 4; ++first_knight) second_knight -= 4 - first_knight;
    place(knight, first_knight);
    place(knight, first_knight + second_knight);
    for (const Kind kind : {rook, king, rook}) place(kind, 0);
    return row;
}

}  // namespace

std::string square_name(Square square) {
    return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

Square parse_square(std::string_view name) {
    if (name.size() != 2 || name[0] < 'a' || name[0] > 'h' || name[1] < '1' || name[1] > '8')
        return Square::none;
    return square_at(name[0] - 'a', name[1] - '1');
}

Result<Position> parse_fen(std::string_view text, Variant variant) {
    std::string dropped;
    return read_fen_fields(text, variant, dropped);
}

std::string fen_note(std::string_view text, Variant variant) {
    std::string dropped;
    if (has_only_usual_rights(text) || !read_fen_fields(text, variant, dropped) || dropped.empty()) return "";
    return "castling: " + quote(dropped) + " is dropped, since the king or the rook is not on its square";
}

std::string to_fen(const Position& position, Variant variant) {
    std::string text;
    for (int rank = 7; rank >= 0; --rank) {
        for (int file = 0; file < 8; ++file) {
            const Square square = square_at(file, rank);
            if (position.kind_on(square) != no_kind) {
                text += piece_letter(position.side_on(square), position.kind_on(square));
            } else if (file > 0 && text.back() <= '8') {
                ++text.back();
            } else {
                text += '1';
            }
        }
        text += rank > 0 ? '/' : ' ';
    }
    return text + (position.mover == white ? "w " : "b ") + castling_text(position, variant) + ' ' +
           (position.en_passant == Square::none ? "-" : square_name(position.en_passant)) + ' ' +
           std::to_string(position.halfmove_clock) + ' ' + std::to_string(position.fullmove_number);
}

PackedPosition pack(const Position& position) {
    PackedPosition bytes;
    bytes.resize(packed_bytes);
    std::fill(bytes.begin(), bytes.end(), 0);
    const Bits occupied = position.occupied();
    std::memcpy(bytes.begin(), &occupied, sizeof occupied);
    int nibble = 16;
    for (const Square square : Squares{occupied}) {
        const int kind = has(position.castling_rooks, square) ? castling_rook_code : position.kind_on(square);
        const int code = kind | index(position.side_on(square)) << 3;
        bytes[nibble / 2] |= static_cast<std::uint8_t>(code << (nibble % 2 * 4));
        ++nibble;
    }
    bytes[24] = static_cast<std::uint8_t>(index(position.mover) << 7 | index(position.en_passant));
    bytes[25] = static_cast<std::uint8_t>(std::min<int>(position.halfmove_clock, 255));
    std::memcpy(&bytes[26], &position.fullmove_number, sizeof position.fullmove_number);
    return bytes;
}

Result<Position> unpack(ByteSpan bytes, Variant variant) {
    if (bytes.size() != packed_bytes) return Error{"a packed chess position has 28 bytes"};
    const auto occupied = ByteReader(bytes).get<Bits>();
    if (count_bits(occupied) > 32) return Error{"pieces: there are more than 32"};
    Position position;
    int nibble = 16;
    for (const Square square : Squares{occupied}) {
        const int code = (bytes[nibble / 2] >> (nibble % 2 * 4)) & 15;
        const int kind = code & 7;
        ++nibble;
        if (kind > castling_rook_code)
            return Error{"pieces: the code on " + square_name(square) + " is unknown"};
        if (kind == castling_rook_code) position.castling_rooks |= bit(square);
        position.put(both_sides[code >> 3], kind == castling_rook_code ? rook : static_cast<Kind>(kind),
                     square);
    }
    position.mover = both_sides[bytes[24] >> 7];
    position.en_passant = static_cast<Square>(bytes[24] & 127);
    position.halfmove_clock = bytes[25];
    position.fullmove_number = std::max<std::uint16_t>(ByteReader(bytes.last(2)).get<std::uint16_t>(), 1);
    return complete_for(variant, position);
}

Position start_position(int number) {
    return start_position({number, number}, Variant::chess960);
}

Position start_position(std::array<int, 2> numbers, Variant variant) {
    Position position;
    for (const Side side : both_sides) {
        const std::array<Kind, 8> row = back_rank(numbers[index(side)]);
        for (int file = 0; file < 8; ++file) {
            position.put(side, row[file], relative(side, square_at(file, 0)));
            position.put(side, pawn, relative(side, square_at(file, 1)));
        }
    }
    for (const Square square : Squares{position.by_kind[rook]}) {
        if (variant == Variant::chess960 || castles_as_usual(position, square))
            position.castling_rooks |= bit(square);
    }
    return *complete(position);
}

}  // namespace nihilo::chess
