// Whatever chooses moves in a game: an engine in this process, or an outside program.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "games/rules.h"
#include "search/limits.h"

namespace nihilo {

/// What one move may cost. The first limit reached counts.
struct MoveBudget {
    int depth = max_depth;
    std::int64_t soft_nodes = unlimited;  ///< An outside program takes it as a plain node limit.
    std::int64_t hard_nodes = unlimited;
    std::int64_t milliseconds = unlimited;
    std::optional<std::array<Clock, 2>> clocks;  ///< By side.
    /// If set, the clocks count this many nodes as a millisecond, and ignore real time.
    std::int64_t nodes_per_millisecond = 0;
    /// How a search in this process spends it. Null for the game's own numbers.
    std::shared_ptr<const SearchParameters> parameters;

    /// Finishes the iteration that passes `nodes`, unless that takes eight times as many.
    static MoveBudget soft(std::int64_t nodes) { return {.soft_nodes = nodes, .hard_nodes = 8 * nodes}; }
};

struct Choice {
    MoveCode move = MoveCode::none;  ///< Legal, or none to resign.
    Score score = no_score;          ///< For the mover.
    int depth = 0;
    std::int64_t nodes = 0;
};

/// A player has failed in a way that loses the game.
class Forfeit : public std::runtime_error {
public:
    enum class Kind : std::uint8_t { crash, time_out, illegal_move };

    Forfeit(Kind what_kind, const std::string& message) : std::runtime_error(message), kind(what_kind) {}

    Kind kind;
};

/// A player that keeps no time in reserve stops as its clock runs out, and on a busy machine its move arrives
/// a little later. Where the match has made it play so, these milliseconds are forgiven.
inline constexpr std::int64_t margin_without_reserve = 100;

/// Used by one thread at a time.
class Player {
public:
    virtual ~Player() = default;

    /// Forgets the last game, and recovers from a forfeit in it. May throw Forfeit.
    virtual void begin_game() = 0;
    /// The game on the board is not over. May throw Forfeit.
    virtual Choice choose(const Board& board, const MoveBudget& budget) = 0;
    /// The milliseconds by which its last move may overstep the clock, if the match's own margin is less.
    virtual std::int64_t time_margin() const { return 0; }
    /// Tells the player how the game ended, in which it played `side`.
    virtual void end_game(Outcome /*outcome*/, Side /*side*/) {}
};

/// Each thread makes a player of its own.
using PlayerFactory = std::function<std::unique_ptr<Player>()>;

}  // namespace nihilo
