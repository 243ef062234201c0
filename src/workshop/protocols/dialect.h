// A protocol's words for what every engine does. A dialect turns commands into calls on the session, and
// findings into lines.
#pragma once

#include <ostream>

#include "protocols/options.h"
#include "protocols/thinking.h"

namespace nihilo {

using Words = std::span<const std::string_view>;

/// What a dialect works with. All three outlive it.
struct Connection {
    Session& session;
    Inbox& inbox;
    std::ostream& output;
};

class EngineDialect {
public:
    explicit EngineDialect(const Connection& connection);
    EngineDialect(const EngineDialect&) = delete;
    EngineDialect& operator=(const EngineDialect&) = delete;
    virtual ~EngineDialect() = default;

    /// Of a line's words, at least one. The reading thread calls it, so it uses no state.
    virtual Signal signal_of(Words words) const = 0;
    /// Carries out one command to its end. A bad one gets an error line, and then any answer that the client
    /// is waiting for.
    void obey(const Message& message);
    /// Lets the options that choose the game take effect. Any command but another option does so first.
    void settle();

protected:
    /// `command` is the line's first word. Whatever it throws is reported, and then a `go` gets `no_move`.
    virtual void execute(std::string_view command, std::string_view line) = 0;
    virtual bool sets_option(std::string_view command) const = 0;
    virtual bool sets_position(std::string_view command) const = 0;
    virtual std::string pong() const = 0;
    virtual std::string no_move() const = 0;
    virtual std::string finding_line(const Finding& finding) const = 0;
    virtual std::string error_line(std::string message) const = 0;
    /// Hub has no line for a note.
    virtual void say_note(std::string_view /*text*/) {}

    /// As `Thinking::find_line`. After a refused position it throws instead, when the move would be due.
    std::vector<std::string> find_line(Thinking& thinking);
    void say(std::string_view line);
    void say_error(std::string_view command, std::string_view cause);

    Session& session_;
    Client client_;
    std::vector<EngineOption> options_;

private:
    std::ostream& output_;
};

inline constexpr std::string_view engine_author = "The Nihilo developers";

/// The first word of a trimmed line.
std::string_view command_of(std::string_view line);

/// The stretch of a line from the first of its words to the last, with the spaces as they were.
std::string_view text_of(Words words);

std::unique_ptr<EngineDialect> make_uci(const Connection& connection);
std::unique_ptr<EngineDialect> make_usi(const Connection& connection);
std::unique_ptr<EngineDialect> make_hub(const Connection& connection);

}  // namespace nihilo
