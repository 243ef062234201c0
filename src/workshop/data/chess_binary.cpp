#include "data/chess_binary.h"

#include <fmt/core.h>

#include <array>
#include <bit>

#include "data/foreign_file.h"
#include "games/chess/fen.h"

namespace nihilo {
namespace {

constexpr int pieces_bytes = 24;  ///< The occupied squares and their nibbles.
constexpr int packed_chess_bytes = 28;
constexpr int chess_record_bytes = 32;
constexpr int viri_ply_bytes = 4;

constexpr int rook_nibble = 3;
constexpr int king_nibble = 5;
constexpr int castling_rook_nibble = 6;
constexpr int second_side_bit = 8;
constexpr int flip_ranks = 56;

std::uint64_t occupied_squares(const std::uint8_t* record) {
    return ByteReader({record, 8}).get<std::uint64_t>();
}

/// -1 for an empty square, or for none. The record has at most 32 pieces.
int nibble_on(const std::uint8_t* record, int square) {
    const std::uint64_t occupied = occupied_squares(record);
    if (square >= 64 || (occupied >> square & 1) == 0) return -1;
    const int number = std::popcount(occupied & ((std::uint64_t{1} << square) - 1));
    return record[8 + number / 2] >> (number % 2 * 4) & 15;
}

Side packed_chess_mover(const PackedPosition& position) {
    return both_sides[position[pieces_bytes] >> 7];
}

Error bad_chess_result(int result) {
    return {fmt::format("result: {} is not 0, 1 or 2", result)};
}

Problem decode_bulletformat(ByteSpan bytes, GameRecord& record) {
    ByteReader reader(bytes);
    if (std::popcount(reader.get<std::uint64_t>()) > 32) return Error{"pieces: there are more than 32"};
    for (const std::uint64_t nibbles : reader.get<std::array<std::uint64_t, 2>>()) {
        // Kinds 6 and 7 are those with both of their upper bits set.
        if ((nibbles >> 1 & nibbles >> 2 & 0x1111111111111111) != 0)
            return Error{"pieces: a code is unknown"};
    }
    record.scores[0] = reader.get<std::int16_t>();
    const int result = reader.get<std::uint8_t>();
    if (result > 2) return bad_chess_result(result);
    if (nibble_on(bytes.data(), reader.get<std::uint8_t>()) != king_nibble ||
        nibble_on(bytes.data(), reader.get<std::uint8_t>() ^ flip_ranks) != (king_nibble | second_side_bit)) {
        return Error{"king squares: they are not where the pieces have the kings"};
    }
    constexpr std::array<std::uint8_t, 4> white_to_move_at_move_one{64, 0, 1, 0};
    record.start.resize(packed_chess_bytes);
    std::memcpy(record.start.begin(), bytes.data(), pieces_bytes);
    std::memcpy(&record.start[pieces_bytes], white_to_move_at_move_one.data(), 4);
    record.moves[0] = MoveCode::none;
    record.outcome = outcome_of(result, Side::first);
    return std::nullopt;
}

/// The plies of the game that the bytes begin with, or nothing if they do not hold its end.
std::optional<std::uint32_t> count_viri_plies(ByteSpan bytes) {
    ByteReader reader(bytes);
    reader.take(chess_record_bytes);
    std::uint32_t plies = 0;
    while (reader.get<std::uint32_t>() != 0) ++plies;
    return reader.overran() ? std::nullopt : std::optional(plies);
}

constexpr std::uint32_t viri_game_bytes(std::uint32_t plies) {
    return chess_record_bytes + viri_ply_bytes * (plies + 1);
}

class ViriformatFile final : public ForeignFile {
public:
    ViriformatFile(InputStream& input, const Rules& rules, const ReadingOptions& options)
        : ForeignFile(input, rules, "game", options) {
        GameRecord record;
        while (!input.peek(1).empty()) input.skip(add_game(input, record));
        log().finish();
    }

private:
    bool decode_block(ByteSpan bytes, std::span<GameRecord> records) const override {
        ByteReader reader(bytes);
        for (GameRecord& record : records) {
            if (decode_game(reader, record)) return false;
        }
        return true;
    }

    /// Returns its size, which shows only at its end.
    std::size_t add_game(InputStream& input, GameRecord& record) {
        constexpr std::size_t longest = viri_game_bytes(max_game_plies);
        const ByteSpan bytes = input.peek(longest + 1);
        const std::optional<std::uint32_t> plies = count_viri_plies(bytes);
        if (plies) {
            ByteReader reader(bytes);
            add_record(input.offset(), viri_game_bytes(*plies), decode_game(reader, record), record);
            return viri_game_bytes(*plies);
        }
        if (bytes.size() > longest)  // There is no telling where the next game begins.
            refuse(input.offset(), fmt::format("the game does not end within {} plies", max_game_plies));
        skip_at(input.offset(), Skip::cut_short, "the file is cut short inside this game");
        return bytes.size();
    }

