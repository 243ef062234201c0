// One `go`, from the command to the move: the clock, pondering, the helper threads, and the commands that
// arrive meanwhile. The search itself looks into the inbox every few hundred nodes, so every answer is
// written by one thread.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "protocols/inbox.h"
#include "protocols/mate_search.h"
#include "protocols/session.h"
#include "system/machine.h"

namespace nihilo {

struct SearchRequest {
    Limits limits;
    std::optional<Clock> clock;
    int mate_in_plies = 0;  ///< If not 0, a win this quick ends the search.
    bool infinite = false;  ///< The move is held back until a stop.
    bool ponder = false;    ///< The clock stands, and the move is held back, until a ponder hit or a stop.
};

/// One variation, as a protocol reports it.
struct Finding {
    int rank = 1;
    int depth = 0;
    int selective_depth = 0;
    Score score;                     ///< Displayed, unless the client wants raw scores.
    std::optional<Chances> chances;  ///< If the client wants them.
    std::int64_t nodes = 0;
    double seconds = 0;
    int table_permille = 0;
    std::vector<std::string> moves;  ///< In the protocol's notation.

    double nodes_per_second() const { return static_cast<double>(nodes) / std::max(seconds, 1e-6); }
};

/// The search's way to its client.
struct Client {
    Inbox& inbox;
    std::function<void(const Finding&)> report;
    std::function<void()> answer_ping;
    /// It has sent a `go` during a search, as only a script does. A script's `quit` waits its turn.
    bool scripted = false;
};

class Thinking final : private Observer {
public:
    Thinking(Session& session, Client& client, SearchRequest request);

    /// The move to play and those expected to follow, which were the last finding reported. Empty where
    /// there is no legal move.
    std::vector<std::string> find_line();
    /// Solves the position as a mating problem, within the hard time limit.
    MateAnswer find_mate();
    /// Waits for as long as the request holds the move back. `find_line` does so too.
    void hold();

    /// A ponder hit that brought a clock. It ended this search, whose move is not wanted.
    const std::optional<std::string>& new_clock() const { return new_clock_; }

private:
    void poll() override;
    std::int64_t elapsed_milliseconds() override;
    void report(const SearchResult& so_far) override;

    Limits limits() const;
    bool is_endless() const;
    const SearchResult& search();
    void attend(News news);
    void obey(const Message& message);
    void stop();
    Finding describe(const SearchResult& result, const Variation& variation, int rank);

    Session& session_;
    Client& client_;
    SearchRequest request_;
    Engine* engine_ = nullptr;  ///< Once the search has begun.
    Stopwatch since_go_;
    Stopwatch clock_;
    std::optional<Stopwatch> since_hurried_;
    std::optional<std::string> new_clock_;
    std::int64_t reported_nodes_ = -1;
    bool stopped_ = false;
};

}  // namespace nihilo
