#include "system/progress.h"

#include <fmt/core.h>

#include <algorithm>

#include "system/units.h"

namespace nihilo {
namespace {

constexpr double seconds_between_bars = 0.1;
constexpr double seconds_between_lines = 30;
constexpr int bar_cells = 20;

}  // namespace

Progress::Progress(std::string title, double total, std::string unit, double done_before)
    : title_(std::move(title)),
      total_(total),
      unit_(std::move(unit)),
      next_showing_(live_ ? seconds_between_bars : seconds_between_lines / 6),
      done_before_(done_before) {}

Progress::~Progress() {
    erase_bar();
}

void Progress::update(double done, std::string_view detail) {
    if (!due()) return;
    const double seconds = stopwatch_.seconds();
    next_showing_ = seconds + (live_ ? seconds_between_bars : seconds_between_lines);

    const double share = total_ > 0 ? std::clamp(done / total_, 0.0, 1.0) : 0;
    const double rate = (done - done_before_) / seconds;
    std::string text = fmt::format("{:3.0f}%", 100 * share);
    if (!unit_.empty()) text += fmt::format("  {} {}, {}/s", count_text(done), unit_, count_text(rate));
    if (rate > 0) text += fmt::format("  {} left", duration_text((total_ - done) / rate));
    if (!detail.empty()) text += fmt::format("  {}", detail);

    if (!live_) {
        fmt::print(stderr, "{}: {}\n", title_, text);
        return;
    }
    std::string bar;
    for (int cell = 0; cell < bar_cells; ++cell) bar += cell < share * bar_cells ? "█" : "░";
    // Wrapping is off meanwhile, so that a narrow window cuts the line and the next one still replaces it.
    fmt::print(stderr, "\r\x1b[?7l{} {} {}\x1b[K\x1b[?7h", title_, bar, text);
}

void Progress::say(std::string_view line) {
    erase_bar();
    fmt::print(stderr, "{}\n", line);
    if (!live_) next_showing_ = stopwatch_.seconds() + seconds_between_lines;
}

void Progress::erase_bar() const {
    if (live_) std::fputs("\r\x1b[K", stderr);
}

}  // namespace nihilo
