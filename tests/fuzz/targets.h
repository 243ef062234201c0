// Every parser behind one signature, for libFuzzer and for the seeded mutation tests.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "data/game_record.h"

namespace nihilo::fuzz {

struct Target {
    std::string name;
    /// Whether the parser accepted the input. A refusal may also be an InputError. Anything else that is
    /// thrown is a fault.
    bool (*parse)(ByteSpan input);
    /// Valid inputs to mutate.
    std::vector<Bytes> (*seeds)();

    bool accepts(ByteSpan input) const;
};

std::vector<Target> text_targets();
std::vector<Target> protocol_targets();
std::vector<Target> file_targets();
std::vector<Target> public_data_targets();
Target annotation_target();
Target library_target();
Target outside_engine_target();
Target rules_target();
Target draughts_rules_target();
Target fairy_target();
std::vector<Target> all_targets();

inline void insist(bool holds, const char* property) {
    if (!holds) throw std::logic_error(property);
}

/// An input's first byte picks the game, and the rest is for the parser.
const Rules& take_game(ByteReader& input);
std::string take_rest(ByteReader& input);
/// The input that picks `game`, and then has `rest`.
Bytes input_for(const Rules& game, std::string_view rest);

/// The one file that a target may use, with that content.
Path scratch_file(std::string_view content);

/// Opens that content as data, and checks what must hold of any file that is accepted.
std::vector<GameRecord> records_in(std::string_view content, std::string_view format, const Rules& game);

/// A seeded random game of at most so many plies.
std::unique_ptr<Board> random_game(const Rules& game, std::uint64_t seed, int plies);

/// What must hold of any position that a parser accepts.
void exercise(Board& board);

}  // namespace nihilo::fuzz
