#include "data/binpack_chain.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "data/foreign_file.h"
#include "games/chess/fen.h"
#include "games/chess/moves.h"

namespace nihilo {
namespace binpack {
namespace {

using namespace chess;

constexpr std::size_t stem_bytes = 34;  ///< With the number of plies that follow.
constexpr int most_plies_before = (1 << 14) - 1;

/// Reads numbers from their highest bit down. Past the end it reads zeros.
class BitReader {
public:
    explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

    /// At most 16 bits.
    unsigned take(int count) {
        for (; held_ < count; held_ += 8, ++used_)
            window_ = window_ << 8 | (used_ < bytes_.size() ? bytes_[used_] : 0);
        held_ -= count;
        return window_ >> held_ & ((1U << count) - 1);
    }
    std::size_t bytes_used() const { return used_; }
    bool overran() const { return used_ > bytes_.size(); }

private:
    ByteSpan bytes_;
    std::size_t used_ = 0;
    unsigned window_ = 0;
    int held_ = 0;  ///< The low bits of the window that are still to be taken.
};

class BitWriter {
public:
    explicit BitWriter(Bytes& out) : out_(out) {}

    void put(std::uint64_t value, int count) {
        while (count-- > 0) {
            if (free_ == 0) out_.push_back(0);
            free_ = (free_ + 7) % 8;
            out_.back() |= static_cast<std::uint8_t>((value >> count & 1) << free_);
        }
    }

private:
    Bytes& out_;
    int free_ = 0;  ///< Bits of the last byte.
};

/// Zigzag coding numbers 0, -1, 1, -2, 2 ... in turn, so that small values of either sign take few bits.
constexpr unsigned zigzag(std::int16_t value) {
    return value < 0 ? -2 * value - 1 : 2 * value;
}
constexpr std::int16_t from_zigzag(unsigned number) {
    return static_cast<std::int16_t>(number % 2 == 0 ? number / 2 : ~(number / 2));
}

constexpr int bits_to_choose_among(int count) {
    return count == 0 ? 0 : static_cast<int>(std::bit_width(static_cast<unsigned>(count - 1)));
}
constexpr int place_among(Bits squares, Square square) {
    return count_bits(squares & (bit(square) - 1));
}
constexpr Square square_at_place(Bits squares, int place) {
    for (; place > 0; --place) squares &= squares - 1;
    return first_square(squares);
}

// A move in the chain is two numbers: which of the mover's pieces, and which of that piece's moves.

/// One piece's moves, whether or not they leave the king in check. They are numbered by their target squares.
/// A promotion takes four numbers, from knight to queen. Castling comes last, the long one first.
class PieceMoves {
public:
    PieceMoves(const Position& position, Square from) : from_(from) {
        const Side us = position.mover;
        const Kind kind = position.kind_on(from);
        if (kind != pawn) {
            targets_ = piece_attacks(kind, from, position.occupied()) & ~position.pieces(us);
            if (kind == king) castling_rooks_ = position.castling_rooks & position.pieces(us);
            return;
        }
        en_passant_ = position.en_passant == Square::none ? 0 : bit(position.en_passant);
        const Bits step = advance(us, bit(from)) & ~position.occupied();
        const Bits leap = advance(us, step & rank_bits(us, 2)) & ~position.occupied();
        targets_ = step | leap | (pawn_attacks(us, from) & (position.pieces(opponent(us)) | en_passant_));
        promotes_ = has(rank_bits(us, 6), from);
    }

    int size() const { return count_bits(targets_) * (promotes_ ? 4 : 1) + count_bits(castling_rooks_); }

    Move operator[](int number) const {
        if (promotes_) {
            return {from_, square_at_place(targets_, number / 4), Move::promotion,
                    static_cast<Kind>(knight + number % 4)};
        }
        if (const int past = number - count_bits(targets_); past >= 0)
            return {from_, square_at_place(castling_rooks_, past), Move::castling};
        const Square to = square_at_place(targets_, number);
        return {from_, to, has(en_passant_, to) ? Move::en_passant : Move::ordinary};
    }

