#include "system/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "system/machine.h"
#include "system/units.h"

namespace nihilo {
namespace {

std::string progress_text(const ProgressReport& report, double share) {
    const bool has_total = report.total > 0;
    std::string text = has_total ? fmt::format("{:3.0f}%", 100 * share) : "";
    if (!report.unit.empty()) {
        const std::string rate =
            report.rate < 10 ? fmt::format("{:.2f}", report.rate) : count_text(report.rate);
        text += fmt::format("  {} {}, {}/s", count_text(report.done), report.unit, rate);
    }
    if (has_total && report.rate > 0) {
        text += fmt::format("  {} left", duration_text((report.total - report.done) / report.rate));
    }
    if (!report.detail.empty()) text += fmt::format("  {}", report.detail);
    return text;
}

class Console {
public:
    void show(const ProgressReport* report) {
        if (report == nullptr) {
            erase_bar();
            return;
        }
        const double share = report->total > 0 ? std::clamp(report->done / report->total, 0.0, 1.0) : 0;
        if (live_) {
            std::string bar;
            for (int cell = 0; report->total > 0 && cell < bar_cells; ++cell)
                bar += cell < share * bar_cells ? "█" : "░";
            // Wrapping is off meanwhile, so a narrow window cuts the line and the next one still replaces it.
            write(fmt::format("\r\x1b[?7l{} {} {}\x1b[K\x1b[?7h", report->title, bar,
                              progress_text(*report, share)));
        } else if (stopwatch_.seconds() >= next_line_) {
            say(fmt::format("{}: {}", report->title, progress_text(*report, share)));
        }
    }

    void say(std::string_view line) {
        erase_bar();
        write(fmt::format("{}\n", line));
        next_line_ = stopwatch_.seconds() + seconds_between_lines;
    }

private:
    static constexpr double seconds_between_lines = 30;
    static constexpr int bar_cells = 20;

    /// Unlike fmt::print, it does not throw when the terminal has gone.
    static void write(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

    void erase_bar() const {
        if (live_) write("\r\x1b[K");
    }

    bool live_ = errors_are_terminal();
    Stopwatch stopwatch_;
    double next_line_ = seconds_between_lines / 6;
};

}  // namespace

Monitor console_monitor() {
    const auto console = std::make_shared<Console>();
    return {.stop = catch_interrupts(),
            .show_progress = [console](const ProgressReport* report) { console->show(report); },
            .say = [console](std::string_view line) { console->say(line); }};
}

}  // namespace nihilo
