#include "arena/tournament.h"

#include <fmt/core.h>

#include "arena/opening_sequence.h"
#include "arena/pair.h"
#include "system/parallel.h"
#include "system/units.h"

namespace nihilo {
namespace {

/// One thread's players. An outside engine is slow to start, so they wait here between their pairs.
class Bench {
public:
    explicit Bench(std::span<const Contestant> contestants)
        : contestants_(contestants), waiting_(contestants.size()) {}

    PlayedPair play(Pairing pairing, const Board& opening, const MatchSettings& settings) {
        const auto [a, b] = pairing;
        PairPlayers players{call_up(a), call_up(b)};
        PlayedPair pair =
            play_pair(opening, players, {contestants_[a].budget, contestants_[b].budget}, settings);
        if (contestants_.size() <= most_kept) {
            waiting_[a] = std::move(players[0]);
            waiting_[b] = std::move(players[1]);
        }
        return pair;
    }

private:
    /// A larger field, on every thread, could fill the memory. Its players are made anew for each pair.
    static constexpr std::size_t most_kept = 8;

    std::unique_ptr<Player> call_up(int place) {
        return waiting_[place] ? std::move(waiting_[place]) : contestants_[place].players();
    }

    std::span<const Contestant> contestants_;
    std::vector<std::unique_ptr<Player>> waiting_;
};

}  // namespace

std::vector<Pairing> round_robin(int contestants) {
    std::vector<Pairing> pairings;
    for (int a = 0; a < contestants; ++a) {
        for (int b = a + 1; b < contestants; ++b) pairings.push_back({a, b});
    }
    return pairings;
}

std::vector<Pairing> gauntlet(int contestants) {
    std::vector<Pairing> pairings;
    for (int b = 1; b < contestants; ++b) pairings.push_back({0, b});
    return pairings;
}

void play_tournament(const Rules& rules, std::span<const Contestant> contestants,
                     std::span<const Pairing> pairings, const MatchSettings& settings,
                     std::vector<MatchTally> tallies, const PairCallback& callback) {
    const std::int64_t matches = std::ssize(pairings);
    std::int64_t first = 0;
    for (const MatchTally& tally : tallies) first += pair_count(tally.pairs);

    OpeningSequence openings(rules, settings, first);
    const auto make_worker = [&] {
        return [&, bench = Bench(contestants), generator = openings.generator()](std::uint64_t i) mutable {
            const std::int64_t number = first + static_cast<std::int64_t>(i);
            const std::int64_t match = number % matches;
            // Each match reads on through a book, so that it repeats no opening before it has played them
            // all.
            const std::int64_t opening =
                settings.book ? match * settings.max_pairs + number / matches : number;
            return bench.play(pairings[match], *openings.take(opening, generator), settings);
        };
    };
    std::int64_t played = first;
    const auto count = [&](const PlayedPair& pair) {
        MatchTally& tally = tallies[played++ % matches];
        tally.add(pair.games);
        tally.replays += pair.replays;
        const bool go_on = callback(pair.games, tally);
        if (pair.replays > 0) {
            settings.monitor.say(
                fmt::format("Pair {} was played again, because the match was paused during it.", played));
        }
        return go_on;
    };
    map_in_order(matches * settings.max_pairs - first, settings.threads, make_worker, count);
    if (openings.ran_out()) {
        settings.monitor.say(fmt::format("Only {} could be found, so pairs have repeated them.",
                                         counted(openings.different_openings(), "different opening")));
    }
}

}  // namespace nihilo
