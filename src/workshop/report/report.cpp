#include "report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "data/games_file.h"
#include "data/network_io.h"
#include "report/diagnosis.h"
#include "report/discoveries.h"
#include "report/log_charts.h"
#include "report/page.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr std::size_t most_probed_networks = 12;

std::string heat_map(const Diagram& board, const std::string& piece, const std::map<int, double>& values) {
    const auto [least, most] =
        std::ranges::minmax_element(values, {}, [](const auto& cell) { return cell.second; });
    const double middle = (least->second + most->second) / 2;
    const double reach = std::max(most->second - middle, 1.0);
    std::string squares;
    for (const auto& [cell, value] : values) {
        squares += fmt::format(
            R"(<rect x="{}" y="{}" width=".94" height=".94" rx=".1" fill="{}" fill-opacity="{:.2f}">)"
            "<title>{}: {:+.0f}</title></rect>",
            cell % board.files, cell / board.files, value > middle ? "#2f6fdb" : "#d9480f",
            0.08 + 0.9 * std::abs(value - middle) / reach, escape_html(board.cells[cell].name),
            value - middle);
    }
    return fmt::format(R"(<figure><figcaption>{}</figcaption><svg viewBox="0 0 {} {}">{}</svg>)"
                       R"(<p class="legend">blue is best; ±{:.0f}</p></figure>)"
                       "\n",
                       escape_html(piece), board.files, board.ranks, squares, reach);
}

std::string openings_table(const Rules& rules, const Evaluation& network) {
    std::string rows;
    for (const Opening& opening : favourite_openings(rules, network)) {
        rows += fmt::format("<tr><td>{:+}<td>{}", opening.score.value, escape_html(opening.moves));
    }
    return "<figure><figcaption>Favourite openings</figcaption><table><tr><th>Score<th>Line" + rows +
           "</table></figure>\n";
}

std::string discoveries(const RunFolder& folder, const RunLog& log, const Rules& rules) {
    const auto network_of = [&](int generation) {
        return require(evaluation_by(read_network(folder.network(generation)), rules));
    };
    if (log.rounds.back().files.empty()) throw InputError("the last round's games are gone");
    const Probe probe(*open_games(folder.data(log.rounds.back().files.at(0))));
    std::map<std::string, std::vector<Chart::Point>> histories;
    const int stride = static_cast<int>(1 + (log.gates.size() - 1) / most_probed_networks);
    for (int generation = log.gates.back().generation; generation > 0; generation -= stride) {
        for (const auto& [piece, value] : probe.piece_values(network_of(generation))) {
            histories[piece].push_back({static_cast<double>(generation), value});
        }
    }
    Chart values{"What losing a piece costs", "generation"};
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
        "<h2>What the network discovered</h2><p>Each figure is a mean over positions from recent games. The "
        "boards show where generation {} likes {}'s pieces.</p>\n{}<div class=\"boards\">{}</div>\n",
        generation, rules.info().side_names[0], cards({values}, openings_table(rules, best)), boards);
}

std::string generations_table(const RunLog& log) {
    std::string rows;
    for (const GateEntry& gate : log.gates) {
        rows +=
            fmt::format("<tr><td>{}<td>{}<td>{}<td>{:+.0f} ± {:.0f}<td>+{} ={} −{}<td>{}\n", gate.generation,
                        duration_text(gate.seconds), escape_html(gate.arch), gate.elo, gate.elo_error,
                        gate.tally.wins, gate.tally.draws, gate.tally.losses, gate.summary());
    }
    return "<h2>Generations</h2><figure><table><tr><th>Number<th>Time<th>Architecture<th>Elo against the "
           "champion"
           "<th>Games<th>Verdict\n" +
           rows + "</table></figure>\n";
}

}  // namespace

void write_report(const RunFolder& folder, const RunLog& log) {
    const Rules& rules = *require(find_game(log.start.game), folder.log().string());
    std::string html = fmt::format(
        "<p>{}, {} games and {} positions in {}, or {} of CPU. Start: {}. Recipe: {}. Seed: "
        "{}.</p>\n",
        counted(log.gates.size(), "generation"), count_text(static_cast<double>(log.games())),
        count_text(static_cast<double>(log.positions())), duration_text(log.seconds()),
        duration_text(log.cpu_seconds()), escape_html(log.start.start), escape_html(log.start.recipe),
        log.start.seed);
    if (const std::string stall = diagnose_stall(log); !stall.empty())
        html += "<p class=\"stall\">" + escape_html(stall) + "</p>\n";
    if (!log.gates.empty()) {
        html +=
            "<h2>Strength</h2><p>Gates play at few nodes and stop at their first verdict, so these sums "
            "overstate "
            "the gain against other engines.</p>\n" +
            cards(strength_charts(log));
        try {
            html += discoveries(folder, log, rules);
        } catch (const InputError& error) {
            html += "<p class=\"stall\">The networks could not be examined: " + escape_html(error.what()) +
                    "</p>\n";
        }
    }
    if (!log.rounds.empty()) html += "<h2>The run</h2>\n" + cards(progress_charts(log));
    if (!log.gates.empty()) html += generations_table(log);
    write_file(folder.report(), html_page(rules.info().title, html));
}

}  // namespace nihilo
