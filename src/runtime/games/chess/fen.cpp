#include "games/chess/fen.h"

#include <algorithm>

#include "core/text.h"

namespace nihilo::chess {
namespace {

constexpr int packed_bytes = 28;
constexpr int castling_rook_code = 6;

Problem parse_rank(std::string_view text, int rank, Position& position) {
    int file = 0;
    for (const char letter : text) {
        const std::size_t piece = piece_letters.find(letter);
        if (letter >= '1' && letter <= '8') {
            file += letter - '0';
        } else if (piece == std::string_view::npos) {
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
    const auto ranks = split(text, '/');
    if (ranks.size() != 8)
        return Error{"pieces: expected 8 ranks, and found " + std::to_string(ranks.size())};
    for (int rank = 0; rank < 8; ++rank) {
        if (Problem problem = parse_rank(ranks[7 - rank], rank, position)) return problem;
    }
    return std::nullopt;
}

Problem parse_castling(std::string_view text, Position& position) {
    if (text == "-") return std::nullopt;
    for (const char letter : text) {
        const Side side = letter >= 'a' ? black : white;
        const char lower = to_lower(letter);
        const Bits home = position.pieces(side, king) & rank_bits(side, 0);
        Bits rooks = position.pieces(side, rook) & rank_bits(side, 0);
        if (lower == 'k' || lower == 'q') {
            rooks &= lower == 'q' ? home - 1 : ~(home - 1);
        } else if (lower >= 'a' && lower <= 'h') {
            rooks &= file_bits(lower - 'a');
        } else {
            return Error{"castling: " + quote({&letter, 1}) + " is not a castling right"};
        }
        if (home == 0)
            return Error{"castling: the king of " + quote({&letter, 1}) + " is not on its first rank"};
        if (rooks == 0) return Error{"castling: the right " + quote({&letter, 1}) + " has no rook"};
        position.castling_rooks |= bit(lower == 'k' ? highest_bit(rooks) : lowest_bit(rooks));
    }
    return std::nullopt;
}

/// Reads the counters if they are there. What follows them, or stands in their place, is EPD operations.
Problem parse_counters(std::span<const std::string_view> words, bool has_semicolon, Position& position) {
    const std::array<std::uint16_t*, 2> counters{&position.halfmove_clock, &position.fullmove_number};
    const std::array<std::string, 2> names{"halfmove clock", "move number"};
    for (std::size_t i = 0; i < words.size(); ++i) {
        const char first = words[i].front();
        const bool opcode = first >= 'a' && first <= 'z' && (has_semicolon || i + 1 < words.size());
        if (opcode && words[i] != "moves") break;
        if (i == counters.size() || words[i] == "moves") {
            return Error{"unexpected " + quote(words[i]) + " after the position"};
        }
        const auto number = parse_integer(words[i]);
        if (!number || *number < 0 || *number > 65535) {
            return Error{names[i] + ": " + quote(words[i]) + " is not a number from 0 to 65535"};
        }
        *counters[i] = static_cast<std::uint16_t>(*number);
    }
    position.fullmove_number = std::max<std::uint16_t>(position.fullmove_number, 1);
    return std::nullopt;
}

Result<Position> complete_for(Variant variant, const Position& position) {
    Result<Position> result = complete(position);
    if (!result || variant == Variant::chess960) return result;
    for (const Square square : Squares{position.castling_rooks}) {
        if (file_of(square) % 7 != 0 || file_of(position.king_square(position.side_on(square))) != 4) {
            return Error{"castling: the king or the rook on " + square_name(square) +
                         " is not on its usual square; is this Chess960?"};
        }
    }
    return result;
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
    const std::size_t semicolon = text.find(';');
    const std::vector<std::string_view> words = split_words(text.substr(0, semicolon));
    if (words.size() < 4) {
        return Error{"a FEN needs pieces, side to move, castling and en passant, and " + quote(trim(text)) +
                     " has " + std::to_string(words.size()) + " of these 4 fields"};
    }
    Position position;
    if (Problem problem = parse_pieces(words[0], position)) return *problem;
    for (const Side side : both_sides) {  // Castling rights are read relative to the king.
        if (count_bits(position.pieces(side, king)) != 1) return complete(position);
    }
    if (words[1] != "w" && words[1] != "b")
        return Error{"side to move: " + quote(words[1]) + " is not w or b"};
    position.mover = words[1] == "w" ? white : black;
    if (Problem problem = parse_castling(words[2], position)) return *problem;
    position.en_passant = parse_square(words[3]);
    if (position.en_passant == Square::none && words[3] != "-") {
        return Error{"en passant: " + quote(words[3]) + " is not a square"};
    }
    if (Problem problem = parse_counters(std::span(words).subspan(4), semicolon != text.npos, position)) {
        return *problem;
    }
    return complete_for(variant, position);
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

    Position position;
    for (const Side side : both_sides) {
        for (int file = 0; file < 8; ++file) {
            position.put(side, row[file], relative(side, square_at(file, 0)));
            position.put(side, pawn, relative(side, square_at(file, 1)));
        }
    }
    position.castling_rooks = position.by_kind[rook];
    return *complete(position);
}

}  // namespace nihilo::chess
