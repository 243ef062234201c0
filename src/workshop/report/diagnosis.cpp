#include "report/diagnosis.h"

#include <fmt/core.h>

#include <algorithm>

namespace nihilo {
namespace {

std::string likeliest_cause(const RunLog& log) {
    const GateEntry& gate = log.gates.back();
    const int last = gate.tally.round - 1;
    const RoundEntry& round = log.rounds[last > 0 && log.rounds[last].refit ? last - 1 : last];
    const double draws = static_cast<double>(round.draws) / static_cast<double>(round.games);
    if (draws > 0.85) {
        return fmt::format(
            "{:.0f}% of self-play games are drawn, which leaves little to learn from. Try more "
            "selfplay.random_plies, or more selfplay.nodes if they are very few.",
            100 * draws);
    }
    const double first_wins = static_cast<double>(round.first_side_wins) / static_cast<double>(round.games);
    if (const double wins = std::max(first_wins, 1 - draws - first_wins);
        wins > 0.9 && !log.start.rules.empty()) {
        return fmt::format(
            "One side wins {:.0f}% of self-play games, so a match can hardly tell two networks apart. Try a "
            "fairer start in the rules.",
            100 * wins);
    }
    if (!log.champion() && log.start.kind() != StartKind::random) {
        if (log.start.kind() == StartKind::network)
            return "The start is still the best. A trained network gains slowly, so give the run more time.";
        return "It has not caught up with the start yet. Give it more time, or a larger "
               "round.positions.";
    }
    if (round.loss && gate.validation_loss > 1.5 * *round.loss) {
        return fmt::format(
            "The network fits its training games (loss {:.5f}) far better than others ({:.5f}). Try "
            "less round.reuse, or a larger round.window.",
            *round.loss, gate.validation_loss);
    }
    if (gate.elo + gate.elo_error < 0) return "Training is making it weaker. Try a lower train.rate.";
    if (gate.verdict == SprtVerdict::undecided && gate.elo > 0) {
        return fmt::format(
            "It may still be gaining ({:+.0f} ± {:.0f} Elo), but the matches are too short to tell. Try "
            "a larger gate.share.",
            gate.elo, gate.elo_error);
    }
    return "It has learned what searches this shallow can teach a network this size. Try more "
           "selfplay.nodes_per_million, or a larger network.arch.";
}

}  // namespace

std::string diagnose_stall(const RunLog& log) {
    if (log.start.solution) return "";  // No knob helps with that.
    int flat = 0;
    for (auto gate = log.gates.rbegin(); gate != log.gates.rend() && !gate->promoted(); ++gate) ++flat;
    return flat < 2 ? ""
                    : fmt::format("No new best network in {} generations. {}", flat, likeliest_cause(log));
}

}  // namespace nihilo
