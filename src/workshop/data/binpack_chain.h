// A chain is the record of Stockfish's binpack: a position in full, called the stem, and then the game's next
// moves and scores in about two bytes a ply.
#pragma once

#include "data/game_record.h"

namespace nihilo {

/// Stockfish's VALUE_NONE. Data sets put it in place of a score, to leave a position out but keep its chain.
inline constexpr std::int16_t stockfish_no_score = 32002;

/// Stockfish's scores are for the mover, and count mates down from 32000, as Nihilo's do. Tools that change
/// the view leave the marker with either sign.
constexpr std::int16_t from_stockfish_score(std::int16_t score) {
    const bool missing = score == stockfish_no_score || score == -stockfish_no_score;
    return missing ? static_cast<std::int16_t>(no_score.value) : score;
}
constexpr std::int16_t to_stockfish_score(std::int16_t score) {
    return Score(score) == no_score ? stockfish_no_score : score;
}

/// The plies before a packed chess position, by its move number.
int plies_before(const PackedPosition& position);

struct DecodedChain {
    /// None after a fault in the bits, since their meaning depends on the position, and so does their end.
    std::optional<std::size_t> bytes;
    std::optional<Skip> fault;  ///< `cut_short` if the chain goes on past the bytes.
    std::string detail;
};

/// Decodes the chain that the bytes begin with, and checks its moves. It accepts Chess960's castling.
DecodedChain decode_chain(ByteSpan bytes, GameRecord& record);

/// Appends a record that replays. One that ends with a position without a move takes two chains.
Problem encode_chain(const GameRecord& record, Bytes& out);

}  // namespace nihilo
