#include "games/shogi/packing.h"

#include <algorithm>
#include <string>

#include "games/shogi/names.h"
#include "games/shogi/setup.h"

namespace nihilo::shogi {
namespace {

constexpr int code_bytes = 32;
constexpr int code_bits = 8 * code_bytes;
constexpr int square_bits = 7;

/// Bits fill each byte from its lowest, and numbers go lowest bit first.
struct BitStream {
    /// The spare bytes hold the 257th bit, and let a reader overrun by one piece before it notices.
    std::array<std::uint8_t, code_bytes + 4> bytes{};
    int cursor = 0;

    void put(int value, int width) {
        value <<= cursor % 8;
        bytes[cursor / 8] |= static_cast<std::uint8_t>(value);
        bytes[cursor / 8 + 1] |= static_cast<std::uint8_t>(value >> 8);
        cursor += width;
    }
    int peek(int width) const {
        return (bytes[cursor / 8] | bytes[cursor / 8 + 1] << 8) >> cursor % 8 & ((1 << width) - 1);
    }
    int take(int width) {
        const int value = peek(width);
        cursor += width;
        return value;
    }
};

struct KindCode {
    int value;
    int width;
};

/// A complete prefix code, by unpromoted kind.
constexpr ByKind<KindCode> kind_codes{
    {{}, {0b0, 1}, {0b001, 3}, {0b101, 3}, {0b011, 3}, {0b01111, 5}, {0b11111, 5}, {0b0111, 4}}};

/// The kind's code, then whether it is promoted (except for a gold), then its side.
void put_piece(BitStream& stream, Side side, Kind kind) {
    const KindCode code = kind_codes[index(unpromoted(kind))];
    stream.put(code.value, code.width);
    if (kind != Kind::gold) stream.put(is_promoted(kind) ? 1 : 0, 1);
    stream.put(index(side), 1);
}

Piece take_piece(BitStream& stream) {
    Kind kind = *std::find_if(hand_kinds.begin(), hand_kinds.end(), [&](Kind candidate) {
        return stream.peek(kind_codes[index(candidate)].width) == kind_codes[index(candidate)].value;
    });
    stream.cursor += kind_codes[index(kind)].width;
    if (kind != Kind::gold && stream.take(1) != 0) kind = promoted(kind);
    return make_piece(static_cast<Side>(stream.take(1)), kind);
}

/// A piece missing from the set is written as Black's promoted piece in hand. A gold has no such form, so
/// it borrows White's promoted silver.
void put_missing_piece(BitStream& stream, Kind kind) {
    if (kind == Kind::gold) {
        put_piece(stream, Side::second, Kind::promoted_silver);
    } else {
        put_piece(stream, Side::first, promoted(kind));
    }
}

/// Returns the number of kings.
Result<int> take_kings(BitStream& stream, Setup& setup) {
    int kings = 0;
    for (const Side side : both_sides) {
        const int square = stream.take(square_bits);
        if (square == index(Square::none)) continue;
        if (square > square_count || setup.board[square] != Piece::none) {
            return Error{"kings: " + side_name(side) + "'s cannot be on square " + std::to_string(square)};
        }
        setup.board[square] = make_piece(side, Kind::king);
        ++kings;
    }
    return kings;
}

/// The board's other pieces and the hands, which must end exactly at bit `end`.
Problem take_pieces(BitStream& stream, int end, Setup& setup) {
    for (Piece& piece : setup.board) {
        if (piece != Piece::none) continue;
        if (stream.take(1) != 0) piece = take_piece(stream);
        if (stream.cursor > end) return Error{"board: its pieces overrun the packed position"};
    }
    while (stream.cursor < end) {
        const Piece piece = take_piece(stream);
        if (!is_promoted(kind_of(piece))) ++setup.hands[index(side_of(piece))][index(kind_of(piece))];
    }
    if (stream.cursor > end) return Error{"hands: their pieces overrun the packed position"};
    return std::nullopt;
}

}  // namespace

PackedPosition pack(const Position& position) {
    const Setup setup = setup_of(position);
    BitStream stream;
    stream.put(index(setup.mover), 1);
    for (const Side side : both_sides) stream.put(index(position.king(side)), square_bits);
    for (const Piece piece : setup.board) {
        if (kind_of(piece) == Kind::king) continue;
        stream.put(piece == Piece::none ? 0 : 1, 1);
        if (piece != Piece::none) put_piece(stream, side_of(piece), kind_of(piece));
    }
    for (const Side side : both_sides) {
        for (const Kind kind : hand_kinds) {
            for (int i = 0; i < position.hand(side).count(kind); ++i) put_piece(stream, side, kind);
        }
    }
    const ByKind<int> missing = missing_pieces(setup);
    for (const Kind kind : hand_kinds) {
        for (int i = 0; i < missing[index(kind)]; ++i) put_missing_piece(stream, kind);
    }

    PackedPosition packed;
    for (int i = 0; i < code_bytes; ++i) packed.push_back(stream.bytes[i]);
    packed.push_back(static_cast<std::uint8_t>(setup.ply_number));
    packed.push_back(static_cast<std::uint8_t>(setup.ply_number >> 8 | stream.bytes[code_bytes] << 7));
    return packed;
}

Result<Position> unpack(ByteSpan bytes) {
    const bool has_ply = bytes.size() == code_bytes + 2;
    if (!has_ply && bytes.size() != code_bytes) {
        return Error{"a packed shogi position has 32 or 34 bytes, not " + std::to_string(bytes.size())};
    }
    BitStream stream;
    std::copy_n(bytes.begin(), code_bytes, stream.bytes.begin());
    Setup setup;
    setup.mover = static_cast<Side>(stream.take(1));
    const Result<int> kings = take_kings(stream, setup);
    if (!kings) return kings.error();
    const bool extra_bit = *kings < 2;
    if (extra_bit && !has_ply) return Error{"kings: 32 bytes cannot hold a position without both"};

    if (has_ply) setup.ply_number = bytes[code_bytes] | bytes[code_bytes + 1] << 8;
    if (extra_bit) {
        stream.bytes[code_bytes] = bytes.back() >> 7;
        setup.ply_number &= max_ply_number;
    }
    if (setup.ply_number > max_ply_number) {
        return Error{"ply number: " + std::to_string(setup.ply_number) + " is above " +
                     std::to_string(max_ply_number)};
    }
    if (const Problem problem = take_pieces(stream, code_bits + (extra_bit ? 1 : 0), setup)) return *problem;
    return checked_position(setup);
}

}  // namespace nihilo::shogi
