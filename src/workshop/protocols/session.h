// What an engine remembers between commands, whatever the protocol: its game, position, network and settings.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "search/engine.h"
#include "search/levels.h"

namespace nihilo {

/// How an engine begins, before its client sets any option.
struct EngineSetup {
    /// Turns the name of a network into an evaluation for a game, or throws an InputError.
    std::function<Evaluation(const std::string&, const Rules&)> find_net;
    std::string net = "default";
    int level = max_level;
    std::uint64_t seed = 1;
    int threads = 1;
};

/// A change that is refused throws an InputError, and leaves everything as it was.
class Session {
public:
    static constexpr std::int64_t default_table_megabytes = 16;
    static constexpr int max_threads = 1024;

    Session(const Rules& rules, EngineSetup setup);

    const Rules& rules() const { return board_->rules(); }
    const Board& board() const { return *board_; }
    const EngineSetup& setup() const { return setup_; }
    /// Allocates it, if that has not been done yet.
    Engine& engine();

    /// Another game begins at its start. The network must suit it.
    void set_game(const Rules& rules);
    /// In the protocol's notation. No position means the start.
    void set_position(std::optional<std::string_view> position, std::span<const std::string_view> moves);
    void set_net(const std::string& net);
    void set_table_megabytes(std::int64_t megabytes);
    void set_threads(int threads);
    void set_level(int level) { setup_.level = level; }
    void set_seed(std::uint64_t seed);
    void forget_searches();

    /// The variation to play at the session's level.
    const Variation& choose(const SearchResult& result);

    int variations = 1;                       ///< How many the client wants to see.
    std::int64_t overhead_milliseconds = 10;  ///< Lost on each move between the engine and the clock.

private:
    void allocate(std::int64_t megabytes, int threads);

    EngineSetup setup_;
    std::unique_ptr<Board> board_;
    Evaluation evaluation_;
    Random random_;
    std::int64_t table_megabytes_ = default_table_megabytes;
    std::optional<Engine> engine_;
};

/// The game of this build that the protocol calls `variant`, or null.
const Rules* find_variant(Protocol protocol, std::string_view variant);

}  // namespace nihilo
