// Rules files on the command line, and the files that carry rules.
#include <gmock/gmock.h>

#include "support/needs_game.h"
#include "support/program.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

class WithRules : public testing::Test {
protected:
    void SetUp() override {
        NIHILO_NEEDS_GAME("pool");
        folder_.file("a.ini", small_ + "[bad:pool]\nwings = 2\n");
        folder_.file("reworded.ini", "[small:pool]\r\nmaxRank=6 # Short.\r\nmaxFile=6\r\n");
        folder_.file("changed.ini", small_ + "flyingKings = false\n");
    }

    std::string output_of(const std::string& arguments, std::string_view input = "") const {
        const ProgramResult result = run_nihilo(arguments, folder_.path(), input);
        EXPECT_EQ(result.status.code, 0) << arguments << '\n' << result.errors;
        return result.output;
    }
    void expect_refusal(const std::string& arguments, const std::string& cause) const {
        const ProgramResult result = run_nihilo(arguments, folder_.path());
        EXPECT_EQ(result.status.code, 2) << arguments;
        EXPECT_THAT(result.errors, testing::HasSubstr(cause)) << arguments;
    }
    void make_data_and_network() const {
        output_of(
            "selfplay small --rules a.ini --net material --games 8 --nodes 20 --seed 5 --threads 1 --out "
            "data");
        output_of("train data --arch psq-16 --epochs 1 --threads 1 --out net");
    }

    const std::string small_ = "[small:pool]\nmaxFile = 6\nmaxRank = 6\n";
    ScratchFolder folder_;
};

TEST_F(WithRules, GamesSaysWhichSectionsLoadAndWhyOthersDoNot) {
    using testing::HasSubstr;
    EXPECT_THAT(output_of("games --rules a.ini"),
                testing::AllOf(HasSubstr("Pool checkers"), HasSubstr("6x6   from a.ini"), HasSubstr("1 of 2"),
                               HasSubstr("a.ini:5: wings: ")));
    EXPECT_THAT(output_of("games --rules a.ini --json"),
                HasSubstr(R"("refused":[{"name":"bad","file":"a.ini","error":"a.ini:5: wings: )"));
    expect_refusal("perft bad --rules a.ini --depth 1", "a.ini:5: wings: ");
    expect_refusal("perft small --depth 1", "--rules FILE");
    expect_refusal("games --rules absent.ini", "absent.ini");
}

TEST_F(WithRules, ALaterFileBuildsOnAnEarlierOneAndHidesBuiltInGames) {
    // As Notepad saves "Unicode".
    std::string wide = "\xFF\xFE";
    for (const char letter : std::string_view("[pool:small]\r\n")) wide += {letter, '\0'};
    folder_.file("b.ini", wide);
    EXPECT_THAT(output_of("perft pool --depth 1 --rules a.ini --rules b.ini"),
                testing::StartsWith("5 nodes"));
}

TEST_F(WithRules, ANetworkOrDataIsEnoughByItself) {
    make_data_and_network();
    const std::string score = output_of("eval small --rules reworded.ini --net net");
    for (const char* command : {"eval small --net net", "eval --net net", "eval net"})
        EXPECT_EQ(output_of(command), score);
    output_of("match small net material --pairs 1 --nodes 20 --threads 1");
    output_of("convert data copy.games --rescore net");
    output_of("convert net own.h");
    EXPECT_THAT(output_of("inspect data --json"),
                testing::AllOf(testing::HasSubstr(R"("seed":5)"),
                               testing::HasSubstr(R"([small:pool]\nmaxFile = 6)")));
    EXPECT_THAT(output_of("games net"), testing::EndsWith(small_));
    EXPECT_EQ(output_of("games copy.games"), output_of("games net"));
    expect_refusal("convert net quantised.bin", "cannot hold small");
    expect_refusal("eval", "give GAME");
}

TEST_F(WithRules, OtherRulesUnderTheSameNameAreRefused) {
    make_data_and_network();
    output_of("tune small --net net --pairs 1 --nodes 20 --only futility_base --threads 1 --out t.toml");
    const std::string play = "selfplay small --net material --games 2 --nodes 20 --threads 1 ";
    output_of(play + "--rules reworded.ini --tuning t.toml --out same");
    output_of(play + "--rules changed.ini --out other");
    const std::string train = "train --arch psq-16 --epochs 1 --threads 1 --out next ";
    for (const std::string& command : std::vector<std::string>{
             "eval small --net net --rules changed.ini", "eval --net net --rules changed.ini",
             "inspect data --game small --rules changed.ini", train + "data --rules changed.ini",
             train + "data other", train + "other --start net",
             play + "--rules changed.ini --tuning t.toml --out tuned"}) {
        expect_refusal(command, "other rules under the name");
    }
    output_of(train + "data same --start net");
}

TEST_F(WithRules, ASectionDoesNotPassForTheGameWhoseNameItTakes) {
    folder_.file("c.ini", "[chess:pool]\n");
    output_of("selfplay chess --rules c.ini --net material --games 1 --nodes 20 --threads 1 --out data");
    expect_refusal("convert data out.binpack", "cannot hold chess");
    EXPECT_THAT(output_of("eval chess --rules c.ini"), testing::MatchesRegex("-?[0-9]+\n"));
}

TEST_F(WithRules, ARunEndsWithACommandThatNeedsNoRulesFile) {
    folder_.file("c.ini", "[italian:pool]\nmaxFile = 6\nmaxRank = 6\n");
    EXPECT_THAT(output_of("bootstrap italian --rules c.ini --out run --generations 1 --seed 1 --threads 1 "
                          "--set run.scale=0.2 --set network.arch=psq-16 --set yardstick.pairs=0"),
                testing::HasSubstr(" play --net "));
    output_of("play --net run/best.nnue", "quit\n");
}

TEST_F(WithRules, UnfinishedWorkDoesNotGoOnUnderOtherRules) {
    const std::string command =
        "selfplay small --rules a.ini --net material --games 100M --nodes 20 --seed 1 --threads 1 --out data";
    signal_when(nihilo_command(command, folder_.path()), [&] {
        std::error_code absent;
        const std::uintmax_t size = std::filesystem::file_size(folder_ / "data.journal", absent);
        return !absent && size > 1000;
    });
    folder_.file("a.ini", small_ + "flyingKings = false\n");
    expect_refusal(command, "the digest of the rules");
}

}  // namespace
}  // namespace nihilo