    int number_of(Move move) const {
        if (promotes_) return 4 * place_among(targets_, move.to()) + (move.promoted() - knight);
        if (move.type() == Move::castling)
            return count_bits(targets_) + place_among(castling_rooks_, move.to());
        return place_among(targets_, move.to());
    }

private:
    Square from_;
    Bits targets_ = 0;
    Bits castling_rooks_ = 0;
    Bits en_passant_ = 0;
    bool promotes_ = false;
};

std::optional<Move> take_move(BitReader& bits, const Position& position) {
    const Bits pieces = position.pieces(position.mover);
    const auto piece = static_cast<int>(bits.take(bits_to_choose_among(count_bits(pieces))));
    if (piece >= count_bits(pieces)) return std::nullopt;
    const PieceMoves moves(position, square_at_place(pieces, piece));
    const auto number = static_cast<int>(bits.take(bits_to_choose_among(moves.size())));
    return number < moves.size() ? std::optional(moves[number]) : std::nullopt;
}

void put_move(BitWriter& bits, const Position& position, Move move) {
    const Bits pieces = position.pieces(position.mover);
    const PieceMoves moves(position, move.from());
    bits.put(place_among(pieces, move.from()), bits_to_choose_among(count_bits(pieces)));
    bits.put(moves.number_of(move), bits_to_choose_among(moves.size()));
}

// A score is its change since the ply before, whose score is turned to this mover's view. The change is
// written four bits at a time, the lowest first, each behind a bit that says whether more follow.

constexpr unsigned more_follows = 16;

std::int16_t take_score(BitReader& bits, std::int16_t previous) {
    unsigned change = 0;
    for (int shift = 0; shift < 16; shift += 4) {
        const unsigned group = bits.take(5);
        change |= group % more_follows << shift;
        if (group < more_follows) break;
    }
    return static_cast<std::int16_t>(from_zigzag(change) - previous);
}

void put_score(BitWriter& bits, std::int16_t score, std::int16_t previous) {
    unsigned change = zigzag(static_cast<std::int16_t>(score + previous));
    for (; change >= more_follows; change /= more_follows) bits.put(more_follows + change % more_follows, 5);
    bits.put(change, 5);
}

// The stem has the occupied squares, and a nibble for each. Up to 11, a nibble is twice the kind, plus 1 for
// Black. These four also hold the rest of the position.
enum Nibble : std::uint8_t { passed_pawn = 12, white_castling_rook, black_castling_rook, black_king_to_move };

/// By the number that the stem gives them.
constexpr std::array move_types{Move::ordinary, Move::promotion, Move::castling, Move::en_passant};

struct Stem {
    Bits occupied = 0;
    std::array<std::uint8_t, 16> nibbles{};
    Move move{0};
    std::int16_t score = 0;
    int result = 0;  ///< For the mover: -1, 0 or 1.
    int plies_before = 0;
    int halfmove_clock = 0;
    int plies_after = 0;
};

Stem take_stem(BitReader& bits) {
    Stem stem;
    for (int quarter = 0; quarter < 4; ++quarter) stem.occupied = stem.occupied << 16 | bits.take(16);
    for (std::uint8_t& pair : stem.nibbles) pair = static_cast<std::uint8_t>(bits.take(8));
    const Move::Type type = move_types[bits.take(2)];
    const auto from = static_cast<Square>(bits.take(6));
    const auto to = static_cast<Square>(bits.take(6));
    const auto promoted = static_cast<Kind>(knight + bits.take(2));
    stem.move = Move(from, to, type, type == Move::promotion ? promoted : knight);
    stem.score = from_zigzag(bits.take(16));
    stem.result = from_zigzag(bits.take(2));
    stem.plies_before = static_cast<int>(bits.take(14));
    stem.halfmove_clock = static_cast<int>(bits.take(16));
    stem.plies_after = static_cast<int>(bits.take(16));
    return stem;
}

void put_stem(BitWriter& bits, const Stem& stem) {
    bits.put(stem.occupied, 64);
    for (const std::uint8_t pair : stem.nibbles) bits.put(pair, 8);
    bits.put(std::ranges::find(move_types, stem.move.type()) - move_types.begin(), 2);
    bits.put(index(stem.move.from()), 6);
    bits.put(index(stem.move.to()), 6);
    bits.put(stem.move.promoted() - knight, 2);
    bits.put(zigzag(stem.score), 16);
    bits.put(zigzag(static_cast<std::int16_t>(stem.result)), 2);
    bits.put(std::min(stem.plies_before, most_plies_before), 14);
    bits.put(stem.halfmove_clock, 16);
    bits.put(stem.plies_after, 16);
}

Result<Position> position_of(const Stem& stem) {
    if (count_bits(stem.occupied) > 32) return Error{"pieces: there are more than 32"};
    Position position;
    int place = 0;
    for (const Square square : Squares{stem.occupied}) {
        const int nibble = stem.nibbles[place / 2] >> (place % 2 * 4) & 15;
        ++place;
        if (nibble < passed_pawn) {
            position.put(both_sides[nibble % 2], static_cast<Kind>(nibble / 2), square);
        } else if (nibble == passed_pawn) {
            const Side side = rank_of(square) < 4 ? white : black;
            position.put(side, pawn, square);
            position.en_passant = square - forward(side);
        } else if (nibble == black_king_to_move) {
            position.put(black, king, square);
            position.mover = black;
        } else {
            position.put(nibble == white_castling_rook ? white : black, rook, square);
            position.castling_rooks |= bit(square);
        }
    }
    position.halfmove_clock = static_cast<std::uint16_t>(stem.halfmove_clock);
    // Stockfish counts plies from 0 and its converter from 1. This gives the right move number for both.
    const int earlier_moves = (stem.plies_before - index(position.mover)) / 2;
    position.fullmove_number = static_cast<std::uint16_t>(earlier_moves + 1);
    return complete(position);
}

int nibble_for(const Position& position, Square square) {
    const Side side = position.side_on(square);
    const Kind kind = position.kind_on(square);
    if (has(position.castling_rooks, square)) return white_castling_rook + index(side);
    if (kind == king && side == black && position.mover == black) return black_king_to_move;
    if (position.en_passant != Square::none && square == position.en_passant - forward(position.mover))
        return passed_pawn;
    return 2 * kind + index(side);
}

Stem stem_for(const Position& position) {
    Stem stem{.occupied = position.occupied(),
              .plies_before = plies_before(pack(position)),
              .halfmove_clock = position.halfmove_clock};
    for (const Square square : Squares{stem.occupied}) {
        const int place = place_among(stem.occupied, square);
        stem.nibbles[place / 2] |= static_cast<std::uint8_t>(nibble_for(position, square) << (place % 2 * 4));
    }
    return stem;
}

DecodedChain decode(ByteSpan bytes, GameRecord& record) {
    BitReader bits(bytes);
    const Stem stem = take_stem(bits);
    const auto fail = [&](Skip cause, std::string detail) -> DecodedChain {
        if (bits.overran()) return {.fault = Skip::cut_short};
        return {stem.plies_after == 0 ? std::optional(stem_bytes) : std::nullopt, cause, std::move(detail)};
    };
    if (bits.overran()) return fail(Skip::cut_short, "");
    Result<Position> position = position_of(stem);
    if (!position) return fail(Skip::bad_position, position.error().message);
    if (stem.result < -1) return fail(Skip::malformed, "result: it is not a win, a draw or a loss");

    record.start = pack(*position);
    record.outcome = outcome_of(stem.result + 1, position->mover);
    record.moves.clear();
    record.scores.clear();
    std::optional<Move> move = stem.move;
    std::int16_t score = stem.score;
    const bool has_no_move = stem.plies_after == 0 && stem.move.bits() == 0;
    for (int ply = 0;; ++ply) {
        if (!has_no_move && !(move && is_legal(*position, *move))) {
            return fail(Skip::illegal_move, fmt::format("the move at ply {} is not legal in {}", ply + 1,
                                                        to_fen(*position, Variant::standard)));
        }
        record.moves.push_back(MoveCode{move->bits()});
        record.scores.push_back(from_stockfish_score(score));
        if (ply == stem.plies_after) break;
        *position = after(*position, *move);
        move = take_move(bits, *position);
        score = take_score(bits, score);
        if (bits.overran()) return fail(Skip::cut_short, "");
    }
    if (record.moves.size() <= max_game_plies) return {bits.bytes_used()};
    return {bits.bytes_used(), Skip::too_long, fmt::format("it is longer than {} plies", max_game_plies)};
}

Problem encode(const GameRecord& record, Bytes& out) {
    Result<Position> position = unpack({record.start.begin(), record.start.end()}, Variant::standard);
    if (!position) return Error{"binpack holds only standard chess's castling: " + position.error().message};
    for (std::size_t first = 0; first < record.moves.size();) {
        std::size_t end = record.moves.size();
        if (record.moves.back() == MoveCode::none && end > first + 1)
            --end;  // Only a stem can lack its move.
        const auto move_at = [&](std::size_t ply) {
            return Move(static_cast<std::uint16_t>(record.moves[ply]));
        };
        const auto score_at = [&](std::size_t ply) { return to_stockfish_score(record.scores[ply]); };

        Stem stem = stem_for(*position);
        stem.move = move_at(first);
        stem.score = score_at(first);
        stem.result = half_points(record.outcome, position->mover) - 1;
        stem.plies_after = static_cast<int>(end - first - 1);
        BitWriter bits(out);
        put_stem(bits, stem);
        for (std::size_t ply = first + 1; ply < end; ++ply) {
            *position = after(*position, move_at(ply - 1));
            put_move(bits, *position, move_at(ply));
            put_score(bits, score_at(ply), score_at(ply - 1));
        }
        if (end < record.moves.size()) *position = after(*position, move_at(end - 1));
        first = end;
    }
    return std::nullopt;
}

}  // namespace
}  // namespace binpack

int plies_before(const PackedPosition& position) {
    const int black_to_move = position[24] >> 7;
    const int move_number = position[26] | position[27] << 8;
    return 2 * std::max(move_number - 1, 0) + black_to_move;
}

DecodedChain decode_chain(ByteSpan bytes, GameRecord& record) {
    return binpack::decode(bytes, record);
}

Problem encode_chain(const GameRecord& record, Bytes& out) {
    return binpack::encode(record, out);
}

}  // namespace nihilo
