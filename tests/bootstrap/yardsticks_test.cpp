#include "bootstrap/yardsticks.h"

#include <gmock/gmock.h>

#include "arena/match.h"
#include "bootstrap/narration.h"
#include "bootstrap/tiny_run.h"
#include "players/engine_player.h"
#include "players/nets.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

TEST(Yardsticks, AreWhatTheGameOffers) {
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("breakthrough");
    EXPECT_THAT(yardsticks_of(game_named("chess")),
                ElementsAre(Key(Yardstick::classical), Key(Yardstick::shipped)));
    EXPECT_THAT(yardsticks_of(game_named("breakthrough")), ElementsAre(Key(Yardstick::material)));
}

TEST_F(TinyRun, LearnsTheSameWithOrWithoutYardsticks) {
    bootstrap(rules_, options("plain", 2));
    bootstrap(rules_, options("measured", 1, {"yardstick.pairs=1"}));
    bootstrap(rules_, options("measured", 2, {"yardstick.pairs=1"}));
    EXPECT_FALSE(folder("measured").read_log().yardsticks.empty());
    EXPECT_EQ(weights("measured", 2), weights("plain", 2));

    const std::string finished = read_text(folder("measured").log());
    bootstrap(rules_, options("measured", 2, {"yardstick.pairs=1"}));
    EXPECT_EQ(read_text(folder("measured").log()), finished);
}

TEST_F(TinyRun, AYardstickMatchInTwoPartsIsThePlainMatch) {
    NIHILO_NEEDS_GAME("connect4");
    const Rules& rules = game_named("connect4");
    bootstrap(rules, options("run", 1, {"yardstick.pairs=2"}));
    const BootstrapSummary summary = bootstrap(rules, options("run", 1, {"yardstick.pairs=5"}));
    ASSERT_EQ(summary.strength.matches.size(), 1U);
    EXPECT_THAT(read_text(summary.report), HasSubstr("Against a count of material: won"));

    const MoveBudget budget{.hard_nodes = 500};
    const auto contestant = [&](const std::string& net) {
        return Contestant{"", engine_players(rules, find_evaluation(net, rules), budget), budget};
    };
    const MatchTally plain =
        play_match(rules, contestant(folder("run").network(1).string()), contestant("material"),
                   {.max_pairs = 5,
                    .adjudication = {.win_plies = 6, .draw_plies = 12},
                    .openings = match_openings(rules),
                    .opening_judge = Evaluation{}});
    const Tally& measured = summary.strength.matches[0].tally;
    EXPECT_EQ(measured.pairs, plain.pairs);
    EXPECT_EQ(measured.wins, plain.wins);
}

TEST_F(TinyRun, MeasuresAChampionOnTheWayOnlyWhenThatIsCheapBesideTheRun) {
    RunLog log{.start = {.start = "random", .knobs = load_recipe(rules_, "default").flattened()}};
    const auto promote_after = [&](std::uint64_t positions) {
        const int number = log.generation();
        log.rounds.push_back({.round = number, .generation = number, .nodes = 50, .positions = positions});
        log.gates.push_back(
            {.generation = number, .tally = {.round = number}, .verdict = SprtVerdict::accept});
        return matches_on_the_way(snapshot_of(rules_, folder("run"), log));
    };
    EXPECT_TRUE(promote_after(300'000).empty());
    EXPECT_EQ(promote_after(300'000).at(0).pairs, 15);
    log.yardsticks.push_back({.generation = 2, .tally = {.round = 2}});
    EXPECT_TRUE(promote_after(300'000).empty());
    EXPECT_EQ(promote_after(1'000'000'000).at(0).pairs, 100);
}

TEST(Yardsticks, DoNotHideTheTimeOfAGateThatFollowsThem) {
    RunLog log{.rounds = {{.round = 1, .seconds = 5}}, .yardsticks = {{.tally = {.round = 1}, .seconds = 7}}};
    EXPECT_EQ(log.seconds(), 7);
    log.gates.push_back({.generation = 1, .tally = {.round = 1}, .seconds = 9});
    EXPECT_EQ(log.seconds(), 9);
}

TEST(Narration, GivesALopsidedMatchOneLine) {
    const std::string line = yardstick_line({.tally = {.wins = 3, .draws = 10, .losses = 187}});
    EXPECT_EQ(wrapped(line), line);
}

TEST(Narration, IsWrappedAtEightyCharactersAndNotBytes) {
    const std::string full = std::string(76, 'a') + " ± b";
    EXPECT_EQ(wrapped(full + "\n"), full + "\n");
    EXPECT_EQ(wrapped(full + " c"), full + "\nc");
    EXPECT_EQ(wrapped("  " + full), "  " + std::string(76, 'a') + " ±\n    b");
}

}  // namespace
}  // namespace nihilo
