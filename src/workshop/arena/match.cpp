#include "arena/match.h"

#include "arena/opening_sequence.h"
#include "system/parallel.h"

namespace nihilo {
namespace {

/// One thread's players.
class Table {
public:
    Table(const Contestant& a, const Contestant& b, const MatchSettings& settings)
        : players_{a.players(), b.players()},
          conditions_{{a.budget, b.budget}, settings.clock,       settings.adjudication,
                      settings.max_plies,   settings.time_margin, settings.monitor.stop} {}

    GamePair play_pair(const Board& opening) const {
        GameConditions reversed = conditions_;
        std::swap(reversed.budgets[0], reversed.budgets[1]);
        return {play_game(opening, {players_[0].get(), players_[1].get()}, conditions_),
                play_game(opening, {players_[1].get(), players_[0].get()}, reversed)};
    }

private:
    std::array<std::unique_ptr<Player>, 2> players_;
    GameConditions conditions_;
};

}  // namespace

double MatchTally::draw_rate() const {
    return games() == 0 ? 0 : static_cast<double>(draws) / static_cast<double>(games());
}

void MatchTally::add(const GamePair& pair) {
    int total = 0;
    for (int number = 0; number < 2; ++number) {
        const PlayedGame& game = pair[number];
        const int earned = half_points(game.outcome, side_of(0, number));
        total += earned;
        ++(earned == 2 ? wins : earned == 1 ? draws : losses);
        if (game.forfeit) ++forfeits[earned == 0 ? 0 : 1][static_cast<int>(*game.forfeit)];
        plies += std::ssize(game.choices);
        for (const Choice& choice : game.choices) nodes += choice.nodes;
    }
    ++pairs[total];
}

OpeningSettings match_openings(const Rules& rules) {
    const auto [plies, min_lead, max_lead] = rules.info().match_openings;
    return {.plies = plies, .min_imbalance = min_lead, .max_imbalance = max_lead, .judge_nodes = 1000};
}

MatchTally play_match(const Rules& rules, const Contestant& a, const Contestant& b,
                      const MatchSettings& settings, const PairCallback& callback) {
    MatchTally tally = settings.so_far;
    const auto undecided = [&] {
        return !settings.sprt || judge(tally.pairs, *settings.sprt) == SprtVerdict::undecided;
    };
    const std::int64_t first = pair_count(tally.pairs);
    if (first >= settings.max_pairs || !undecided()) return tally;

    OpeningSequence openings(rules, settings);
    const auto make_worker = [&] {
        return [&, table = Table(a, b, settings)](std::uint64_t i) {
            return table.play_pair(*openings.take(first + static_cast<std::int64_t>(i)));
        };
    };
    map_in_order(settings.max_pairs - first, settings.threads, make_worker, [&](const GamePair& pair) {
        tally.add(pair);
        return (!callback || callback(pair, tally)) && undecided();
    });
    return tally;
}

}  // namespace nihilo
