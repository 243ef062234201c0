#include "report/triviality.h"

#include <fmt/format.h>

#include "system/units.h"

namespace nihilo {
namespace {

// Random openings and shallow searches hand either side some won games, so even a trivial game has
// exceptions. Of 4x4 tic-tac-toe's games, a tenth are won.
constexpr double overwhelming_wins = 0.9;
constexpr double overwhelming_draws = 0.85;
/// A gate's openings are level, so nearly all its games are drawn in a game where self-play has only most.
constexpr double most_games = 2.0 / 3;
constexpr double nearly_all_games = 0.95;
constexpr std::uint64_t least_games = 100;

std::string result_words(const GameInfo& game, Outcome outcome) {
    if (outcome == Outcome::draw) return "drawn";
    return fmt::format("won for {}", game.side_names[outcome == Outcome::first_wins ? 0 : 1]);
}

std::string proof_words(const Solution& solution) {
    const std::string search = solution.positions == 0
                                   ? "A search from the start"
                                   : fmt::format("A search of all its {} positions", solution.positions);
    if (solution.outcome == Outcome::draw) return search + " proves that neither side can force a win.";
    return fmt::format("{} proves a forced win, which against its best defence takes {}: {}.", search,
                       counted((solution.line.size() + 1) / 2, "move"), fmt::join(solution.line, " "));
}

/// From the games of the last whole generation. The first has players that know nothing, and does not count.
std::optional<Triviality> judged_by_results(const GameInfo& game, const RunLog& log) {
    if (log.gates.size() < 2) return std::nullopt;
    const GateEntry& gate = log.gates.back();
    std::uint64_t games = 0;
    std::uint64_t draws = 0;
    std::uint64_t first_wins = 0;
    for (const RoundEntry& round : log.rounds) {
        if (round.generation != gate.generation) continue;
        games += round.games;
        draws += round.draws;
        first_wins += round.first_side_wins;
    }
    if (games < least_games) return std::nullopt;

    const auto reaches = [](auto count, double share, auto total) {
        return static_cast<double>(count) >= share * static_cast<double>(total);
    };
    const auto finding = [&](Outcome outcome, std::uint64_t count, const std::string& more = "") {
        return Triviality{
            outcome, false,
            fmt::format("This game looks trivially {}: so were {} of generation {}'s {} games "
                        "against itself, from random openings{}. That is evidence, and no proof.",
                        result_words(game, outcome), count, gate.generation, games, more)};
    };
    for (const auto& [outcome, count] :
         {std::pair(Outcome::first_wins, first_wins), std::pair(Outcome::draw, draws),
          std::pair(Outcome::second_wins, games - draws - first_wins)}) {
        const double share = outcome == Outcome::draw ? overwhelming_draws : overwhelming_wins;
        if (reaches(count, share, games)) return finding(outcome, count);
    }
    if (!reaches(draws, most_games, games) ||
        !reaches(gate.tally.draws, nearly_all_games, gate.tally.games()))
        return std::nullopt;
    return finding(Outcome::draw, draws,
                   fmt::format(", and {} of the {} in its match", gate.tally.draws, gate.tally.games()));
}

}  // namespace

std::optional<Triviality> triviality_of(const GameInfo& game, const RunLog& log) {
    if (const std::optional<Solution>& solution = log.start.solution) {
        return Triviality{solution->outcome, true,
                          fmt::format("This game is trivially {}. {}", result_words(game, solution->outcome),
                                      proof_words(*solution))};
    }
    // A game that is written in C++ is known to be sound, so there such results are the recipe's fault.
    return log.start.rules.empty() ? std::nullopt : judged_by_results(game, log);
}

}  // namespace nihilo
