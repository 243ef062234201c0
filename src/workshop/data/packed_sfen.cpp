#include "data/packed_sfen.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/foreign_file.h"

namespace nihilo {
namespace {

constexpr int sfen_code_bytes = 32;  ///< Shogi's packed position is these, and then the ply number.
constexpr int sfen_value_bytes = 40;

Side packed_sfen_mover(const PackedPosition& position) {
    return both_sides[position[0] & 1];
}

/// A missing king's square is 81, and the position then takes 257 bits.
Problem check_both_kings(const PackedPosition& position) {
    const int bits = position[0] | position[1] << 8;
    if ((bits >> 1 & 127) < 81 && (bits >> 8 & 127) < 81) return std::nullopt;
    return Error{"kings: a packed-sfen position needs both on the board"};
}

/// A pass, a resignation or a declaration, which have the same number for both squares.
bool is_special_sfen_move(int move) {
    return move == 129 || move == 258 || move == 387;
}

Problem decode_packed_sfen(ByteSpan bytes, GameRecord& record) {
    ByteReader reader(bytes);
    record.start.resize(sfen_code_bytes + 2);
    reader.get_array(record.start.begin(), sfen_code_bytes);
    record.scores[0] = reader.get<std::int16_t>();
    const auto move = reader.get<std::uint16_t>();
    record.moves[0] = is_special_sfen_move(move) ? MoveCode::none : MoveCode{move};
    // Some writers leave the ply number 0.
    const auto ply_number = std::max<std::uint16_t>(reader.get<std::uint16_t>(), 1);
    std::memcpy(&record.start[sfen_code_bytes], &ply_number, sizeof ply_number);
    const auto result = reader.get<std::int8_t>();
    if (result < -1 || result > 1) return Error{fmt::format("result: {} is not -1, 0 or 1", result)};
    record.outcome = outcome_of(result + 1, packed_sfen_mover(record.start));
    return check_both_kings(record.start);
}

}  // namespace

std::unique_ptr<DataFile> open_packed_sfen(InputStream& input, const Rules* game,
                                           const ReadingOptions& options) {
    return open_position_array(input, *game, options, sfen_value_bytes, decode_packed_sfen);
}

Problem encode_packed_sfen(const Rules& /*rules*/, const GameRecord& record, Bytes& out) {
    if (Problem problem = check_both_kings(record.start)) return problem;
    ByteWriter writer(out);
    writer.put_array(record.start.begin(), sfen_code_bytes);
    writer.put<std::int16_t>(record.scores[0]);
    writer.put<MoveCode>(record.moves[0]);
    writer.put_array(&record.start[sfen_code_bytes], 2);
    writer.put<std::int8_t>(
        static_cast<std::int8_t>(half_points(record.outcome, packed_sfen_mover(record.start)) - 1));
    writer.put<std::uint8_t>(0);
    return std::nullopt;
}

}  // namespace nihilo
