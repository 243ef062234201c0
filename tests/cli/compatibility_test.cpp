// Files saved by each release must open, whole, in every later one. Never regenerate these: add a folder.
#include <gmock/gmock.h>

#include "bootstrap/bootstrap.h"
#include "data/games_file.h"
#include "data/network_io.h"
#include "players/nets.h"
#include "run/folder.h"
#include "run/stage.h"
#include "search/engine.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "support/table.h"
#include "system/errors.h"

namespace nihilo {
namespace {

Path saved_by_version_1(const std::string& name) {
    return Path(NIHILO_TEST_FILES) / "version-1" / name;
}

TEST(FormatVersion1, GamesOfEveryGameReplayToTheSamePositions) {
    const auto rows = read_table("version-1/games.tsv");
    EXPECT_EQ(rows.size(), 8U);
    for (const TableRow& row : rows) {
        if (!find_game(row.at("game"))) continue;
        const auto file = open_games(saved_by_version_1(row.at("game") + ".games"));
        std::vector<GameRecord> records;
        file->read(file->blocks().back(), records);
        const GameRecord& last = records.back();
        const auto board = require(file->rules().unpack({last.start.begin(), last.start.end()}));
        for (const MoveCode move : std::span(last.moves).first(last.moves.size() - 1))
            ASSERT_TRUE(board->play(move));
        EXPECT_EQ(board->position_text(Notation::plain), row.at("last_position"));
    }
}

TEST(FormatVersion1, NetworksGiveTheSameScores) {
    const auto rows = read_table("version-1/networks.tsv");
    EXPECT_EQ(rows.size(), 3U);
    for (const TableRow& row : rows) {
        if (!find_game(row.at("game"))) continue;
        const Rules& rules = game_named(row.at("game"));
        Engine engine(rules, find_evaluation(saved_by_version_1(row.at("file")).string(), rules), 0);
        EXPECT_EQ(engine.evaluate(*board_at(row.at("game"), row.at("position"))).value,
                  std::stoi(row.at("score")));
    }
}

TEST(FormatVersion1, ARunResumesWithAllItsFiles) {
    NIHILO_NEEDS_GAME("english");
    const ScratchFolder scratch;
    const RunFolder folder(scratch / "run");
    std::filesystem::copy(saved_by_version_1("run"), folder.root(), std::filesystem::copy_options::recursive);
    const RunLog before = folder.read_log();
    std::string said;
    const Monitor monitor{.say = [&](std::string_view line) { said += line; }};
    const BootstrapSummary summary =
        bootstrap(game_named("english"), {.folder = folder.root(), .generations = 2, .monitor = monitor});
    EXPECT_EQ(summary.generations, 2);
    EXPECT_THAT(said, testing::StartsWith("Resuming")) << "nothing was repaired";
    EXPECT_EQ(folder.read_log().rounds[0].files, before.rounds[0].files);
    EXPECT_TRUE(read_network(folder.network(1)) ==
                read_network(saved_by_version_1("run/networks/generation-001.nnue")));
}

TEST(FormatVersion1, ARunKeepsTheDefaultsThatItBeganWith) {
    NIHILO_NEEDS_GAME("english");
    const ScratchFolder scratch;
    const RunFolder folder(scratch / "run");
    std::filesystem::copy(saved_by_version_1("run"), folder.root(), std::filesystem::copy_options::recursive);
    const Rules& rules = game_named("english");
    BootstrapOptions options{
        .folder = folder.root(), .recipe = "default", .overrides = {"train.lambda=0.75"}, .generations = 2};
    EXPECT_THAT(
        [&] { bootstrap(rules, options); },
        testing::ThrowsMessage<InputError>(testing::HasSubstr("train.lambda was 0.8 and is now 0.75.")));

    options.overrides = {"network.arch=psq-16", "round.positions=2k", "generation.positions=4k"};
    EXPECT_EQ(bootstrap(rules, options).generations, 2);
    const RunLog log = folder.read_log();
    EXPECT_EQ(log.rounds.back().nodes, 20);
    EXPECT_EQ(log.start.knobs.at("train.slip_weight"), "1");
}

TEST(FormatVersion1, NewerKnobsDoNothingInAnOldRun) {
    const Recipe recipe = recipe_from_log(RunFolder(saved_by_version_1("run")).read_log().start.knobs);
    EXPECT_EQ(describe(train_settings(recipe.knobs)),
              "2048 0.004 0.05 2 0.01 0.9 0.999 0 3 0.8 0.25 0.25 300 0 true 0.01 536870912 0.15 0.2 0.6");
}

}  // namespace
}  // namespace nihilo
