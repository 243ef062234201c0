#include "arena/match.h"

#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "arena/saved_match.h"
#include "players/engine_player.h"
#include "support/boards.h"
#include "support/scratch.h"
#include "support/systems.h"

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

/// Does something of the test's, and then plays its first legal move.
Contestant acting(const std::function<void()>& deed, std::int64_t margin = 0) {
    struct Actor final : Player {
        std::function<void()> deed;
        std::int64_t margin = 0;

        void begin_game() override {}
        std::int64_t time_margin() const override { return margin; }
        Choice choose(const Board& board, const MoveBudget& /*budget*/) override {
            deed();
            return {board.legal_moves()[0]};
        }
    };
    return {"actor", [=] {
                auto player = std::make_unique<Actor>();
                player->deed = deed;
                player->margin = margin;
                return player;
            }};
}

void take_five_milliseconds() {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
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

TEST(Match, PlaysAPairAgainOnlyIfAPauseMayHaveChangedIt) {
    NIHILO_NEEDS_POSIX("SIGCONT");
    const Contestant always_paused = acting(seem_to_continue);
    MatchSettings settings{.max_pairs = 1, .max_plies = 2};
    EXPECT_EQ(play_match(any_game(), always_paused, searcher(10), settings).replays, 0);

    int moves = 0;
    const Contestant seems_to_hang = acting([&] {
        if (++moves != 2) return;
        seem_to_continue();
        throw Forfeit(Forfeit::Kind::time_out, "no move came");
    });
    const MatchTally replayed = play_match(any_game(), seems_to_hang, searcher(10), settings);
    EXPECT_EQ(replayed.replays, 1);
    EXPECT_EQ(replayed.draws, 2);
    EXPECT_EQ(moves, 4);

    settings.clock = Clock{.remaining = 1'000'000};
    EXPECT_EQ(play_match(any_game(), always_paused, searcher(10), settings).replays, max_replays);
}

TEST(Match, TimesEachContestantOnBothSides) {
    const MatchTally tally = play_match(any_game(), quitter(), acting(take_five_milliseconds),
                                        {.max_pairs = 8, .openings = {.plies = 0}});
    EXPECT_EQ(tally.thinking[0].moves, 0);
    EXPECT_GE(tally.thinking[1].milliseconds_per_move(), 5);
}

TEST(Match, AllowsAPlayerItsOwnTimeMargin) {
    const MatchSettings settings{.max_pairs = 1, .clock = Clock{.remaining = 1}, .max_plies = 2};
    const MatchTally tally = play_match(any_game(), acting(take_five_milliseconds),
                                        acting(take_five_milliseconds, 1'000'000), settings);
    EXPECT_EQ(tally.forfeits, (decltype(tally.forfeits){{{0, 2, 0}, {0, 0, 0}}}));
}

/// Each pair's opening and last position, in order, until there are `stop_at`.
std::vector<std::uint64_t> tournament_hashes(Journal& journal, MatchSettings settings,
                                             std::int64_t stop_at = 0) {
    SavedMatch saved(journal, {"a", "b", "c"}, round_robin(3), false);
    settings.openings_so_far = saved.openings();
    std::vector<std::uint64_t> hashes;
    play_tournament(any_game(), std::array{searcher(30), quitter(), searcher(10)}, saved.pairings(), settings,
                    saved.tallies(), [&](const GamePair& pair, const MatchTally& tally) {
                        saved.add(pair, tally);
                        hashes.insert(hashes.end(), {saved.openings().back(), pair[1].board->hash()});
                        return saved.pairs() != stop_at;
                    });
    if (stop_at == 0) {
        EXPECT_EQ(saved.tallies()[0].wins, 2 * settings.max_pairs);
        EXPECT_EQ(saved.tallies()[2].losses, 2 * settings.max_pairs);
    }
    return hashes;
}

TEST(Tournament, HasTheSameGamesOnAnyThreadsAndAfterAStopInMidRound) {
    const ScratchFolder folder;
    MatchSettings settings{.max_pairs = 4, .max_plies = 20};
    Journal whole(folder / "whole", {}, Existing::refuse, {});
    const std::vector<std::uint64_t> expected = tournament_hashes(whole, settings);
    EXPECT_EQ(expected.size(), 24U);

    settings.threads = 3;
    Journal broken(folder / "broken", {}, Existing::refuse, {});
    std::vector<std::uint64_t> hashes = tournament_hashes(broken, settings, 5);
    EXPECT_EQ(hashes.size(), 10U);
    std::ranges::copy(tournament_hashes(broken, settings), std::back_inserter(hashes));
    EXPECT_EQ(hashes, expected);
}

TEST(Tournament, NoMatchRepeatsABooksOpeningBeforeItHasPlayedAll) {
    const ScratchFolder folder;
    std::string lines;
    for_random_boards(any_game(), 3,
                      [&](const Board& board) { lines += board.position_text(Notation::plain) + '\n'; });
    const Book book = open_book(folder.file("book", lines), any_game(), 100, {});
    Journal journal(folder / "out", {}, Existing::refuse, {});
    const std::vector<std::uint64_t> hashes =
        tournament_hashes(journal, {.max_pairs = 3, .max_plies = 4, .book = &book});
    for (const int first : {0, 2, 4})
        EXPECT_EQ((std::set{hashes.at(first), hashes.at(first + 6), hashes.at(first + 12)}).size(), 3U);
}

TEST(SavedMatch, GivesBackItsTallyForfeitsAndOpenings) {
    const ScratchFolder folder;
    // With so few plies, openings repeat unless the earlier ones are known.
    MatchSettings settings{.max_pairs = 30, .openings = {.plies = 1}};
    const std::vector<std::uint64_t> openings = openings_of(settings);
    settings.max_pairs = 20;
    MatchTally tally;
    {
        Journal journal(folder / "out", {}, Existing::refuse, {});
        SavedMatch saved(journal, {"a", "b"}, true);
        tally = play_match(any_game(), searcher(10), quitter(Forfeit::Kind::crash), settings,
                           [&](const GamePair& pair, const MatchTally& so_far) {
                               saved.add(pair, so_far);
                               return true;
                           });
    }
    Journal journal(folder / "out", {}, Existing::refuse, {});
    const SavedMatch saved(journal, {"a", "b"}, true);
    EXPECT_EQ(saved.tally(), tally);
    EXPECT_EQ(saved.tally().thinking[0].seconds, tally.thinking[0].seconds);
    ASSERT_EQ(saved.forfeits().size(), 10U);
    EXPECT_EQ(saved.forfeits()[9], "game 10, b: on purpose");

    settings.max_pairs = 30;
    settings.so_far = saved.tally();
    settings.openings_so_far = saved.openings();
    EXPECT_EQ(openings_of(settings), std::vector(openings.begin() + 20, openings.end()));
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

TEST(Match, AnOpeningThatMayRepeatNeedsNoneBeforeIt) {
    MatchSettings settings{.max_pairs = 1'000'000'003, .openings_may_repeat = true, .threads = 2};
    settings.so_far.pairs[2] = 1'000'000'000;
    const std::vector<std::uint64_t> three = openings_of(settings);
    settings.so_far.pairs[2] += 2;
    EXPECT_EQ(openings_of(settings), std::vector{three.at(2)});
}

TEST(Match, SaysWhenItRunsOutOfOpeningsWhichAreTheSameOnAnyThreads) {
    std::string said;
    MatchSettings settings{.max_pairs = 20,
                           .openings = {.plies = 0},
                           .monitor = {.say = [&](std::string_view line) { said = line; }}};
    openings_of(settings);
    EXPECT_EQ(said, "Only 1 different opening could be found, so pairs have repeated them.");

    settings = {.max_pairs = 60, .openings = {.plies = 1}};
    const std::vector<std::uint64_t> alone = openings_of(settings);
    settings.threads = 5;
    EXPECT_EQ(openings_of(settings), alone);
}

TEST(Match, GoesAlikeWithEnginesFromAPool) {
    PlayerPool pool;
    const auto play = [&](const Evaluation& evaluation, std::int64_t nodes, PlayerPool* from) {
        const MoveBudget budget{.hard_nodes = nodes};
        return play_match(any_game(), {"", engine_players(any_game(), evaluation, budget, {}, from), budget},
                          searcher(30), {.max_pairs = 2, .max_plies = 10, .threads = 2});
    };
    for (const std::int64_t nodes : {100, 2000}) {
        for (const Evaluation::Kind kind : {Evaluation::Kind::classical, Evaluation::Kind::material})
            EXPECT_EQ(play({kind}, nodes, &pool), play({kind}, nodes, nullptr));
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
