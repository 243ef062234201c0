#include "arena/match.h"

#include <gtest/gtest.h>

#include <set>

#include "players/engine_player.h"

namespace nihilo {
namespace {

const Rules& any_game() {
    return *all_games().front();
}

Contestant searcher(std::int64_t nodes, const Rules& rules = any_game()) {
    const MoveBudget budget{.hard_nodes = nodes};
    return {"searcher", engine_players(rules, {}, budget), budget};
}

/// Resigns at once, or forfeits in the given way.
Contestant quitter(std::optional<Forfeit::Kind> kind = {}) {
    struct Quitter final : Player {
        std::optional<Forfeit::Kind> kind;

        void begin_game() override {}
        Choice choose(const Board& /*board*/, const MoveBudget& /*budget*/) override {
            if (kind) throw Forfeit(*kind, "on purpose");
            return {};
        }
    };
    return {"quitter", [kind] {
                auto player = std::make_unique<Quitter>();
                player->kind = kind;
                return player;
            }};
}

std::vector<std::uint64_t> openings_of(const MatchSettings& settings, const Rules& rules = any_game()) {
    std::vector<std::uint64_t> hashes;
    play_match(rules, quitter(), quitter(), settings, [&](const GamePair& pair, const MatchTally&) {
        EXPECT_EQ(pair[0].board->hash(), pair[1].board->hash());
        hashes.push_back(pair[0].board->hash());
        return true;
    });
    return hashes;
}

TEST(Match, IsTheSameOnAnyNumberOfThreads) {
    MatchSettings settings{.max_pairs = 6, .max_plies = 40};
    const MatchTally alone = play_match(any_game(), searcher(100), searcher(30), settings);
    settings.threads = 3;
    EXPECT_EQ(play_match(any_game(), searcher(100), searcher(30), settings), alone);
    EXPECT_EQ(alone.games(), 12);
    EXPECT_GT(alone.nodes, 0);
}

TEST(Match, CountsEachPairOnceWhenResumed) {
    MatchSettings settings{.max_pairs = 10, .max_plies = 30, .threads = 2};
    const MatchTally unbroken = play_match(any_game(), searcher(60), searcher(20), settings);
    settings.so_far = play_match(any_game(), searcher(60), searcher(20), settings,
                                 [](const GamePair&, const MatchTally& tally) { return tally.games() < 6; });
    ASSERT_EQ(pair_count(settings.so_far.pairs), 3);
    settings.so_far = play_match(any_game(), searcher(60), searcher(20), settings);
    EXPECT_EQ(settings.so_far, unbroken);
    EXPECT_EQ(play_match(any_game(), searcher(60), searcher(20), settings), unbroken);
}

TEST(Match, APlayerScoresEvenlyAgainstItselfInEveryGame) {
    for (const Rules* rules : all_games()) {
        const Contestant player = searcher(30, *rules);
        EXPECT_EQ(play_match(*rules, player, player, {.max_pairs = 2}).pairs, (PairCounts{0, 0, 2, 0, 0}));
    }
}

TEST(Match, ABudgetFollowsItsContestantToTheOtherSide) {
    play_match(any_game(), searcher(2000), searcher(20), {.max_pairs = 1, .max_plies = 2},
               [](const GamePair& pair, const MatchTally&) {
                   for (int game = 0; game < 2; ++game) {
                       const bool a_began = pair[game].board->mover() == side_of(0, game);
                       EXPECT_EQ(pair[game].choices[0].nodes > pair[game].choices[1].nodes, a_began);
                   }
                   return true;
               });
}

TEST(Match, EndsAtTheFirstVerdict) {
    const Sprt sprt{0, 50};
    MatchTally tally = play_match(any_game(), searcher(10), quitter(), {.sprt = sprt, .threads = 2});
    EXPECT_EQ(judge(tally.pairs, sprt), SprtVerdict::accept);
    --tally.pairs[4];
    EXPECT_EQ(judge(tally.pairs, sprt), SprtVerdict::undecided);
}

TEST(Match, TheCapEndsATestOfNothingButDraws) {
    const MatchTally tally =
        play_match(any_game(), searcher(10), searcher(10), {.max_pairs = 8, .sprt = Sprt{}, .max_plies = 1});
    EXPECT_EQ(tally.draws, 16);
    EXPECT_EQ(tally.draw_rate(), 1);
}

TEST(Match, ChargesAForfeitToItsContestantAndKind) {
    const MatchTally a =
        play_match(any_game(), quitter(Forfeit::Kind::crash), searcher(10), {.max_pairs = 2});
    EXPECT_EQ(a.losses, 4);
    EXPECT_EQ(a.forfeits, (decltype(a.forfeits){{{4, 0, 0}, {0, 0, 0}}}));
    const MatchTally b =
        play_match(any_game(), searcher(10), quitter(Forfeit::Kind::time_out), {.max_pairs = 2});
    EXPECT_EQ(b.wins, 4);
    EXPECT_EQ(b.forfeits, (decltype(b.forfeits){{{0, 0, 0}, {0, 4, 0}}}));
}

TEST(Match, GeneratedOpeningsDoNotRepeat) {
    for (const Rules* rules : all_games()) {
        MatchSettings settings{.max_pairs = 60, .openings = {.plies = 3}, .threads = 2};
        const std::vector<std::uint64_t> all = openings_of(settings, *rules);
        EXPECT_EQ(std::set(all.begin(), all.end()).size(), 60U) << rules->info().name;
        settings.so_far.pairs[2] = 40;
        EXPECT_EQ(openings_of(settings, *rules), std::vector(all.begin() + 40, all.end()));
    }
}

TEST(Match, PlaysAWholeBookBeforeRepeatingIt) {
    Book book;
    for (int i = 0; i < 5; ++i) {
        const std::unique_ptr<Board> board = any_game().start();
        ASSERT_TRUE(board->play(board->legal_moves()[i]));
        book.add(*board);
    }
    const std::vector<std::uint64_t> played = openings_of({.max_pairs = 10, .book = &book});
    for (std::size_t i = 0; i < book.size(); ++i) {
        const std::unique_ptr<Board> board = book[i];
        EXPECT_EQ(std::count(played.begin(), played.begin() + 5, board->hash()), 1);
        EXPECT_EQ(std::ranges::count(played, board->hash()), 2);
    }
}

}  // namespace
}  // namespace nihilo
