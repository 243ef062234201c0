// What `bootstrap` puts on the screen, and `selfplay` with a book and an engine that is handed its network.
#include <gmock/gmock.h>

#include "core/text.h"
#include "data/games_file.h"
#include "run/folder.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/program.h"
#include "support/scratch.h"
#include "system/process.h"

namespace nihilo {
namespace {

TEST(ARunOnTheScreen, FitsEightyColumnsNamesItsOpponentsAndEndsWithTheReport) {
    NIHILO_NEEDS_GAME("chess");
    const ScratchFolder scratch;
    const ProgramResult result =
        run_program({{NIHILO_PROGRAM, "bootstrap", "chess", "--generations", "1", "--seed", "1", "--out",
                      "run", "--start", "classical", "--set", "run.scale=0.02", "--set", "gate.min_pairs=10",
                      "--set", "gate.max_plies=80", "--set", "yardstick.pairs=1"},
                     scratch.path()},
                    250);
    const std::string screen = result.errors + result.output;
    for (const std::string_view line : split(screen, '\n'))
        EXPECT_LE(std::ssize(line) - std::ranges::count(line, "±"[0]), 80) << line;
    EXPECT_THAT(result.errors, testing::HasSubstr("Against the hand-written evaluation: won"));
    EXPECT_THAT(result.output,
                testing::AllOf(testing::HasSubstr("Against the shipped network: won"),
                               testing::HasSubstr("rating"), testing::EndsWith("report.html\n")));
}

TEST(ARunOfAGameFromAFile, GoesOnWithoutTheFileThoughABuiltInGameHasItsName) {
    NIHILO_NEEDS_GAME("italian");
    const ScratchFolder scratch;
    const Path file = scratch.file("mine.ini", "[pool:italian]\nmaxFile = 4\nmaxRank = 4\n");
    const auto answer_to = [&](const std::string& arguments) {
        const ProgramResult result = run_nihilo(arguments + " --json", scratch.path());
        EXPECT_TRUE(result.status.succeeded()) << result.errors;
        return result.output;
    };
    const std::string learn = "bootstrap pool --threads 1 --set run.scale=0.02 --set yardstick.pairs=0 ";
    answer_to(learn + "--generations 1 --rules mine.ini");
    std::filesystem::remove(file);
    const auto says_it_is_solved = testing::HasSubstr(R"("trivial_by":"proof")");
    EXPECT_THAT(answer_to(learn + "--generations 2"), says_it_is_solved);
    EXPECT_THAT(answer_to("report runs/pool"), says_it_is_solved);
    const std::string rounds = std::to_string(RunFolder(scratch / "runs/pool").read_log().rounds.size());
    answer_to("job runs/pool --work games --first 0 --count 2 --after-round " + rounds);
}

TEST(SelfplayByAnEngine, BeginsAtTheBookAndNeedsANetworkToHandOver) {
    NIHILO_NEEDS_GAME("chess");
    const ScratchFolder scratch;
    const std::string opening = "4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1";
    scratch.file("book.epd", opening + "\n");
    const std::string engine = "cmd=" NIHILO_PROGRAM ",arg=engine,arg=chess";
    const auto play = [&](const std::string& net) {
        return run_program({{NIHILO_PROGRAM, "selfplay", "chess", "--player", engine, "--net", net, "--book",
                             "book.epd", "--games", "1", "--depth", "2", "--out", "own.games"},
                            scratch.path()},
                           250);
    };
    EXPECT_THAT(play("classical").errors, testing::HasSubstr("with --player it must be a network"));
    const ProgramResult result = play("default");
    ASSERT_TRUE(result.status.succeeded()) << result.errors;

    const auto games = open_games(scratch / "own.games");
    std::vector<GameRecord> records;
    games->read(games->blocks().front(), records);
    EXPECT_TRUE(std::ranges::equal(records.at(0).start, board_at("chess", opening)->pack()));
    EXPECT_EQ(games->origin(), Origin::imported);
}

}  // namespace
}  // namespace nihilo
