// `nihilo tune`, and the commands that take its file.
#include <gmock/gmock.h>

#include "players/tuning.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/process.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Tune : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("english"); }

    /// What the script prints. In it, `$0` is the program, and `$T` the arguments of a tiny tune.
    std::string output_of(const std::string& script) const {
        const std::string prelude =
            "exec 2>&1; T='tune english --net material --nodes 30 --seed 4 --only "
            "lmr_quiet_base,correction_rate'; ";
        return run_program({{"sh", "-c", prelude + script, NIHILO_PROGRAM}, folder_.path()}, 250).output;
    }

    ScratchFolder folder_;
};

TEST_F(Tune, GivesTheSameNumbersOnAnyThreadsAndAfterAKill) {
    const std::string whole = output_of(R"("$0" $T --pairs 150 --threads 1 --out whole.toml --json)");
    EXPECT_THAT(whole, AllOf(HasSubstr(R"("pairs":150)"), HasSubstr(R"("status":"finished")")));
    const std::string resumed = output_of(
        R"("$0" $T --time 1h --threads 2 --pairs 150 --out broken.toml >/dev/full & )"
        R"(until [ $(cat broken.toml.journal 2>/dev/null | wc -c) -gt 1500 ] || ! kill -0 $!; do sleep 0.01; done; )"
        R"(kill -9 $!; wait; "$0" $T --pairs 150 --threads 3 --out broken.toml)");
    EXPECT_THAT(resumed, HasSubstr("Resuming after"));
    EXPECT_EQ(read_text(folder_ / "broken.toml"), read_text(folder_ / "whole.toml"));
    EXPECT_EQ(read_text(folder_ / "broken.toml.html"), read_text(folder_ / "whole.toml.html"));

    EXPECT_THAT(read_text(folder_ / "whole.toml.html"), HasSubstr("lmr_quiet_base: from"));
    SearchParameters tuned = read_tuning(folder_ / "whole.toml").parameters_for(**find_game("english"));
    const SearchParameters usual = (*find_game("english"))->search_parameters();
    EXPECT_NE(tuned, usual);
    tuned.lmr_quiet_base = usual.lmr_quiet_base;
    tuned.correction_rate = usual.correction_rate;
    EXPECT_EQ(tuned, usual);
    EXPECT_THAT(output_of(R"("$0" $T --pairs 1 --out whole.toml)"), HasSubstr("--force"));
}

TEST_F(Tune, AFileChangesHowEachCommandSearches) {
    folder_.file("t.toml", "\xEF\xBB\xBFgame = \"english\"\r\nlmr_quiet_base = 3000 # far more\r\n");
    const auto differs = [&](const std::string& command, const std::string& option) {
        const std::string usual = output_of("X=''; " + command);
        EXPECT_THAT(usual, AllOf(HasSubstr("nodes"), Not(HasSubstr("nihilo: "))));
        const std::string tuned = output_of("X='" + option + "'; " + command);
        EXPECT_THAT(tuned, AllOf(HasSubstr("nodes"), Not(HasSubstr("nihilo: "))));
        return usual != tuned;
    };
    const std::string nodes = R"( | grep -oE 'nihilo: .*|nodes.?[:= ][0-9]+')";
    const std::string match =
        R"("$0" match english material material --depth 4 --pairs 1 --json $X 2>&1)" + nodes;
    EXPECT_TRUE(differs(match, "--tuning t.toml"));
    EXPECT_TRUE(differs(match, "--tuning-b t.toml"));
    EXPECT_TRUE(differs(R"("$0" selfplay english --net material --depth 4 --games 1 --seed 1 --out s.games )"
                        "--force --json $X 2>&1" +
                            nodes,
                        "--tuning t.toml"));
    EXPECT_TRUE(differs(R"(printf 'level depth=8\ngo think\n' | "$0" engine english $X 2>&1)" + nodes,
                        "--tuning t.toml"));
    EXPECT_TRUE(differs(R"(rm -rf run; "$0" bootstrap english --generations 1 --seed 1 --set run.scale=0.01 )"
                        "--set gate.min_pairs=10 --set gate.max_plies=20 --out run $X >/dev/null 2>&1; echo "
                        "nodes $(cat run/data/* | cksum)",
                        "--set search.tuning=t.toml"));
    EXPECT_THAT(read_text(folder_ / "run/recipe.toml"), HasSubstr("lmr_quiet_base = 3000"));
}

TEST_F(Tune, AFaultyFileIsRefusedByLineAndCause) {
    const auto refusal = [&](const std::string& text) {
        folder_.file("t.toml", text);
        return output_of(R"("$0" match english material material --depth 1 --tuning t.toml)");
    };
    EXPECT_THAT(refusal("\nlmr_quiet = 1"), AllOf(HasSubstr("t.toml: line 2"), HasSubstr("lmr_quiet_base")));
    EXPECT_THAT(refusal("iir_depth = 99"), HasSubstr("from 2 to 12"));
    EXPECT_THAT(refusal("iir_depth = 3.5"), HasSubstr("whole number"));
    EXPECT_THAT(refusal("iir_depth 3"), HasSubstr("t.toml: line 1"));
    EXPECT_THAT(refusal("game = 'chess'"), HasSubstr("is for 'chess', not english"));
}

TEST_F(Tune, TheNumbersAreUciOptionsOnRequest) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_THAT(output_of(R"(echo uci | "$0" engine chess)"), Not(HasSubstr("iir_depth")));
    EXPECT_THAT(output_of(R"(echo uci | "$0" engine chess --tuning-options)"),
                testing::ContainsRegex("option name iir_depth type spin default [0-9]+ min 2 max 12"));
    EXPECT_THAT(output_of(R"("$0" engine chess --spsa-input)"),
                testing::ContainsRegex("\niir_depth, int, [0-9]+, 2, 12, 1, 0.002\n"));
    const auto nodes_after = [&](const std::string& command) {
        return output_of(
            "printf '" + command +
            R"(\ngo depth 7\ngo depth 1\n' | "$0" engine chess --tuning-options | grep -o 'nodes [0-9]*')");
    };
    EXPECT_NE(nodes_after("setoption name lmr_quiet_base value 3000"), nodes_after("isready"));
}

}  // namespace
}  // namespace nihilo
