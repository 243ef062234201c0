// Where games begin: after random plies, which need no knowledge of the game, or at a book's openings.
#pragma once

#include "data/book.h"
#include "search/engine.h"

namespace nihilo {

struct OpeningSettings {
    int plies = 8;  ///< Half of the openings have one more, so that either side may be first to think.
    /// With a judge, an opening is kept only if a short search puts one side ahead by this much...
    int min_imbalance = 0;
    /// ...and by no more than this.
    int max_imbalance = 400;
    int judge_nodes = 300;
    double shuffled_share = 0;  ///< These begin at one of the game's shuffled starts.
};

/// `usual`, or fewer for a game from a rules file in which so many random plies would leave little to play.
int fitting_plies(const Rules& rules, int usual);

/// Random moves until only a few pieces are left, which reaches endings that sensible play seldom does. Null
/// if this game ended first.
std::unique_ptr<Board> random_ending(const Rules& rules, Random& random);

/// True with that chance. A chance of 0 draws no number, so that it leaves the stream as it is.
bool happens(double chance, Random& random);

/// One per thread.
class OpeningGenerator {
public:
    /// Without a judge, every unfinished opening will do. A judge that is no network cannot tell what unequal
    /// armies are worth, so leads then count from the material at the game's start.
    OpeningGenerator(const Rules& rules, const OpeningSettings& settings, const Evaluation* judge = nullptr);

    /// A board with the random plies played, in a position that is not over, nor forced if that can be
    /// helped. It depends on `random` alone. If the judge accepts none of many tries, it is the nearest miss.
    std::unique_ptr<Board> generate(Random& random);

private:
    std::unique_ptr<Board> play_at_random(Random& random) const;

    const Rules& rules_;
    OpeningSettings settings_;
    std::optional<Engine> judge_;
    Score level_;  ///< What the judge gives the first side when neither leads.
};

/// A book's openings in a shuffled order, for self-play. Any thread may use it.
class BookOpenings {
public:
    /// Random plies follow an opening: `plies` of them when it is first used, and `plies_on_repeats` once the
    /// book has run out, since the same opening would give the same game. The book must outlive this.
    BookOpenings(const Book& book, Random order, int plies, int plies_on_repeats);

    std::unique_ptr<Board> of_game(std::uint64_t game, Random& random) const;

private:
    const Book& book_;
    std::vector<std::uint32_t> order_;
    int plies_;
    int plies_on_repeats_;
};

}  // namespace nihilo
