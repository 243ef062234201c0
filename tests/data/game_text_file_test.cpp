#include "data/game_text_file.h"

#include "data/samples.h"
#include "system/text_file.h"

namespace nihilo::samples {
namespace {

using testing::HasSubstr;

TEST(GameTextFile, KeepsGamesWithTheirScoresAndNamesTheirGame) {
    const ScratchFolder folder;
    for (const Rules* rules : all_games()) {
        const GameInfo& info = rules->info();
        std::vector<GameRecord> records = games(info.name, 5);
        for (GameRecord& record : records) {
            for (std::int16_t& score : record.scores) score %= 20000;
            record.scores[1] = static_cast<std::int16_t>(no_score.value);
            record.scores[2] = static_cast<std::int16_t>(win_in(Ply(5)).value);
        }
        // CSA has no adjudicated win for the side to move.
        for (GameRecord& record : records) {
            if (info.record_format == RecordFormat::csa && record.moves.size() == 150)
                record.outcome = Outcome::draw;
        }
        constexpr std::array names{"a.pgn", "a.pdn", "a.csa"};
        const Path text = convert(save(folder / "a.games", info.name, records),
                                  folder / names[static_cast<int>(info.record_format)]);
        EXPECT_EQ(texts(load(text)), texts(records)) << info.name;
        EXPECT_EQ(&open_data(text, "", nullptr)->rules(), rules);
    }
}

TEST(GameTextFile, IsCutBetweenGamesAndCountsLinesFromTheFilesStart) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const std::string game = "[Event \"a\"]\r\n[Result \"0-1\"]\r\n\r\n1. f3 e5 {" + std::string(1000, 'x') +
                             " 1-0\r\n[%clk 0:01:00]} 2. g4 Qh4# 0-1\r\n\r\n";
    std::string text = "[Event \"unfinished\"]\r\n1. e4 *\r\n";
    for (int i = 0; i < 600; ++i) text += game;
    const auto file = open_data(folder.file("a.pgn", text), "", nullptr);
    EXPECT_GT(file->blocks().size(), 2U);
    EXPECT_EQ(load(file->path()).size(), 600U);
    EXPECT_EQ(file->position_count(), 2400U);
    EXPECT_EQ(file->report().skipped(), 1U);
    EXPECT_THAT(load_error(folder.file("b.pgn", text + "1. e5 1-0")), HasSubstr("b.pgn: line 3603:"));
}

TEST(TextData, GuessesNoResultThatIsContradictedOrCutOff) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const Path games = folder.file("a.pgn", "[Result \"1-0\"]\n1. e4 0-1\n[Result \"1-0\"]\n1. d4 1-0\n");
    EXPECT_EQ(counts(report_of(games)), "1 kept, 1 contradicted_result");
    const std::string line = "4k3/8/8/8/8/8/P7/4K3 w - - 0 1 | 5 | 0";
    EXPECT_THAT(load_error(folder.file("cut.txt", line + ".0\n" + line)), HasSubstr("cut off"));
    EXPECT_EQ(load(folder.file("whole.txt", line + "\n" + line)).size(), 2U);
}

TEST(GameTextFile, AsksForTheGameOfAPdnThatDoesNotNameIt) {
    NEED_GAME("english");
    const ScratchFolder folder;
    const Path path = folder.file("a.pdn", "1. 11-15 23-19 1-0");
    EXPECT_THAT(load_error(path), HasSubstr("give --game"));
    EXPECT_EQ(load(path, &game_named("english")).at(0).moves.size(), 2U);
    EXPECT_THAT(input_error([&] { convert(path, folder / "a.pgn", &game_named("english")); }),
                HasSubstr("pgn cannot hold english"));
}

}  // namespace
}  // namespace nihilo::samples
