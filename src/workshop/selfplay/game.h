// Plays one game between two players, as its referee: rules, clocks, forfeits and adjudication.
#pragma once

#include "players/player.h"
#include "system/monitor.h"

namespace nihilo {

/// Ends a game early when the players' scores agree on it. A count of 0 turns that rule off.
///
/// A game from a rules file may be so lopsided that it begins beyond `win_score`. So there a player's score
/// counts towards a win only if it is also half of `win_score` beyond that player's first.
struct Adjudication {
    int win_plies = 0;  ///< So many scores in a row, all beyond `win_score` for the same side.
    int win_score = 1500;
    int draw_plies = 0;  ///< So many in a row within `draw_score` of zero, from `draw_from_ply` on.
    int draw_score = 15;
    int draw_from_ply = 70;
};

struct GameConditions {
    std::array<MoveBudget, 2> budgets;  ///< By side. The referee fills in their clocks.
    std::optional<Clock> clock;         ///< What each side starts with. Overstepping it forfeits.
    Adjudication adjudication;
    int max_plies = 1000;          ///< After the opening. Then the game is a draw.
    std::int64_t time_margin = 0;  ///< The milliseconds by which a move may overstep the clock.
    StopToken stop;
};

/// What one player took over some moves.
struct ThinkingTime {
    double seconds = 0;
    std::int64_t moves = 0;

    void add(const ThinkingTime& more) { *this = {seconds + more.seconds, moves + more.moves}; }
    double milliseconds_per_move() const {
        return moves == 0 ? 0 : 1000 * seconds / static_cast<double>(moves);
    }
};

struct PlayedGame {
    std::unique_ptr<Board> board;  ///< At the end. Its moves are the opening's, then those of `choices`.
    std::vector<Choice> choices;
    Outcome outcome = Outcome::ongoing;
    Ending ending = Ending::by_rule;
    std::string reason;                      ///< The ending, for people to read.
    std::optional<Forfeit::Kind> forfeit;    ///< Which kind, if the ending is the loser's forfeit.
    std::array<ThinkingTime, 2> thinking{};  ///< By side. Nothing, if this process was paused meanwhile.
    /// This process was paused, and a time limit may have changed the game. It should be played again.
    bool spoiled = false;
};

/// How often to play a spoiled game again. Then it counts, so that a machine that keeps stalling gets done.
inline constexpr int max_replays = 5;

/// `players` is by side, and may name one player twice. Throws Interrupted if a stop is requested.
PlayedGame play_game(const Board& opening, std::array<Player*, 2> players, const GameConditions& conditions);

}  // namespace nihilo
