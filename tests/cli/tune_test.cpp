// `nihilo tune`, and the commands that take its file.
#include <gmock/gmock.h>

#include <regex>
#include <set>

#include "players/tuning.h"
#include "support/needs_game.h"
#include "support/program.h"
#include "support/scratch.h"
#include "system/journal.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Tune : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("english"); }

    /// All that the command prints.
    std::string output_of(const std::string& arguments, std::string_view input = "") const {
        const ProgramResult result = run_nihilo(arguments, folder_.path(), input);
        return result.output + result.errors;
    }
    /// Every count of nodes that a command prints, and there must be one.
    std::string nodes_of(const std::string& arguments, std::string_view input = "") const {
        const std::string output = output_of(arguments, input);
        const std::regex count("nodes.?[:= ][0-9]+");
        std::string counts;
        for (std::sregex_iterator it(output.begin(), output.end(), count), end; it != end; ++it)
            counts += it->str();
        EXPECT_NE(counts, "") << output;
        return counts;
    }

    const std::string tiny_ =
        "tune english --net material --nodes 150 --seed 4 --only lmr_quiet_base,correction_rate ";
    ScratchFolder folder_;
};

TEST_F(Tune, GivesTheSameNumbersOnAnyThreadsAndAfterAKill) {
    const std::string whole = output_of(tiny_ + "--pairs 150 --threads 1 --out whole.toml --json");
    EXPECT_THAT(whole, AllOf(HasSubstr(R"("pairs":150)"), HasSubstr(R"("status":"finished")")));
    signal_when(nihilo_command(tiny_ + "--time 1h --threads 2 --pairs 150 --out broken.toml", folder_.path()),
                [&] { return Journal::peek(folder_ / "broken.toml").entries > 0; });
    // On a busy machine, it may have finished first.
    if (Journal::peek(folder_ / "broken.toml").entries > 0) {
        EXPECT_THAT(output_of(tiny_ + "--pairs 150 --threads 3 --out broken.toml"),
                    HasSubstr("Resuming after"));
    }
    EXPECT_EQ(read_text(folder_ / "broken.toml"), read_text(folder_ / "whole.toml"));
    EXPECT_EQ(read_text(folder_ / "broken.toml.html"), read_text(folder_ / "whole.toml.html"));

    EXPECT_THAT(read_text(folder_ / "whole.toml.html"), HasSubstr("lmr_quiet_base: from"));
    SearchParameters tuned = read_tuning(folder_ / "whole.toml").parameters_for(**find_game("english"));
    const SearchParameters usual = (*find_game("english"))->search_parameters();
    EXPECT_NE(tuned, usual);
    tuned.lmr_quiet_base = usual.lmr_quiet_base;
    tuned.correction_rate = usual.correction_rate;
    EXPECT_EQ(tuned, usual);
    EXPECT_THAT(output_of(tiny_ + "--pairs 1 --out whole.toml"), HasSubstr("--force"));
}

TEST_F(Tune, AClockThatCountsNodesGivesTheSameNumbersOnAnyThreads) {
    const std::string tune =
        "tune english --net material --tc 2+0.02 --nodes-per-ms 2 --seed 4 --only time_soft_percent --pairs "
        "30";
    output_of(tune + " --threads 1 --out one.toml");
    output_of(tune + " --threads 3 --out three.toml");
    EXPECT_THAT(read_text(folder_ / "one.toml"), HasSubstr("2 nodes a millisecond"));
    EXPECT_EQ(read_text(folder_ / "one.toml.html"), read_text(folder_ / "three.toml.html"));

    // A player who spends too little of such a clock loses, and nobody oversteps it.
    folder_.file("hasty.toml", "time_moves_to_plan_for = 60\ntime_soft_percent = 20\ntime_hard_shares = 1\n");
    const std::string match = output_of(
        "match english material material --tc 8+0.01 --nodes-per-ms 2 --pairs 20 --tuning hasty.toml");
    EXPECT_THAT(match, AllOf(HasSubstr("Elo       -"), Not(HasSubstr("orfeit"))));
}

TEST_F(Tune, AFileChangesHowEachCommandSearches) {
    folder_.file("t.toml", "\xEF\xBB\xBFgame = \"english\"\r\nlmr_quiet_base = 3000 # far more\r\n");
    const auto differs = [&](const std::string& command, const std::string& option,
                             std::string_view input = "") {
        return nodes_of(command, input) != nodes_of(command + " " + option, input);
    };
    const std::string match = "match english material material --depth 4 --pairs 1 --json";
    EXPECT_TRUE(differs(match, "--tuning t.toml"));
    EXPECT_TRUE(differs(match, "--tuning-b t.toml"));
    EXPECT_TRUE(
        differs("selfplay english --net material --depth 4 --games 1 --seed 1 --out s.games --force --json",
                "--tuning t.toml"));
    EXPECT_TRUE(differs("engine english", "--tuning t.toml", "level depth=8\ngo think\n"));
    const auto games_of_run = [&](const std::string& name, const std::string& option) {
        output_of(
            "bootstrap english --generations 1 --seed 1 --set run.scale=0.01 --set gate.min_pairs=10 --set "
            "gate.max_plies=20 --out " +
            name + " " + option);
        std::set<Bytes> files;
        for (const auto& file : std::filesystem::directory_iterator(folder_ / name / "data"))
            files.insert(read_file(file));
        return files;
    };
    const std::set<Bytes> usual = games_of_run("usual", "");
    EXPECT_TRUE(usual != games_of_run("run", "--set search.tuning=t.toml"));
    EXPECT_TRUE(usual != games_of_run("shallow", "--set search.shallow_tuning=t.toml"));
    EXPECT_THAT(read_text(folder_ / "run/recipe.toml"), HasSubstr("lmr_quiet_base = 3000"));
}

TEST_F(Tune, AFaultyFileIsRefusedByLineAndCause) {
    const auto refusal = [&](const std::string& text) {
        folder_.file("t.toml", text);
        return output_of("match english material material --depth 1 --tuning t.toml");
    };
    EXPECT_THAT(refusal("\nlmr_quiet = 1"), AllOf(HasSubstr("t.toml: line 2"), HasSubstr("lmr_quiet_base")));
    EXPECT_THAT(refusal("iir_depth = 99"), HasSubstr("from 2 to 12"));
    EXPECT_THAT(refusal("iir_depth = 3.5"), HasSubstr("whole number"));
    EXPECT_THAT(refusal("iir_depth 3"), HasSubstr("t.toml: line 1"));
    EXPECT_THAT(refusal("game = 'chess'"), HasSubstr("is for 'chess', not english"));
}

TEST_F(Tune, TheNumbersAreUciOptionsOnRequest) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_THAT(output_of("engine chess", "uci\n"), Not(HasSubstr("iir_depth")));
    EXPECT_THAT(output_of("engine chess --tuning-options", "uci\n"),
                testing::ContainsRegex("option name iir_depth type spin default [0-9]+ min 2 max 12"));
    EXPECT_THAT(output_of("engine chess --spsa-input"),
                testing::ContainsRegex("\niir_depth, int, [0-9]+, 2, 12, 1, 0.002\n"));
    const auto nodes_after = [&](const std::string& command) {
        return nodes_of("engine chess --tuning-options", command + "\ngo depth 7\ngo depth 1\n");
    };
    EXPECT_NE(nodes_after("setoption name lmr_quiet_base value 3000"), nodes_after("isready"));
}

}  // namespace
}  // namespace nihilo
