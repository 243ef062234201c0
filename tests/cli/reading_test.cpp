// What `convert` and `inspect` say about other programs' files.
#include <gmock/gmock.h>

#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/process.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

class ForeignFiles : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("chess"); }

    /// The exit status, a space, and the output. The second word names one of the tests' files.
    std::string said(std::vector<std::string> words) const {
        words[1] = NIHILO_TEST_FILES "/foreign/" + words[1];
        words.insert(words.begin(), NIHILO_PROGRAM);
        const ProgramResult result = run_program({words, folder_.path()}, 200);
        return std::to_string(result.status.code) + " " + result.output;
    }
    void expect_said(const std::vector<std::string>& words, int status,
                     const std::vector<std::string>& parts) const {
        const std::string text = said(words);
        EXPECT_THAT(text, testing::StartsWith(std::to_string(status) + " "));
        for (const std::string& part : parts) EXPECT_THAT(text, testing::HasSubstr(part));
    }

    ScratchFolder folder_;
};

TEST_F(ForeignFiles, ConvertCountsWhatItLeavesOutAndStrictRefusesIt) {
    const std::string file = "illegal-move-one-game.pgn";
    expect_said({"convert", file, "a.games", "--strict", "--json"}, 2, {"line 13: 'Ke3'"});
    EXPECT_FALSE(std::filesystem::exists(folder_ / "a.games"));
    expect_said({"convert", file, "a.games"}, 0,
                {"in 2 games", "Left out 1 game with an illegal", "line 13"});
    expect_said({"convert", file, "b.games", "--json"}, 0,
                {R"("skipped_games":1)", R"("skipped_illegal_move":1)", "line 13"});
}

TEST_F(ForeignFiles, ConvertReplacesAFileOnlyWithForce) {
    const Path out = folder_.file("a.txt", "older");
    expect_said({"convert", "tcec-scores.pgn", "a.txt", "--json"}, 2, {"--force"});
    EXPECT_EQ(read_text(out), "older");
    expect_said({"convert", "tcec-scores.pgn", "a.txt", "--force"}, 0, {});
    EXPECT_THAT(read_text(out), testing::EndsWith("| 40 | 1.0\n"));
}

TEST_F(ForeignFiles, InspectSaysWhatIsLeftOutAndHowScoresAgreeWithResults) {
    expect_said({"inspect", "time-forfeit.pgn", "--json"}, 0,
                {R"("games":0)", R"("skipped_off_the_board":1)"});
    expect_said({"inspect", "comment-read-as-score.pgn", "--json"}, 0,
                {R"("unscored":4)", R"("unread_comments":2)"});
    expect_said({"inspect", "white-view-scores.pgn"}, 0,
                {"from White's", "100% of the scores favour the winner"});
    expect_said({"inspect", "white-view-scores.pgn", "--score-view", "mover", "--json"}, 0,
                {R"("score_agreement":0.5)"});
    expect_said({"inspect", "white-view-scores.pgn", "--score-view", "black", "--json"}, 2, {"--score-view"});
}

}  // namespace
}  // namespace nihilo
