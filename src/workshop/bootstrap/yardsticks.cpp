#include "bootstrap/yardsticks.h"

#include <fmt/core.h>

#include <algorithm>

#include "arena/match.h"
#include "bootstrap/pace.h"
#include "players/engine_player.h"
#include "players/nets.h"
#include "system/journal.h"

namespace nihilo {
namespace {

// The shares of the run's work that the matches may cost.
constexpr double share_on_the_way = 0.05;
constexpr double share_at_the_end = 0.1;

constexpr std::int64_t pairs_worth_playing_on_the_way = 10;
constexpr std::int64_t least_closing_pairs = 5;

/// In a game without a hand-written evaluation, `classical` counts material.
bool has_hand_written_evaluation(const Rules& rules) {
    Engine classical(rules, {.kind = Evaluation::Kind::classical}, 0);
    Engine material(rules, {.kind = Evaluation::Kind::material}, 0);
    Random random(1);
    std::unique_ptr<Board> board = rules.start();
    for (int ply = 0; ply < 200; ++ply) {
        if (classical.evaluate(*board) != material.evaluate(*board)) return true;
        if (!board->play(random.pick(board->legal_moves())) || board->verdict().over()) board = rules.start();
    }
    return false;
}

std::vector<YardstickMatch> matches_of(const RunSnapshot& run, int generation, std::int64_t pairs) {
    std::vector<YardstickMatch> matches;
    pairs = std::min(pairs, run.stage().yardstick.pairs);
    if (pairs == 0) return matches;
    for (const auto& [yardstick, opponent] : yardsticks_of(run.rules))
        matches.push_back({generation, yardstick, opponent, pairs});
    return matches;
}

/// The entry that the match adds to. A release that ships another network begins afresh.
YardstickEntry entry_so_far(const RunSnapshot& run, const YardstickMatch& match) {
    const std::string fingerprint = match.opponent.network ? player_name(run, match.opponent) : "";
    const YardstickEntry* earlier = run.log.yardstick(match.generation, match.yardstick);
    if (earlier && earlier->fingerprint == fingerprint) return *earlier;
    return {.generation = match.generation, .opponent = match.yardstick, .fingerprint = fingerprint};
}

/// As `nihilo match --adjudicate` has them, so every run meets the same openings.
MatchSettings yardstick_settings(const RunSnapshot& run, const WorkContext& context) {
    return {.adjudication = {.win_plies = 6, .draw_plies = 12},
            .max_plies = run.stage().gate.max_plies,
            .openings = match_openings(run.rules),
            .opening_judge = Evaluation{.kind = Evaluation::Kind::classical},
            .threads = context.threads,
            .monitor = {.stop = context.monitor.stop}};
}

}  // namespace

std::vector<std::pair<Yardstick, Evaluation>> yardsticks_of(const Rules& rules) {
    std::vector<std::pair<Yardstick, Evaluation>> yardsticks;
    if (has_hand_written_evaluation(rules)) {
        yardsticks.emplace_back(Yardstick::classical, find_evaluation("classical", rules));
    } else {
        yardsticks.emplace_back(Yardstick::material, find_evaluation("material", rules));
    }
    if (const Evaluation shipped = find_evaluation("default", rules); shipped.network)
        yardsticks.emplace_back(Yardstick::shipped, shipped);
    return yardsticks;
}

std::vector<YardstickMatch> matches_on_the_way(const RunSnapshot& run) {
    if (!run.log.ends_with_gate() || !run.log.gates.back().promoted()) return {};
    int paid_until = 0;
    for (const YardstickEntry& entry : run.log.yardsticks) {
        if (entry.tally.round < std::ssize(run.log.rounds)) paid_until = entry.tally.round;
    }
    const std::int64_t pairs = yardstick_pairs(run.log, paid_until, share_on_the_way);
    if (pairs < pairs_worth_playing_on_the_way) return {};
    return matches_of(run, run.log.champion_generation(), pairs);
}

std::vector<YardstickMatch> closing_matches(const RunSnapshot& run) {
    if (run.log.gates.empty()) return {};
    return matches_of(run, run.log.final_generation(),
                      std::max(yardstick_pairs(run.log, 0, share_at_the_end), least_closing_pairs));
}

std::optional<YardstickEntry> play_yardstick(const RunSnapshot& run, const YardstickMatch& match,
                                             double deadline, const WorkContext& context) {
    const double began = context.clock.seconds();
    const CpuUse cpu_before = cpu_use();
    YardstickEntry entry = entry_so_far(run, match);
    const auto played = [&] { return pair_count(entry.tally.pairs); };
    const std::string doing = fmt::format("measuring generation {}", match.generation);
    const auto wants_more = [&] {
        context.show_activity(doing);
        return played() < match.pairs &&
               (context.clock.seconds() < deadline || played() < least_closing_pairs);
    };
    // A champion's file is restored if it is lost, but nobody needs that of a candidate that failed.
    const Path file = run.folder.network(match.generation);
    if (!wants_more() || !std::filesystem::exists(file)) return std::nullopt;

    const Evaluation own = find_evaluation(file.string(), run.rules);
    Journal journal(run.folder.unfinished_yardstick(),
                    {{"network", player_name(run, own)},
                     {"opponent", std::string(to_string(match.yardstick)) + entry.fingerprint},
                     {"first pair", std::to_string(played())}},
                    Existing::replace, context.monitor);
    journal.read([&](ByteSpan half_points) { entry.tally.add(half_points[0], half_points[1]); });

    MatchSettings settings = yardstick_settings(run, context);
    settings.max_pairs = match.pairs;
    settings.so_far.pairs = entry.tally.pairs;
    const MoveBudget budget{.hard_nodes = yardstick_nodes};
    const auto contestant = [&](const Evaluation& evaluation) {
        return Contestant{"", engine_players(run.rules, evaluation, budget, {}, context.pool.get()), budget};
    };
    play_match(run.rules, contestant(own), contestant(match.opponent), settings,
               [&](const GamePair& pair, const MatchTally& /*so_far*/) {
                   const auto earned = [&](int game) {
                       return static_cast<std::uint8_t>(half_points(pair[game].outcome, side_of(0, game)));
                   };
                   journal.append(std::array{earned(0), earned(1)});
                   entry.tally.add(earned(0), earned(1));
                   return wants_more();
               });

    const EloEstimate estimate = estimate_elo(entry.tally.pairs);
    entry.tally.round = static_cast<int>(run.log.rounds.size());
    entry.elo = estimate.elo;
    entry.elo_error = estimate.error;
    entry.seconds = context.clock.seconds();
    entry.match_seconds = entry.seconds - began;
    entry.cpu_seconds = context.clock.cpu_seconds();
    entry.match_cpu = cpu_use().since(cpu_before);
    return entry;
}

}  // namespace nihilo
