// What differs between the protocols in which an outside engine is driven.
#pragma once

#include "players/conversation.h"

namespace nihilo {

struct DeclaredOption {
    std::string name;
    std::optional<double> low;
    std::optional<double> high;
    std::vector<std::string> choices;  ///< Empty where any text will do.
};

struct Greeting {
    std::string name;
    std::vector<DeclaredOption> options;
};

struct Reply {
    std::string move;  ///< As the engine wrote it.
    Choice choice;     ///< All but the move.
};

/// One side of one conversation. Time limits are in seconds.
class Dialect {
public:
    virtual ~Dialect() = default;

    virtual Greeting greet(double time_limit) = 0;
    virtual void set_option(const std::string& name, const std::string& value) = 0;
    /// After the options.
    virtual void get_ready(double time_limit) = 0;
    virtual void begin_game(double time_limit) = 0;
    virtual Reply think(const Board& board, const MoveBudget& budget, double time_limit) = 0;
    virtual void end_game(int /*half_points_earned*/) {}
};

/// UCI, or its offspring USI.
std::unique_ptr<Dialect> uci_dialect(Conversation& conversation, Protocol protocol);
std::unique_ptr<Dialect> hub_dialect(Conversation& conversation);

/// The board's moves in the protocol's notation, with spaces between.
std::string protocol_moves(const Board& board);

inline std::int64_t node_limit(const MoveBudget& budget) {
    return std::min(budget.soft_nodes, budget.hard_nodes);
}

/// The same time for this move, for protocols that add the increment before it.
inline Clock before_increment(Clock clock) {
    clock.increment = std::min(clock.increment, clock.remaining);
    clock.remaining -= clock.increment;
    return clock;
}

/// A count from an engine's text, kept from 0 to `high`. 0 if it is no number.
std::int64_t reported_count(std::string_view text, std::int64_t high = 1'000'000'000'000);

}  // namespace nihilo
