#include <gmock/gmock.h>

#include "cli/command_line.h"
#include "cli/commands.h"
#include "core/text.h"
#include "data/game_text.h"
#include "support/scratch.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

/// The exit status, a space and the JSON answer. `GAME` stands for any game, and `FOLDER/` for the folder.
std::string arena_answer(std::string_view line, const Path& folder = {}) {
    std::vector<std::string> words;
    for (const std::string_view word : split_words(line)) {
        words.emplace_back(word == "GAME" ? all_games()[0]->info().name : word);
        if (word.starts_with("FOLDER/")) words.back() = (folder / word.substr(word.find('/') + 1)).string();
    }
    words.emplace_back("--json");
    testing::internal::CaptureStdout();
    const int status = run_command_line({match_command(), sprt_command()}, words);
    return std::to_string(status) + ' ' + testing::internal::GetCapturedStdout();
}

auto refused_with(const std::string& text) {
    return testing::AllOf(testing::StartsWith("2 "), testing::HasSubstr(text));
}

TEST(SprtCommand, TakesNegativeBounds) {
    EXPECT_THAT(arena_answer("sprt --pairs 10,40,100,40,10 --elo0 -5 --elo1 0"),
                testing::ContainsRegex(R"(^0 .*"llr":0.04142[0-9]*,"verdict":"continue")"));
}

TEST(SprtCommand, NamesTheBadOption) {
    EXPECT_THAT(arena_answer("sprt --pairs 1,2,3 --elo0 0 --elo1 5"), refused_with("not 5 numbers"));
    EXPECT_THAT(arena_answer("sprt --pairs 1,2,-3,4,5 --elo0 0 --elo1 5"), refused_with("--pairs: -3"));
    EXPECT_THAT(arena_answer("sprt --pairs 1,2,3,4,5 --elo0 5 --elo1 5"), refused_with("must be below"));
    EXPECT_THAT(arena_answer("sprt --pairs 1,2,3,4,5 --elo0 nan --elo1 5"), refused_with("--elo0"));
    EXPECT_THAT(arena_answer("sprt --pairs 1,2,3,4,5 --elo0 0 --elo1 5 --model x"), refused_with("--model"));
}

TEST(MatchCommand, SavesGamesThatAgreeWithItsAnswer) {
    const Rules& rules = *all_games()[0];
    if (rules.info().record_format == RecordFormat::csa) GTEST_SKIP() << "CSA is not read";
    const ScratchFolder folder;
    folder.file("book", "startpos\n");
    const std::string answer = arena_answer(
        "match GAME classical random --nodes 200 --pairs 2 --sprt -5,0 --book FOLDER/book --out FOLDER/games",
        folder.path());
    EXPECT_THAT(answer, testing::ContainsRegex(R"(^0 .*"pairs":\[0,0,0,0,2\].*"verdict":"continue")"));
    const auto games = read_games(read_text(folder / "games"), rules, "games");
    ASSERT_EQ(games.size(), 4U);
    EXPECT_EQ(games[2].outcome, Outcome::first_wins);
    EXPECT_EQ(games[3].outcome, Outcome::second_wins);
    EXPECT_EQ(games[3].board->verdict().outcome, Outcome::second_wins);
    EXPECT_THAT(read_text(folder / "games"), testing::HasSubstr("[Round \"2\"]"));

    EXPECT_THAT(arena_answer("match GAME random random --nodes 1 --book FOLDER/games --out FOLDER/games",
                             folder.path()),
                refused_with("given as --book"));
}

TEST(MatchCommand, RatesTheWholeFieldAndSavesItsGames) {
    const ScratchFolder folder;
    const std::string match = "match GAME random classical random --nodes 200 --pairs 2 ";
    const std::string answer = arena_answer(match + "--anchor 2,1500 --out FOLDER/games", folder.path());
    EXPECT_THAT(answer, testing::HasSubstr(R"x("players":["random (1)","classical","random (3)"])x"));
    EXPECT_THAT(answer,
                testing::HasSubstr(R"("ratings":[{"player":"classical","elo":1500.0,"elo_error":0.0,)"));
    EXPECT_THAT(answer, testing::HasSubstr(R"x({"players":["classical","random (3)"],"wins":4,)x"));
    EXPECT_THAT(answer, testing::HasSubstr(R"x("sweeps":[{"winner":"classical","loser":"random (1)"})x"));
    EXPECT_EQ(read_games(read_text(folder / "games"), *all_games()[0], "games").size(), 12U);
    EXPECT_THAT(arena_answer(match + "--gauntlet --max-plies 4"),
                testing::HasSubstr(R"("tournament":"gauntlet","status":"finished","games":8,)"));
    EXPECT_THAT(arena_answer(match + "--sprt 0,5"), refused_with("in a tournament"));
    EXPECT_THAT(arena_answer(match + "--anchor 4,0"), refused_with("--anchor: 4 is outside 1 to 3"));
}

TEST(MatchCommand, RefusesLimitsThatAreMissingOrAtOdds) {
    const std::string match = "match GAME material material ";
    EXPECT_THAT(arena_answer(match), refused_with("exactly one of"));
    EXPECT_THAT(arena_answer(match + "--nodes 5 --movetime 5"), refused_with("exactly one of"));
    EXPECT_THAT(arena_answer(match + "--tc 8+"), refused_with("--tc"));
    EXPECT_THAT(arena_answer(match + "--tc 0+1"), refused_with("no time for the first move"));
    EXPECT_THAT(arena_answer(match + "--tc 8+1 --byoyomi 5"), refused_with("not both"));
    EXPECT_THAT(arena_answer(match + "--nodes 5 --model logistic"), refused_with("without --sprt"));
    EXPECT_THAT(arena_answer(match + "--nodes 5 --imbalance 90,10"), refused_with("--imbalance"));
    EXPECT_THAT(arena_answer(match + "--nodes 5 --time-margin 9"), refused_with("without --tc"));
    EXPECT_THAT(arena_answer(match + "--nodes 5 --nodes-per-ms 9"), refused_with("without --tc"));
    EXPECT_THAT(arena_answer(match + "--nodes 5 --out games.kif"), refused_with("not .kif"));
}

}  // namespace
}  // namespace nihilo
