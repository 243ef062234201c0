// A match between two contestants, A and B, in pairs of games: one opening, played from both sides.
// Pair n's opening depends only on the seed and n, and pairs count in that order. So a match without a
// clock has the same result on any number of threads, and whether or not it was stopped and resumed.
#pragma once

#include "arena/statistics.h"
#include "data/book.h"
#include "selfplay/game.h"
#include "selfplay/openings.h"

namespace nihilo {

struct Contestant {
    std::string name;
    PlayerFactory players;
    MoveBudget budget;
};

/// Game 0 has A as the first side, and game 1 has B.
using GamePair = std::array<PlayedGame, 2>;

/// The side of a contestant (0 for A, 1 for B) in one game of a pair.
constexpr Side side_of(int contestant, int game) {
    return contestant == game ? Side::first : Side::second;
}

/// Results are A's.
struct MatchTally {
    PairCounts pairs{};
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
    std::int64_t nodes = 0;  ///< Of both contestants.
    std::int64_t plies = 0;  ///< After the openings.
    /// By contestant, then by Forfeit::Kind. They count as that contestant's losses too.
    std::array<std::array<std::int64_t, 3>, 2> forfeits{};
    std::array<ThinkingTime, 2> thinking{};  ///< By contestant.
    std::int64_t replays = 0;                ///< How often a pair was begun again because of a pause.

    std::int64_t games() const { return wins + draws + losses; }
    /// From 0 to 1.
    double draw_rate() const;
    void add(const GamePair& pair);

    /// Whether the games went alike, however long they took.
    bool operator==(const MatchTally& other) const;
};

struct MatchSettings {
    std::int64_t max_pairs = 100;  ///< With those of `so_far`.
    std::optional<Sprt> sprt;      ///< Its verdict ends the match.
    std::optional<Clock> clock;
    std::int64_t time_margin = 0;
    Adjudication adjudication;
    int max_plies = 1000;
    OpeningSettings openings;
    std::optional<Evaluation> opening_judge;
    /// Generated openings may repeat. The pairs are then independent draws, which is just as fair, and a
    /// pair's opening can be made without those before it.
    bool openings_may_repeat = false;
    /// If there is one, openings come from it, shuffled, and repeat only when all have been played.
    const Book* book = nullptr;
    Random random{1};
    int threads = 1;
    Monitor monitor;
    MatchTally so_far;  ///< The match resumes after these pairs.
    /// The hashes of their openings, if they were kept. That spares generating them again to avoid repeats.
    std::vector<std::uint64_t> openings_so_far;
};

/// Whether a match with this tally has all its pairs, or its SPRT's verdict.
bool is_over(const MatchSettings& settings, const MatchTally& tally);

/// Settings under which judged openings give a match of this game enough decisive results.
OpeningSettings match_openings(const Rules& rules);

/// Gets each pair in order, with the tally that includes it. It returns false to stop the match.
using PairCallback = std::function<bool(const GamePair&, const MatchTally&)>;

/// A pair that a pause may have made unfair is played again. Throws Interrupted if a stop is requested; the
/// last tally that the callback got can then be resumed.
MatchTally play_match(const Rules& rules, const Contestant& a, const Contestant& b,
                      const MatchSettings& settings, const PairCallback& callback = {});

}  // namespace nihilo
