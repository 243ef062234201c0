// Whether a game from a rules file is trivially won or drawn, and how a run knows.
#pragma once

#include "games/description.h"
#include "run/log.h"

namespace nihilo {

struct Triviality {
    Outcome outcome = Outcome::draw;
    bool proved = false;  ///< By search. Otherwise the run's games suggest it.
    std::string text;     ///< The finding and its evidence, for people.
};

std::optional<Triviality> triviality_of(const GameInfo& game, const RunLog& log);

}  // namespace nihilo
