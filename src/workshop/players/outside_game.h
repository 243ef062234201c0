// How an outside engine is told which game to play. One that cannot play it is refused, since it would answer
// with the moves of its own game.
#pragma once

#include "players/dialect.h"
#include "system/files.h"

namespace nihilo {

/// A user's game as a rules file for one engine. The file is deleted with this object.
class HandedRules {
public:
    HandedRules(const Rules& rules, const Greeting& greeting);
    HandedRules(const HandedRules&) = delete;
    HandedRules& operator=(const HandedRules&) = delete;
    ~HandedRules();

    const Path& path() const { return path_; }
    /// What the file calls the game.
    const std::string& variant() const { return variant_; }

private:
    Path path_;
    std::string variant_;
};

/// Sets the engine's rules file and its variant, as far as the game needs them and the user has not. Faults
/// are InputErrors. An engine lists new variants only in a new greeting, so that replaces `greeting`. Keep
/// the result until the engine is ready.
std::unique_ptr<HandedRules> announce_game(const Rules& rules, const OutsideEngine& engine, Dialect& dialect,
                                           Greeting& greeting, double time_limit);

/// Fairy-Stockfish ignores a key that it does not know, and old versions know few. So it is asked to check
/// the rules of a user's game, and a complaint is an InputError. Other engines are left alone.
void check_keys_are_known(const Rules& rules, const OutsideEngine& engine, const Greeting& greeting,
                          double time_limit, StopToken stop);

}  // namespace nihilo
