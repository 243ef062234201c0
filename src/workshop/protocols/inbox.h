// The client's commands, on their way from the thread that reads them to the thread that obeys them.
// It is all that the two share.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

namespace nihilo {

/// What a command means to a search that is already running.
enum class Signal : std::uint8_t {
    none,  ///< It waits until the search is over.
    go,    ///< It waits too, and all that follows it belongs to the next search.
    ping,
    stop,
    ponder_hit,
    ponder_hit_with_clock,
    quit,
};

struct Message {
    std::string text;
    Signal signal = Signal::none;
};

/// What a running search needs to know about the commands that wait.
struct News {
    std::optional<Message> urgent;  ///< Meant for this search, and now out of the inbox.
    bool next_search = false;
    bool later_stop = false;  ///< One that is meant for a later search.
    bool quit = false;
    bool closed = false;  ///< No more commands will come.
};

class Inbox {
public:
    /// A `quit` also closes.
    void push(Message message);
    void close();

    /// Waits for the next command. Empty once the inbox is closed and all have been taken.
    std::optional<Message> take();

    News poll();
    /// Waits until there is an urgent command, or none can come any more.
    News wait();

private:
    News gather();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Message> messages_;
    int stops_ = 0;  ///< Among `messages_`. Counted, so that a long script is not read at every poll.
    bool closed_ = false;
};

}  // namespace nihilo
