#include "players/conversation.h"

#include <fmt/core.h>

#include "core/text.h"
#include "system/work_clock.h"

namespace nihilo {

PipedConversation::PipedConversation(const OutsideEngine& engine, StopToken stop)
    : process_(engine.program, stop), grace_seconds_(engine.grace_seconds) {}

void PipedConversation::send(const std::string& line) {
    if (!process_.write(line + '\n', grace_seconds_)) process_.close_input();
}

void PipedConversation::ask(const std::string& request, double time_limit, const Listener& listen) {
    send(request);
    const WorkClock clock;
    do {
        const std::optional<std::string> line = read_line(time_limit - clock.seconds());
        if (!line && process_.output_ended()) report_crash(request);
        if (!line || trim(*line).empty()) continue;
        last_line_ = trim(*line);
        if (listen(last_line_)) return;
    } while (clock.seconds() < time_limit);
    throw Forfeit(Forfeit::Kind::time_out,
                  fmt::format("time-out: no answer to {} in {:.1f} s", quote(request), time_limit));
}

void PipedConversation::skip_waiting_lines() {
    constexpr int most_lines = 1000;  // It may never stop talking.
    for (int count = 0; count < most_lines && read_line(0); ++count) {
    }
}

std::optional<std::string> PipedConversation::read_line(double time_limit) try {
    return process_.read_line(time_limit);
} catch (const OverlongLine& error) {
    throw Forfeit(Forfeit::Kind::crash, fmt::format("crash: {}", error.what()));
}

void PipedConversation::report_crash(const std::string& request) {
    std::string message = fmt::format("crash: the engine {} instead of answering {}",
                                      process_.finish(1).text(), quote(request));
    const std::string_view errors = trim(process_.errors());
    const std::string_view last_words = errors.empty() ? last_line_ : errors.substr(errors.rfind('\n') + 1);
    if (!last_words.empty()) message += "; its last line was " + quote(last_words);
    throw Forfeit(Forfeit::Kind::crash, message);
}

void PipedConversation::quit() {
    if (process_.write("quit\n", 0)) process_.finish(1);
}

}  // namespace nihilo
