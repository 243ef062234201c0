#include "games/fairy/packing.h"

#include <algorithm>

#include "games/fairy/position.h"

namespace nihilo::fairy {
namespace {

constexpr int no_castling_file = 15;

/// How a piece came to be what it is.
enum PackedMark : std::uint8_t { plain_piece, former_pawn, turned_piece };

// The mover, counters, checks and castling; two bits a square, and eight more for a piece on it; and a bit
// for each piece in hand, and for each side and kind.
static_assert(1 + 2 * 16 + 2 * 4 * 4 + (2 + 8) * max_squares + (max_pieces - max_squares) + 2 * max_kinds <=
              8 * PackedPosition::capacity);

/// Fields follow each other without gaps, from the lowest bit of each byte.
struct BitWriter {
    PackedPosition bytes;
    int used = 0;

    void put(int value, int width) {
        for (int place = 0; place < width; ++place, ++used) {
            if (used % 8 == 0) bytes.push_back(0);
            bytes.back() |= static_cast<std::uint8_t>((value >> place & 1) << used % 8);
        }
    }
};

/// It reads zeros past the end.
struct BitReader {
    ByteSpan bytes;
    std::size_t used = 0;

    int get(int width) {
        int value = 0;
        for (int place = 0; place < width; ++place, ++used) {
            if (used / 8 < bytes.size()) value |= (bytes[used / 8] >> used % 8 & 1) << place;
        }
        return value;
    }
};

Problem unpack_castling(const Spec& spec, BitReader& in, Side side, Castling& rights) {
    for (Square* square : {&rights.king, &rights.rooks[kingside], &rights.rooks[queenside]}) {
        const int file = in.get(4);
        if (file == no_castling_file) continue;
        if (file >= spec.files || spec.of(side).castling_king == no_kind)
            return Error{"castling: this game has no such right"};
        *square = spec.square_at(file, spec.relative_rank(side, spec.castling_rank));
    }
    return std::nullopt;
}

Problem unpack_piece(const Spec& spec, BitReader& in, Piece& piece) {
    const auto kind = static_cast<Kind>(in.get(5));
    const int mark = in.get(2);
    piece = {kind, both_sides[in.get(1)], mark != plain_piece};
    if (mark == turned_piece && kind < spec.kinds()) {
        piece.origin = kind;
        piece.kind = spec.pieces[kind].promoted;
    }
    if (piece.kind >= spec.kinds() || mark > turned_piece)
        return Error{"pieces: this game has no such piece"};
    return std::nullopt;
}

}  // namespace

PackedPosition pack(const Spec& spec, const Setup& setup) {
    BitWriter out;
    out.put(setup.halfmove_clock, 16);
    out.put(setup.fullmove_number, 16);
    for (const Side side : both_sides) {
        const Castling& rights = setup.castling[index(side)];
        out.put(setup.checks_to_win[index(side)], 4);
        for (const Square square : {rights.king, rights.rooks[kingside], rights.rooks[queenside]})
            out.put(square == no_square ? no_castling_file : spec.file_of(square), 4);
    }
    out.put(index(setup.mover), 1);
    for (int square = 0; square < spec.squares(); ++square) {
        const Piece& piece = setup.board[square];
        out.put(has(setup.en_passant, square) ? 1 : 0, 1);
        out.put(piece.kind != no_kind ? 1 : 0, 1);
        if (piece.kind == no_kind) continue;
        const bool has_turned = piece.origin != no_kind;
        out.put(has_turned ? piece.origin : piece.kind, 5);
        out.put(has_turned ? turned_piece : piece.promoted ? former_pawn : plain_piece, 2);
        out.put(index(piece.side), 1);
    }
    for (const auto& hand : setup.hands) {
        for (int kind = 0; kind < spec.kinds(); ++kind) {
            for (int held = 0; held < hand[kind]; ++held) out.put(1, 1);
            out.put(0, 1);
        }
    }
    return out.bytes;
}

Result<Setup> unpack(const Spec& spec, ByteSpan bytes) {
    BitReader in{bytes};
    Setup setup;
    setup.halfmove_clock = in.get(16);
    setup.fullmove_number = std::max(in.get(16), 1);
    for (const Side side : both_sides) {
        setup.checks_to_win[index(side)] = in.get(4);
        if (Problem problem = unpack_castling(spec, in, side, setup.castling[index(side)])) return *problem;
    }
    setup.mover = both_sides[in.get(1)];
    for (int square = 0; square < spec.squares(); ++square) {
        if (in.get(1) != 0) setup.en_passant |= only(square);
        if (in.get(1) == 0) continue;
        if (Problem problem = unpack_piece(spec, in, setup.board[square])) return *problem;
    }
    for (auto& hand : setup.hands) {
        for (int kind = 0; kind < spec.kinds(); ++kind) {
            while (in.get(1) != 0) ++hand[kind];
        }
    }
    if ((in.used + 7) / 8 != bytes.size()) return Error{"pieces: the packed position has the wrong length"};
    return setup;
}

}  // namespace nihilo::fairy
