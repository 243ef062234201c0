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
    bool overlong = false;  ///< The line was past the limit, and `text` is only its first word.
};

/// What a running search needs to know about the commands that wait.
struct News {
    std::optional<Message> urgent;  ///< Meant for this search, and now out of the inbox.
    bool next_search = false;
    bool later_stop = false;  ///< One that is meant for a later search.
    bool quit = false;
    bool closed = false;  ///< No more commands will come, or none until some are taken.
};

class Inbox {
public:
    static constexpr std::size_t max_bytes = 16 << 20;

    /// It waits while the commands that are already in hold more than `max_bytes`. A `quit` also closes.
    void push(Message message);
    void close();

    /// Waits for the next command. Empty once the inbox is closed and all have been taken.
    std::optional<Message> take();

    News poll();
    /// Waits until there is an urgent command, or none can come any more.
    News wait();

private:
    News gather();
    Message remove(const std::deque<Message>::iterator& place);
    bool is_full() const { return bytes_ > max_bytes; }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Message> messages_;
    std::size_t bytes_ = 0;
    int stops_ = 0;  ///< Among `messages_`. Counted, so that a long script is not read at every poll.
    bool closed_ = false;
};

}  // namespace nihilo
