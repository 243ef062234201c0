#include "tune/tuner.h"

#include <fmt/core.h>

#include <condition_variable>

#include "arena/opening_sequence.h"
#include "arena/pair.h"
#include "report/page.h"
#include "system/parallel.h"

namespace nihilo {

Tuner::Tuner(const Rules& rules, Contestant player, MatchSettings match, Spsa spsa, Journal& journal)
    : rules_(rules),
      player_(std::move(player)),
      match_(std::move(match)),
      spsa_(std::move(spsa)),
      journal_(journal) {
    for (const double value : spsa_.values()) paths_.push_back({{0, value}});
    journal.read([&](ByteSpan entry) { record(ByteReader(entry).get<Trial>()); });
}

void Tuner::record(const Trial& trial) {
    constexpr std::size_t most_points = 400;
    spsa_.record(static_cast<int>(trial.lead));
    opening_hashes_.push_back(trial.opening_hash);
    if (spsa_.trials() % trials_per_point_ != 0) return;
    for (std::size_t number = 0; number < paths_.size(); ++number) {
        paths_[number].push_back({static_cast<double>(spsa_.trials()), spsa_.values()[number]});
    }
    if (paths_.front().size() <= most_points) return;
    trials_per_point_ *= 2;
    for (std::vector<Chart::Point>& path : paths_) {
        std::erase_if(path, [&](const Chart::Point& at) {
            return static_cast<std::int64_t>(at.x) % trials_per_point_ != 0;
        });
    }
}

void Tuner::run(const std::function<bool()>& go_on) {
    const std::int64_t first = spsa_.trials();
    if (first >= match_.max_pairs) return;
    match_.openings_so_far = opening_hashes_;
    OpeningSequence openings(rules_, match_);

    std::mutex mutex;
    std::condition_variable recorded;
    bool ended = false;
    const auto end = [&] {
        const std::scoped_lock lock(mutex);
        ended = true;
        recorded.notify_all();
    };
    // A trial waits for those that it starts from. After the end, its result is not used.
    const auto play = [&](const PairPlayers& players, OpeningGenerator& generator,
                          std::int64_t number) -> Trial {
        std::unique_lock lock(mutex);
        recorded.wait(lock, [&] { return ended || number < spsa_.trials() + Spsa::lag; });
        if (ended) return {};
        const auto [up, down] = spsa_.rivals(number);
        lock.unlock();

        std::array budgets{player_.budget, player_.budget};
        budgets[0].parameters = std::make_shared<const SearchParameters>(up);
        budgets[1].parameters = std::make_shared<const SearchParameters>(down);
        const std::unique_ptr<Board> opening = openings.take(number, generator);
        MatchTally tally;
        tally.add(play_pair(*opening, players, budgets, match_).games);
        return {opening->hash(), tally.wins - tally.losses};
    };
    const auto save = [&](const Trial& trial) {
        const std::scoped_lock lock(mutex);
        if (ended) return false;
        Bytes entry;
        ByteWriter(entry).put<Trial>(trial);
        journal_.append(entry);
        record(trial);
        ended = !go_on();
        recorded.notify_all();
        return !ended;
    };
    // A thread that fails must release those that wait for its trial.
    const auto or_end = [&](const auto& work) {
        try {
            return work();
        } catch (...) {
            end();
            throw;
        }
    };
    const auto make_worker = [&] {
        return [&, players = PairPlayers{player_.players(), player_.players()},
                generator = openings.generator()](std::uint64_t i) mutable {
            return or_end([&] { return play(players, generator, first + static_cast<std::int64_t>(i)); });
        };
    };
    map_in_order(match_.max_pairs - first, match_.threads, make_worker,
                 [&](const Trial& trial) { return or_end([&] { return save(trial); }); });
}

std::string Tuner::page() const {
    std::vector<Chart> charts;
    for (std::size_t number = 0; number < paths_.size(); ++number) {
        const ParameterInfo& parameter = *spsa_.tuned()[number];
        std::vector<Chart::Point> path = paths_[number];
        path.push_back({static_cast<double>(spsa_.trials()), spsa_.values()[number]});
        const std::string title = fmt::format("{}: from {:.0f} to {:.0f}, with a step of {}", parameter.name,
                                              path.front().y, path.back().y, parameter.step);
        charts.push_back({title, "pairs of games", {{"", std::move(path)}}});
    }
    return html_page(
        fmt::format("Tuning the search for {}", rules_.info().title),
        fmt::format("<p>The path of each number over {} pairs of games. Noise alone moves a number by about "
                    "a step in "
                    "5,000 pairs, so trust only a steady trend, and test the result with a match.</p>\n{}",
                    spsa_.trials(), cards(charts)));
}

}  // namespace nihilo
