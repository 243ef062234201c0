#include "cli/tournament_reporter.h"

#include <fmt/format.h>

#include "cli/match_reporter.h"
#include "system/units.h"

namespace nihilo {
namespace {

/// One player's matches, summed as though it had been A in all of them.
MatchTally total_of(const SavedMatch& tournament, int player) {
    MatchTally total;
    for (std::size_t match = 0; match < tournament.pairings().size(); ++match) {
        const MatchTally& tally = tournament.tallies()[match];
        for (const int seat : {0, 1}) {
            if (tournament.pairings()[match][seat] != player) continue;
            total.wins += seat == 0 ? tally.wins : tally.losses;
            total.draws += tally.draws;
            total.losses += seat == 0 ? tally.losses : tally.wins;
            total.thinking[0].add(tally.thinking[seat]);
            for (int kind = 0; kind < 3; ++kind) total.forfeits[0][kind] += tally.forfeits[seat][kind];
        }
    }
    return total;
}

/// Its text is the player's row of the list.
Answer rating_entry(const SavedMatch& tournament, const Rating& rating, int rank) {
    const MatchTally total = total_of(tournament, rating.player);
    const std::string& name = tournament.names()[rating.player];
    const double points = static_cast<double>(2 * total.wins + total.draws) / 2;
    const double milliseconds = total.thinking[0].milliseconds_per_move();
    Answer entry;
    entry.set_text("player", name);
    entry.set("elo", rating.elo);
    entry.set("elo_error", rating.error);
    if (rating.superiority) entry.set("superiority", *rating.superiority);
    entry.set("games", total.games());
    entry.set("points", points);
    entry.set("wins", total.wins);
    entry.set("draws", total.draws);
    entry.set("losses", total.losses);
    for (int kind = 0; kind < 3; ++kind) entry.set(forfeit_keys[kind], total.forfeits[0][kind]);
    entry.set("milliseconds_per_move", milliseconds);
    entry.text = fmt::format("{:>4} {:>8.1f} {:>6.1f} {:>5} {:>6} {:>5.1f}% {:>4.0f}% {:>8.2f}  {}\n", rank,
                             rating.elo, rating.error,
                             rating.superiority ? fmt::format("{:.0f}%", 100 * *rating.superiority) : "",
                             total.games(), 100 * points / static_cast<double>(total.games()),
                             100 * total.draw_rate(), milliseconds, name);
    return entry;
}

/// Rounds begin with the first player's matches, so all who have played are of one group.
void report_ratings(Answer& answer, const SavedMatch& tournament, std::optional<Anchor> anchor) {
    const std::vector<std::string>& names = tournament.names();
    std::vector<MatchResult> results;
    results.reserve(tournament.pairings().size());
    for (std::size_t match = 0; match < tournament.pairings().size(); ++match)
        results.push_back({tournament.pairings()[match], tournament.tallies()[match].pairs});
    const RatingList list = rate(static_cast<int>(names.size()), results, anchor);
    const auto is_rated = [&](int player) {
        return std::ranges::count(list.ratings, player, &Rating::player) > 0;
    };

    std::vector<Answer> entries;
    entries.reserve(list.ratings.size());
    for (const Rating& rating : list.ratings)
        entries.push_back(rating_entry(tournament, rating, static_cast<int>(entries.size()) + 1));
    answer.text += "\nRank      Elo    +/-   LOS  Games  Score Draws  ms/move  Player\n";
    answer.add_list("ratings", std::move(entries));
    if (anchor && is_rated(anchor->player)) {
        answer.set_text("anchor", names[anchor->player]);
        answer.text += fmt::format("Ratings and errors are relative to {}.\n", names[anchor->player]);
    } else {
        answer.text += "Ratings and errors are relative to the players' average.\n";
    }
    for (int player = 0; player < std::ssize(names); ++player) {
        if (!is_rated(player)) answer.text += fmt::format("{} has not played yet.\n", names[player]);
    }
    std::vector<Answer> sweeps(list.sweeps.size());
    for (std::size_t i = 0; i < sweeps.size(); ++i) {
        const auto [winner, loser] = list.sweeps[i];
        sweeps[i].set_text("winner", names[winner]);
        sweeps[i].set_text("loser", names[loser]);
        sweeps[i].text = fmt::format("{} won every game against {}, so its lead may be far larger.\n",
                                     names[winner], names[loser]);
    }
    answer.add_list("sweeps", std::move(sweeps));
}

void report_matches(Answer& answer, const SavedMatch& tournament) {
    std::vector<Answer> entries;
    for (std::size_t match = 0; match < tournament.pairings().size(); ++match) {
        const MatchTally& tally = tournament.tallies()[match];
        if (tally.games() == 0) continue;
        const auto [a, b] = tournament.pairings()[match];
        const EloEstimate estimate = estimate_elo(tally.pairs);
        Answer& entry = entries.emplace_back();
        entry.set("players", std::vector{tournament.names()[a], tournament.names()[b]});
        set_results(entry, tally);
        entry.set("elo", estimate.elo);
        entry.set("elo_error", estimate.error);
        entry.text = fmt::format("{:>+13.1f} {:>6.1f} {:>5} {:>6} {:>6}  {} against {}\n", estimate.elo,
                                 estimate.error, tally.wins, tally.draws, tally.losses, tournament.names()[a],
                                 tournament.names()[b]);
    }
    answer.text += "\n          Elo    +/-   Won  Drawn   Lost  Match\n";
    answer.add_list("matches", std::move(entries));
}

}  // namespace

Answer tournament_answer(std::string_view kind, const MatchSettings& settings, const SavedMatch& tournament,
                         std::optional<Anchor> anchor) {
    const std::vector<std::string>& names = tournament.names();
    const std::int64_t max_pairs = settings.max_pairs * std::ssize(tournament.pairings());
    Answer answer;
    answer.set("players", names);
    answer.set_text("tournament", kind);
    answer.set_text("status", tournament.pairs() == max_pairs ? "finished" : "interrupted");
    answer.set("games", 2 * tournament.pairs());
    answer.set("max_pairs", settings.max_pairs);
    answer.text = fmt::format("A {} of {} players\n", kind, names.size());
    report_openings(answer, settings, tournament.tally());
    answer.text += fmt::format("Games     {} of {}, with {} in each match\n", 2 * tournament.pairs(),
                               2 * max_pairs, counted(settings.max_pairs, "pair"));
    std::int64_t replays = 0;
    for (const MatchTally& tally : tournament.tallies()) replays += tally.replays;
    report_replays(answer, replays);
    for (int player = 0; player < std::ssize(names); ++player)
        answer.text += forfeit_line(names[player], total_of(tournament, player).forfeits[0]);
    report_first_forfeits(answer, tournament);
    report_ratings(answer, tournament, anchor);
    report_matches(answer, tournament);
    return answer;
}

}  // namespace nihilo
