#include "protocols/dialect.h"

#include <algorithm>

#include "core/text.h"
#include "protocols/input_line.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

bool is_plain_word(std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](char letter) { return letter > ' ' && letter <= '~'; });
}

}  // namespace

EngineDialect::EngineDialect(const Connection& connection)
    : session_(connection.session),
      client_{connection.inbox, [this](const Finding& finding) { say(finding_line(finding)); },
              [this] { say(pong()); }},
      output_(connection.output) {}

void EngineDialect::obey(const Message& message) {
    const std::string_view command = command_of(message.text);
    if (!sets_option(command)) settle();
    try {
        if (message.overlong) throw InputError(std::string(overlong_line_error));
        if (message.signal == Signal::ping) {
            session_.get_ready();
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

void EngineDialect::settle() {
    const auto [error, note] = session_.settle();
    if (!note.empty()) say_note(note);
    if (!error.empty()) say_error("", error);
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
    // It may repeat the client's own bytes, and a client that decodes them strictly would fail on what is not
    // UTF-8.
    const std::string words =
        (is_plain_word(command) ? std::string(command) + ": " : "") + std::string(cause);
    std::string text = decode_text(Bytes(words.begin(), words.end()));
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
