#include "protocols/dialect.h"

#include <algorithm>

#include "core/text.h"

namespace nihilo {

EngineDialect::EngineDialect(const Connection& connection)
    : session_(connection.session),
      client_{connection.inbox, [this](const Finding& finding) { say(finding_line(finding)); },
              [this] { say(pong()); }},
      output_(connection.output) {}

void EngineDialect::obey(const Message& message) {
    const std::vector<std::string_view> words = split_words(message.text);
    try {
        if (message.signal == Signal::ping) {
            session_.engine();  // Being ready includes having the table.
            say(pong());
        } else if (message.signal == Signal::none || message.signal == Signal::go) {
            if (!execute(words[0], Words(words).subspan(1)))
                say(error_line("unknown command " + quote(words[0])));
        }
        // Any other was meant for a search, and crossed with its move.
    } catch (const std::exception& error) {
        std::string text = std::string(words[0]) + ": " + error.what();
        std::ranges::replace(text, '\n', ' ');
        say(error_line(std::move(text)));
    }
}

void EngineDialect::say(std::string_view line) {
    output_ << line << '\n' << std::flush;
}

std::string_view text_of(Words words) {
    if (words.empty()) return {};
    return {std::to_address(words.front().begin()), std::to_address(words.back().end())};
}

}  // namespace nihilo