    static Problem decode_game(ByteReader& reader, GameRecord& record) {
        record.start.resize(packed_chess_bytes);
        reader.get_array(record.start.begin(), packed_chess_bytes);
        reader.take(sizeof(std::int16_t));  // The start's score, which the first ply gives again.
        const int result = reader.get<std::uint8_t>();
        reader.take(1);
        if (result > 2) return bad_chess_result(result);
        record.outcome = outcome_of(result, Side::first);
        record.lone = false;
        record.moves.clear();
        record.scores.clear();
        for (Side mover = packed_chess_mover(record.start);; mover = opponent(mover)) {
            const auto move = reader.get<MoveCode>();
            const auto score = reader.get<std::int16_t>();
            if (move == MoveCode::none) {
                if (score == 0) return std::nullopt;
                return Error{fmt::format("ply {} has a score but no move", record.moves.size() + 1)};
            }
            record.moves.push_back(move);
            record.scores.push_back(score_for(mover, score));
        }
    }
};

}  // namespace

std::unique_ptr<DataFile> open_bulletformat(InputStream& input, const Rules* game,
                                            const ReadingOptions& options) {
    return open_position_array(input, *game, options, chess_record_bytes, decode_bulletformat);
}

Problem encode_bulletformat(const Rules& /*rules*/, const GameRecord& record, Bytes& out) {
    const Side mover = packed_chess_mover(record.start);
    const bool flipped = mover == Side::second;
    std::uint64_t occupied = 0;
    std::array<std::uint8_t, 16> nibbles{};
    std::array<std::uint8_t, 2> kings{};
    for (int square = 0; square < 64; ++square) {
        int nibble = nibble_on(record.start.begin(), flipped ? square ^ flip_ranks : square);
        if (nibble < 0) continue;
        if (flipped) nibble ^= second_side_bit;
        if (nibble % second_side_bit == castling_rook_nibble) nibble += rook_nibble - castling_rook_nibble;
        if (nibble == king_nibble) kings[0] = static_cast<std::uint8_t>(square);
        if (nibble == (king_nibble | second_side_bit))
            kings[1] = static_cast<std::uint8_t>(square ^ flip_ranks);
        const int number = std::popcount(occupied);
        nibbles[number / 2] |= static_cast<std::uint8_t>(nibble << (number % 2 * 4));
        occupied |= std::uint64_t{1} << square;
    }
    ByteWriter writer(out);
    writer.put<std::uint64_t>(occupied);
    writer.put_array(nibbles.data(), nibbles.size());
    writer.put<std::int16_t>(record.scores[0]);
    writer.put<std::uint8_t>(static_cast<std::uint8_t>(half_points(record.outcome, mover)));
    writer.put_array(kings.data(), kings.size());
    writer.put<std::array<std::uint8_t, 3>>({});
    return std::nullopt;
}

bool looks_like_viriformat(ByteSpan beginning) {
    constexpr std::size_t result_offset = packed_chess_bytes + 2;
    return beginning.size() >= chess_record_bytes && beginning[result_offset] <= 2 &&
           chess::unpack(beginning.first(packed_chess_bytes), chess::Variant::chess960);
}

std::unique_ptr<DataFile> open_viriformat(InputStream& input, const Rules* game,
                                          const ReadingOptions& options) {
    return std::make_unique<ViriformatFile>(input, *game, options);
}

Problem encode_viriformat(const Rules& /*rules*/, const GameRecord& record, Bytes& out) {
    if (!record.moves.empty() && record.moves.back() == MoveCode::none) {
        return Error{"viriformat cannot hold a position without its move"};
    }
    ByteWriter writer(out);
    writer.put_array(record.start.begin(), packed_chess_bytes);
    writer.put<std::int16_t>(0);
    writer.put<std::uint8_t>(static_cast<std::uint8_t>(half_points(record.outcome, Side::first)));
    writer.put<std::uint8_t>(0);
    Side mover = packed_chess_mover(record.start);
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply, mover = opponent(mover)) {
        writer.put<MoveCode>(record.moves[ply]);
        writer.put<std::int16_t>(score_for(mover, record.scores[ply]));
    }
    writer.put<std::uint32_t>(0);
    return std::nullopt;
}

}  // namespace nihilo
