#include "protocols/dialect.h"

#include <algorithm>

#include "core/text.h"
#include "protocols/input_line.h"
#include "system/errors.h"

namespace nihilo {

EngineDialect::EngineDialect(const Connection& connection)
    : session_(connection.session),
      client_{connection.inbox, [this](const Finding& finding) { say(finding_line(finding)); },
              [this] { say(pong()); }},
      output_(connection.output) {}

void EngineDialect::obey(const Message& message) {
    const std::string_view command = command_of(message.text);
    try {
        if (message.overlong) throw InputError(std::string(overlong_line_error));
        if (message.signal == Signal::ping) {
            session_.engine();  // Being ready includes having the table.
            say(pong());
        } else if (message.signal == Signal::none || message.signal == Signal::go) {
            execute(command, message.text);
        }
        // Any other was meant for a search, and crossed with its move.
    } catch (const std::exception& error) {
        say_error(command, error.what());
        if (message.signal == Signal::go) say(no_move());
        if (message.signal == Signal::ping) say(pong());
        if (sets_position(command)) session_.forget_position();
    }
}

std::vector<std::string> EngineDialect::find_line(Thinking& thinking) {
    if (!session_.has_position()) {
        thinking.hold();
        session_.require_position();
    }
    return thinking.find_line();
}

void EngineDialect::say(std::string_view line) {
    output_ << line << '\n' << std::flush;
}

void EngineDialect::say_error(std::string_view command, std::string_view cause) {
    const bool printable =
        std::ranges::all_of(command, [](char letter) { return letter > ' ' && letter <= '~'; });
    std::string text =
        (command.empty() || !printable ? "" : std::string(command) + ": ") + std::string(cause);
    std::ranges::replace(text, '\n', ' ');
    say(error_line(std::move(text)));
}

std::string_view command_of(std::string_view line) {
    return line.substr(0, line.find_first_of(" \t\r\v\f"));
}

std::string_view text_of(Words words) {
    if (words.empty()) return {};
    return {std::to_address(words.front().begin()), std::to_address(words.back().end())};
}

}  // namespace nihilo
