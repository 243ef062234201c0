#include "arena/pair.h"

namespace nihilo {

PlayedPair play_pair(const Board& opening, const PairPlayers& players,
                     const std::array<MoveBudget, 2>& budgets, const MatchSettings& settings) {
    const GameConditions conditions{budgets,
                                    settings.clock,
                                    settings.adjudication,
                                    settings.max_plies,
                                    settings.time_margin,
                                    settings.monitor.stop};
    GameConditions reversed = conditions;
    std::swap(reversed.budgets[0], reversed.budgets[1]);
    for (PlayedPair pair;; ++pair.replays) {
        const bool must_count = pair.replays == max_replays;
        pair.games[0] = play_game(opening, {players[0].get(), players[1].get()}, conditions);
        if (pair.games[0].spoiled && !must_count) continue;
        pair.games[1] = play_game(opening, {players[1].get(), players[0].get()}, reversed);
        if (!pair.games[1].spoiled || must_count) return pair;
    }
}

}  // namespace nihilo
