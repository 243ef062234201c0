// Files saved by each release must open, whole, in every later one. Never regenerate these: add a folder.
#include <gmock/gmock.h>

#include "bootstrap/bootstrap.h"
#include "data/games_file.h"
#include "data/network_io.h"
#include "players/nets.h"
#include "run/folder.h"
#include "search/engine.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "support/table.h"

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
        Engine engine(rules, find_evaluation(saved_by_version_1(row.at("file")), rules), 0);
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
    testing::internal::CaptureStderr();
    EXPECT_EQ(bootstrap(game_named("english"), {.folder = folder.root(), .generations = 2}).generations, 2);
    EXPECT_THAT(testing::internal::GetCapturedStderr(), testing::StartsWith("Resuming"))
        << "nothing was repaired";
    EXPECT_EQ(folder.read_log().rounds[0].files, before.rounds[0].files);
    EXPECT_TRUE(read_network(folder.network(1)) ==
                read_network(saved_by_version_1("run/networks/generation-001.nnue")));
}

}  // namespace
}  // namespace nihilo
