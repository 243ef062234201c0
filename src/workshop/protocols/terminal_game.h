// A game between a person at a terminal and the engine.
#pragma once

#include <istream>
#include <ostream>

#include "protocols/session.h"

namespace nihilo {

struct TerminalSettings {
    Side person = Side::first;
    std::int64_t milliseconds = 1000;  ///< The most that the engine thinks about a move.
    bool colour = false;
    std::optional<Strength> strength;  ///< In place of the setup's level.
};

/// From a side's name in any case, or `first` or `second`. Anything else is an InputError.
Side parse_side(const Rules& rules, std::string_view text);

/// From `3` or `3.5`. Anything outside the levels is an InputError.
Strength parse_level(std::string_view text);
/// From an Elo rating, which the game must have a strength for.
Strength parse_rating(const GameInfo& game, std::string_view text);

/// Returns after `quit` or the end of the input.
void play_in_terminal(const Board& start, const EngineSetup& setup, const TerminalSettings& settings,
                      std::istream& input, std::ostream& output);

}  // namespace nihilo
