#include "report/log_charts.h"

#include <fmt/core.h>

#include <cmath>

namespace nihilo {
namespace {

using Style = Chart::Style;

template <class Across>
Chart strength_chart(const RunLog& log, const std::string& x_label, Across across) {
    Chart chart{"Elo over the start, summed over gates",
                x_label,
                {{"", {{0, 0}}},
                 {"promoted", {}, Style::dots},
                 {"undecided", {}, Style::rings, 7},
                 {"rejected", {}, Style::rings, 1}}};
    Chart::Point champion;
    const std::string* architecture = nullptr;
    for (const GateEntry& gate : log.gates) {
        const Chart::Point point{across(gate), champion.y + gate.elo,
                                 std::hypot(champion.error, gate.elo_error),
                                 fmt::format("Generation {}, {}: {:+.0f} ± {:.0f}", gate.generation,
                                             gate.arch, gate.elo, gate.elo_error)};
        chart.series[gate.promoted()                       ? 1
                     : gate.verdict == SprtVerdict::reject ? 3
                                                           : 2]
            .points.push_back(point);
        if (gate.promoted()) {
            champion = point;
            chart.series[0].points.push_back(point);
        }
        if (architecture && *architecture != gate.arch) chart.marks.push_back({point.x, gate.arch});
        architecture = &gate.arch;
    }
    return chart;
}

template <class Value>
Chart::Series by_round(const RunLog& log, const std::string& name, int colour, Value value) {
    Chart::Series series{name, {}, Style::line, colour};
    for (const RoundEntry& round : log.rounds)
        series.points.push_back({static_cast<double>(round.round), value(round)});
    return series;
}

Chart loss_chart(const RunLog& log) {
    Chart chart{"Loss", "round", {{"training", {}}, {"validation", {}, Style::dots, 1}}};
    for (const RoundEntry& round : log.rounds) {
        // The first rounds have large losses, which would flatten all the rest.
        const bool too_early = log.rounds.size() > 3 && round.round < 3;
        const auto number = static_cast<double>(round.round);
        if (round.loss && !too_early) chart.series[0].points.push_back({number, *round.loss});
        if (round.diverged) chart.marks.push_back({number, "diverged"});
    }
    for (const GateEntry& gate : log.gates) {
        if (gate.validation_loss == 0) continue;
        chart.series[1].points.push_back({static_cast<double>(gate.tally.round), gate.validation_loss, 0,
                                          fmt::format("Generation {}", gate.generation)});
    }
    return chart;
}

Chart gate_chart(const RunLog& log) {
    Chart chart{"Each gate's log-likelihood ratio; ±2.94 decides",
                "pairs of games",
                {{"promoted", {{0, 0}}},
                 {"rejected", {{0, 0}}, Style::line, 1},
                 {"undecided", {{0, 0}}, Style::line, 7}}};
    for (const GateEntry& gate : log.gates) {
        Chart::Series path{"",
                           {{0, 0}},
                           Style::line,
                           gate.promoted()                       ? 0
                           : gate.verdict == SprtVerdict::reject ? 1
                                                                 : 7};
        for (const auto& [pairs, ratio] : gate.tally.llr_path) path.points.push_back({pairs, ratio});
        path.points.push_back(
            {static_cast<double>(gate.tally.wins + gate.tally.draws + gate.tally.losses) / 2, gate.llr});
        chart.series.push_back(path);
    }
    return chart;
}

Chart time_chart(const RunLog& log) {
    const auto running_total = [](auto seconds_of) {
        return [seconds_of, total = 0.0](const RoundEntry& round) mutable {
            return total += seconds_of(round) / 60;
        };
    };
    const auto gate_seconds = [&](const RoundEntry& round) {
        const auto gate = static_cast<std::size_t>(round.generation - 1);
        return gate < log.gates.size() && log.gates[gate].tally.round == round.round
                   ? log.gates[gate].gate_seconds
                   : 0;
    };
    return {"Where the time went, in minutes",
            "round",
            {by_round(log, "self-play", 0,
                      running_total([](const RoundEntry& round) { return round.selfplay_seconds; })),
             by_round(log, "training", 1,
                      running_total([](const RoundEntry& round) { return round.train_seconds; })),
             by_round(log, "gates", 2, running_total(gate_seconds))}};
}

}  // namespace

std::vector<Chart> strength_charts(const RunLog& log) {
    return {strength_chart(log, "generation",
                           [](const GateEntry& gate) { return static_cast<double>(gate.generation); }),
            strength_chart(log, "CPU minutes", [](const GateEntry& gate) { return gate.cpu_seconds / 60; })};
}

std::vector<Chart> progress_charts(const RunLog& log) {
    const auto per_game = [](std::uint64_t count, const RoundEntry& round) {
        return static_cast<double>(count) / static_cast<double>(round.games);
    };
    return {
        loss_chart(log),
        gate_chart(log),
        {"Drawn self-play games, in percent",
         "round",
         {by_round(log, "", 0, [&](const RoundEntry& round) { return 100 * per_game(round.draws, round); })}},
        {"Game length in plies, and nodes a move",
         "round",
         {by_round(log, "plies", 0,
                   [&](const RoundEntry& round) { return per_game(round.positions, round); }),
          by_round(log, "nodes", 1,
                   [](const RoundEntry& round) { return static_cast<double>(round.nodes); })}},
        time_chart(log)};
}

}  // namespace nihilo
