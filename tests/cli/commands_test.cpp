#include <gmock/gmock.h>

#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/process.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class TheProgram : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("chess"); }

    /// The exit status, a space, and the JSON answer.
    std::string answer(std::vector<std::string> words) const {
        words.insert(words.begin(), NIHILO_PROGRAM);
        words.emplace_back("--json");
        const ProgramResult result = run_program({words, folder_.path()}, 200);
        return std::to_string(result.status.code) + " " + result.output;
    }
    void expect_keys(const std::vector<std::string>& words, const std::vector<std::string>& keys) const {
        const std::string text = answer(words);
        EXPECT_THAT(text, testing::MatchesRegex("0 \\{[^\n]*\\}\n"));
        for (const std::string& key : keys) EXPECT_THAT(text, HasSubstr('"' + key + "\":"));
    }

    ScratchFolder folder_;
};

TEST_F(TheProgram, AnswersAboutPositions) {
    EXPECT_THAT(answer({"perft", "chess", "--depth", "3"}), StartsWith(R"(0 {"nodes":8902,"seconds":)"));
    EXPECT_EQ(answer({"moves", "chess", "--fen", "7k/8/8/8/8/8/r7/7K w - -"}), "0 {\"moves\":[\"h1g1\"]}\n");
    EXPECT_THAT(answer({"eval", "chess", "--net", "material", "--fen", "7k/8/8/8/8/8/r7/7K w - -"}),
                HasSubstr(R"("score":-500)"));
    expect_keys({"bench", "--depth", "3"}, {"nodes", "nps"});
}

TEST_F(TheProgram, TakesTheStepsByHandWithoutOverwritingItsInputs) {
    expect_keys({"selfplay", "chess", "--net", "random", "--games", "6", "--nodes", "20", "--out", "data"},
                {"games", "positions", "nodes", "seconds"});
    expect_keys({"train", "data", "--arch", "psq-16", "--epochs", "2", "--out", "net"},
                {"positions_per_second", "loss", "validation_loss"});
    for (const std::vector<std::string>& clash : std::vector<std::vector<std::string>>{
             {"selfplay", "chess", "--net", "net", "--games", "1", "--nodes", "20", "--out", "./net"},
             {"match", "chess", "net", "random", "--pairs", "1", "--nodes", "20", "--out", "net"},
             {"train", "data", "--arch", "psq-16", "--out", "data"}}) {
        EXPECT_THAT(answer(clash), AllOf(StartsWith("2 "), HasSubstr("would overwrite")));
    }
    EXPECT_THAT(answer({"inspect", "net"}),
                AllOf(HasSubstr(R"("game":"chess","arch":"psq-16")"), HasSubstr(R"("origin":"zero")")));
    EXPECT_THAT(answer({"inspect", "data"}), HasSubstr(R"("games":6)"));
}

TEST_F(TheProgram, BootstrapsAndReports) {
    expect_keys({"bootstrap", "chess", "--generations", "1", "--set", "run.scale=0.03", "--set",
                 "network.arch=psq-16", "--set", "gate.min_pairs=10"},
                {"generations", "promoted", "positions", "cpu_seconds", "best"});
    std::filesystem::remove(folder_ / "runs/chess/report.html");
    expect_keys({"report", "runs/chess"}, {"report"});
    EXPECT_THAT(read_text(folder_ / "runs/chess/report.html"), HasSubstr("Favourite openings"));
}

TEST_F(TheProgram, NamesBadUsageWithStatusTwo) {
    for (const auto& [words, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"pefrt"}, "unknown command"},
             {{"perft", "go", "--depth", "1"}, "unknown game"},
             {{"perft", "chess"}, "--depth"},
             {{"perft", "chess", "--depth", "-1"}, "--depth"},
             {{"eval", "chess", "--net", "absent"}, "cannot open absent"},
             {{"bootstrap", "chess", "--time", "soon"}, "--time"},
             {{"bootstrap", "chess", "--threads", "0"}, "--threads"},
             {{"bootstrap", "chess", "--set", "network.arch=psq-17"}, "network.arch"}}) {
        EXPECT_THAT(answer(words), AllOf(StartsWith("2 "), HasSubstr(cause)));
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder_.path()));
}

}  // namespace
}  // namespace nihilo
