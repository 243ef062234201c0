#include "arena/match.h"

#include <tuple>

#include "arena/tournament.h"

namespace nihilo {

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
        for (const int contestant : {0, 1})
            thinking[contestant].add(game.thinking[index(side_of(contestant, number))]);
    }
    ++pairs[total];
}

bool MatchTally::operator==(const MatchTally& other) const {
    const auto results = [](const MatchTally& of) {
        return std::tie(of.pairs, of.wins, of.draws, of.losses, of.nodes, of.plies, of.forfeits);
    };
    return results(*this) == results(other);
}

bool is_over(const MatchSettings& settings, const MatchTally& tally) {
    return pair_count(tally.pairs) >= settings.max_pairs ||
           (settings.sprt && judge(tally.pairs, *settings.sprt) != SprtVerdict::undecided);
}

OpeningSettings match_openings(const Rules& rules) {
    const auto [plies, min_lead, max_lead] = rules.info().match_openings;
    return {.plies = fitting_plies(rules, plies),
            .min_imbalance = min_lead,
            .max_imbalance = max_lead,
            .judge_nodes = 1000};
}

MatchTally play_match(const Rules& rules, const Contestant& a, const Contestant& b,
                      const MatchSettings& settings, const PairCallback& callback) {
    MatchTally tally = settings.so_far;
    if (is_over(settings, tally)) return tally;

    play_tournament(rules, std::array{a, b}, gauntlet(2), settings, {tally},
                    [&](const GamePair& pair, const MatchTally& so_far) {
                        tally = so_far;
                        return (!callback || callback(pair, tally)) && !is_over(settings, tally);
                    });
    return tally;
}

}  // namespace nihilo
