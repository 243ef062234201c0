// Lines to and from an outside engine, whose silence or death is a Forfeit.
#pragma once

#include "players/outside_engine.h"
#include "players/player.h"

namespace nihilo {

class Conversation {
public:
    using Listener = std::function<bool(std::string_view line)>;

    virtual ~Conversation() = default;

    /// A failure shows when the answer is awaited.
    virtual void send(const std::string& line) = 0;

    /// Sends `request`, and hands `listen` the lines that come back, trimmed and not empty, until it returns
    /// true. The time limit is in seconds, for all of them together.
    virtual void ask(const std::string& request, double time_limit, const Listener& listen) = 0;

    /// Drops what the engine has said since its last answer.
    virtual void skip_waiting_lines() {}
};

/// With a program that it starts.
class PipedConversation final : public Conversation {
public:
    PipedConversation(const OutsideEngine& engine, StopToken stop);

    void send(const std::string& line) override;
    void ask(const std::string& request, double time_limit, const Listener& listen) override;
    void skip_waiting_lines() override;

    /// Asks the engine to exit, and gives it a moment to.
    void quit();

private:
    std::optional<std::string> read_line(double time_limit);
    [[noreturn]] void report_crash(const std::string& request);

    Process process_;
    double grace_seconds_;
    std::string last_line_;
};

}  // namespace nihilo
