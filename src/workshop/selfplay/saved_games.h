// Self-play that saves each game in a journal as it ends, and so can be stopped and resumed at any moment.
#pragma once

#include "selfplay/selfplay.h"
#include "system/journal.h"

namespace nihilo {

/// Plays those of `games` that the journal lacks. `go_on` gets the tally of all the journal's games after
/// each one is saved, and returns false to stop. The last such tally is returned.
SelfplayTally play_and_save(const Rules& rules, const PlayerFactory& players,
                            const SelfplaySettings& settings, const GameRange& games, int threads,
                            Journal& journal, const std::function<bool(const SelfplayTally&)>& go_on);

/// Writes the journal's games as its output, a `.games` file, and returns their tally.
SelfplayTally publish_games(Journal& journal, const Rules& rules, Origin origin,
                            std::optional<std::uint64_t> seed = {});

/// One entry of the journal.
struct SavedGame {
    GameRecord record;
    std::uint64_t nodes = 0;

    static SavedGame from(ByteSpan entry);
};

}  // namespace nihilo
