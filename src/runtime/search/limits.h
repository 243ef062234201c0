// What a search is asked for, and what it answers.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "core/score.h"
#include "games/description.h"

namespace nihilo {

struct SearchParameters;

inline constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();
inline constexpr int max_depth = 120;
inline constexpr int max_variations = 256;

/// No new iteration starts past a soft limit. A hard limit stops the search at once. Times need an Observer.
struct Limits {
    int depth = max_depth;
    std::int64_t soft_nodes = unlimited;
    std::int64_t hard_nodes = unlimited;         ///< Overrun, if need be, until one move has a score.
    std::int64_t soft_milliseconds = unlimited;  ///< Stretched or shrunk by how clear the best move is.
    std::int64_t hard_milliseconds = unlimited;
    int variations = 1;                ///< How many of the best moves get an exact score.
    std::vector<MoveCode> root_moves;  ///< If there are any, only these are searched.
};

/// A player's clock before its move, in milliseconds.
struct Clock {
    std::int64_t remaining = 0;
    std::int64_t increment = 0;  ///< Added after the move.
    std::int64_t byoyomi = 0;    ///< Free on every move once `remaining` is gone, and never saved up.
    int moves_to_go = 0;         ///< Until more time is added. 0 if none ever is.
};

/// Sets the two time limits for one move. `overhead` is lost on each move outside the search.
void allot_time(Limits& limits, const Clock& clock, std::int64_t overhead,
                const SearchParameters& parameters);

struct Variation {
    Score score;
    int depth = 0;
    FixedList<MoveCode, max_ply.value> moves;
};

struct SearchResult {
    /// The best first. Empty only where there is no legal move. A search that was stopped before it scored
    /// any move gives one at depth 0, with the static score.
    FixedList<Variation, max_variations> variations;
    std::int64_t nodes = 0;  ///< Of all threads.
    int selective_depth = 0;

    MoveCode best_move() const { return variations.empty() ? MoveCode::none : variations[0].moves[0]; }
};

/// The caller's side of a running search. Only the main search thread calls it.
class Observer {
public:
    /// Every few hundred nodes, before the clock is read. It is the caller's chance to stop the engine.
    virtual void poll() {}
    /// Since the mover's clock started. While pondering it has not, so that is negative.
    virtual std::int64_t elapsed_milliseconds() = 0;
    /// After each finished iteration, and if a helper thread's variation is elected.
    virtual void report(const SearchResult& /*so_far*/) {}

protected:
    ~Observer() = default;
};

}  // namespace nihilo
