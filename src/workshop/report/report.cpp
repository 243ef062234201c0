#include "report/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/games_file.h"
#include "data/network_io.h"
#include "report/diagnosis.h"
#include "report/discoveries.h"
#include "report/heat_map.h"
#include "report/log_charts.h"
#include "report/page.h"
#include "report/strength.h"
#include "report/triviality.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr std::size_t most_probed_networks = 12;

std::string openings_table(const Rules& rules, const Evaluation& network) {
    std::string rows;
    for (const Opening& opening : favourite_openings(rules, network)) {
        rows += fmt::format("<tr><td>{:+}<td>{}", opening.score.value, escape_html(opening.moves));
    }
    return fmt::format(
        "<figure><figcaption>Favourite openings</figcaption><table><tr><th>Points for "
        "{}<th>Moves{}</table></figure>\n",
        escape_html(rules.info().side_names[0]), rows);
}

std::string discoveries(const RunFolder& folder, const RunLog& log, const Rules& rules) {
    const auto network_of = [&](int generation) {
        return require(evaluation_by(read_network(folder.network(generation)), rules));
    };
    const std::vector<std::string>& files = log.last_usual_round().files;
    if (files.empty()) throw InputError("the last round's games are gone");
    const Probe probe(*open_games(folder.data(files.front())));
    std::map<std::string, std::vector<Chart::Point>> histories;
    const int stride = static_cast<int>(1 + (log.gates.size() - 1) / most_probed_networks);
    for (int generation = log.gates.back().generation; generation > 0; generation -= stride) {
        for (const auto& [piece, value] : probe.piece_values(network_of(generation))) {
            histories[piece].push_back({static_cast<double>(generation), value});
        }
    }
    Chart values{.title = "What losing a piece costs",
                 .x_label = "generation",
                 .y_label = "points of score",
                 .across = Chart::Across::counts};
    for (const auto& [piece, points] : histories) {
        values.series.push_back({fmt::format("{} {:.0f}", piece, points[0].y), points,
                                 points.size() > 1 ? Chart::Style::line : Chart::Style::dots,
                                 static_cast<int>(values.series.size())});
    }
    std::ranges::sort(values.series, {}, [](const Chart::Series& series) { return -series.points[0].y; });

    const int generation = log.champion() ? log.champion()->generation : log.gates.back().generation;
    const Evaluation best = network_of(generation);
    std::string boards;
    for (const auto& [piece, by_cell] : probe.square_values(best))
        boards += heat_map(rules.start()->diagram(), piece, by_cell);
    return fmt::format(
        "<h2>What the network discovered</h2><p>Scores are in the network's own points: with a lead of {} it "
        "expects "
        "a result of 73%, where a win is 100% and a draw 50%. Each figure is a mean over positions from "
        "recent "
        "games.</p>\n{}<h2>Where {}'s pieces like to stand</h2><p>According to generation {}. Blue squares "
        "score "
        "best, and orange ones worst. Grey ones were not tried.</p><div class=\"boards\">{}</div>\n",
        best.network->quantisation.score_scale, cards({values}, openings_table(rules, best)),
        escape_html(rules.info().side_names[0]), generation, boards);
}

std::string strength_section(const RunLog& log, const Rules& rules) {
    std::string html =
        "<h2>Strength</h2><p>Elo is the lead of one player over another: 0 is level, and +200 takes three "
        "points in "
        "four. After ± comes the margin of error (95%), which the charts show as bars.</p>\n";
    const RunStrength strength = strength_of(rules.info(), log);
    if (strength.matches.empty()) {
        html += fmt::format(
            "<p>Generation {} has not played the fixed opponents. A run does that as it ends.</p>\n",
            strength.generation);
    } else {
        html += "<figure class=\"result\"><figcaption>What this run made</figcaption><p>" +
                strength_heading(strength) + "</p><ul>";
        for (const YardstickEntry& match : strength.matches) {
            html += fmt::format("<li>Against {}: {}", opponent_name(match.opponent),
                                result_text(match.tally, match.elo, match.elo_error));
        }
        html += "</ul>";
        if (strength.rating)
            html += "<p class=\"rating\">" + escape_html(rating_text(*strength.rating)) + "</p>";
        html += "</figure>\n";
    }
    return html + cards(strength_charts(log));
}

std::string generations_table(const RunLog& log) {
    std::string rows;
    for (const GateEntry& gate : log.gates) {
        rows += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td>{}<td>{}\n", gate.generation,
                            duration_text(gate.seconds), escape_html(gate.arch), opponent_name(log, gate),
                            result_text(gate.tally, gate.elo, gate.elo_error), gate.summary());
    }
    return "<h2>Generations</h2><figure><table "
           "class=\"generations\"><tr><th>Number<th>Time<th>Network<th>Against"
           "<th>Games<th>Verdict\n" +
           rows + "</table></figure>\n";
}

}  // namespace

void write_report(const RunFolder& folder, const RunLog& log) {
    const Rules& rules = folder.game_of(log);
    std::string html = fmt::format(
        "<p>{}, {} games and {} positions in {}, or {} of CPU. Start: {}. Recipe: {}. Seed: "
        "{}.</p>\n",
        counted(log.gates.size(), "generation"), count_text(static_cast<double>(log.games())),
        count_text(static_cast<double>(log.positions())), duration_text(log.seconds()),
        duration_text(log.cpu_seconds()), escape_html(log.start.start), escape_html(log.start.recipe),
        log.start.seed);
    if (log.start.engine) html += "<p>" + escape_html(log.start.engine->name) + " played the games.</p>\n";
    if (const std::optional<Triviality> trivial = triviality_of(rules.info(), log))
        html += "<p class=\"stall\">" + escape_html(trivial->text) + "</p>\n";
    if (const std::string stall = diagnose_stall(log); !stall.empty())
        html += "<p class=\"stall\">" + escape_html(stall) + "</p>\n";
    if (!log.gates.empty()) {
        html += strength_section(log, rules);
        try {
            html += discoveries(folder, log, rules);
        } catch (const InputError& error) {
            html += "<p class=\"stall\">The networks could not be examined: " + escape_html(error.what()) +
                    "</p>\n";
        }
    }
    if (!log.rounds.empty()) html += "<h2>The run</h2>\n" + cards(progress_charts(log));
    if (!log.gates.empty()) html += generations_table(log);
    if (!log.start.rules.empty())
        html += "<h2>The rules</h2><figure><pre>" + escape_html(log.start.rules) + "</pre></figure>\n";
    write_file(folder.report(), html_page(rules.info().title, html));
}

}  // namespace nihilo
