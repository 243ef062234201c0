// The real program, stopped in every way that its users' machines stop it.
#include <gmock/gmock.h>

#include <regex>

#include "support/needs_game.h"
#include "support/program.h"
#include "support/scratch.h"
#include "system/journal.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class LongWork : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("chess"); }

    /// In the script, `$0` is the program.
    Program script(const std::string& text) const {
        return {{"sh", "-c", text, NIHILO_PROGRAM}, folder_.path()};
    }
    ProgramResult shell(const std::string& text) const { return run_program(script(text), 200); }
    ProgramResult run(const std::string& command) const { return run_nihilo(command, folder_.path()); }

    /// The JSON answer, without the figures that depend on the machine's speed.
    std::string result_of(const std::string& command) const {
        const ProgramResult result = run(command + " --json");
        EXPECT_TRUE(result.status.succeeded()) << result.errors;
        return without_times(result.output);
    }
    static std::string without_times(const std::string& answer) {
        return std::regex_replace(answer, std::regex(R"re("(seconds|milliseconds_per_move)":[^"]*)re"), "");
    }
    /// Without the dates, in case midnight falls within the test.
    std::string content(const std::string& name) const {
        const Bytes bytes = read_file(folder_ / name);
        return std::regex_replace(std::string(bytes.begin(), bytes.end()), std::regex("Date \"[0-9.]*"), "");
    }
    std::uint64_t saved() const { return Journal::peek(folder_ / "out").entries; }
    std::ptrdiff_t file_count() const {
        return std::distance(std::filesystem::directory_iterator(folder_.path()), {});
    }

    /// Sends the signal once the journal of `out` has so many entries, unless the command has ended by then.
    ProgramResult signal_at(std::uint64_t entries, int signal, const std::string& command) const {
        return signal_when(
            nihilo_command(command, folder_.path()), [&] { return saved() >= entries; }, signal);
    }

    ScratchFolder folder_;
};

struct Work {
    std::string name;
    std::string finite;  ///< Of at least 24 games or pairs.
    std::string endless;

    friend std::ostream& operator<<(std::ostream& out, const Work& work) { return out << work.name; }
};

class EachCommand : public LongWork, public testing::WithParamInterface<Work> {};

INSTANTIATE_TEST_SUITE_P(
    Resume, EachCommand,
    testing::Values(Work{"selfplay", "selfplay chess --net classical --nodes 20 --games 40 --seed 5",
                         "selfplay chess --net classical --nodes 20 --games 1G"},
                    Work{"match", "match chess classical material --nodes 60 --pairs 24 --max-plies 80",
                         "match chess classical material --nodes 60 --pairs 1G"},
                    Work{"sprt", "match chess classical material --nodes 60 --sprt 0,40 --max-plies 120",
                         "match chess material material --nodes 60 --sprt -0.001,0.001 --pairs 1G"}));

TEST_P(EachCommand, EndsAsAnUnbrokenRunAfterKills) {
    const std::string expected = result_of(GetParam().finite + " --threads 1 --out whole");
    const std::string command = GetParam().finite + " --threads 2 --out out";
    std::string answer;
    const std::vector<int> signals = stop_signals();
    for (std::size_t stop = 0; stop < 6; ++stop) {
        const int signal = stop % 2 == 0 ? kill_signal : signals[(1 + stop / 2) % signals.size()];
        answer = without_times(signal_at(saved() + 2, signal, command + " --json").output);
        if (saved() == 0) break;  // On a busy machine, it may have finished first.
    }
    if (saved() > 0) answer = result_of(command);
    EXPECT_EQ(answer, expected);
    EXPECT_EQ(content("out"), content("whole"));
    EXPECT_EQ(file_count(), 2);
}

TEST_P(EachCommand, CarriesOnAfterAFullDisk) {
    NIHILO_NEEDS_POSIX("ulimit -f");
    const std::string expected = result_of(GetParam().finite + " --out whole");
    const ProgramResult full = shell("ulimit -f 16; \"$0\" " + GetParam().finite + " --out out");
    EXPECT_EQ(full.status.code, 1);
    EXPECT_THAT(full.errors, AllOf(HasSubstr("are kept"), HasSubstr("cannot write")));
    EXPECT_GT(saved(), 0U);
    EXPECT_EQ(result_of(GetParam().finite + " --out out"), expected);
    EXPECT_EQ(content("out"), content("whole"));
}

TEST_P(EachCommand, WritesItsGamesWhenItsTerminalHasGone) {
    NIHILO_NEEDS_LINUX("/dev/full");
    // Descriptor 3 keeps the pipe open, by which the test knows that the command still runs.
    constexpr int hang_up = 1;
    signal_when(
        script("exec \"$0\" " + GetParam().endless + " --out out 3>&1 >/dev/full 2>/dev/full"),
        [&] { return saved() >= 3; }, hang_up);
    const std::uint64_t games = saved() * (GetParam().name == "selfplay" ? 1 : 2);
    EXPECT_GE(games, 3U);
    if (GetParam().name == "selfplay") {
        EXPECT_THAT(result_of("inspect out"), HasSubstr("\"games\":" + std::to_string(games) + ","));
    } else {
        EXPECT_EQ(shell("grep -c '^.Result ' out").output, std::to_string(games) + "\n");
    }
}

TEST_P(EachCommand, GivesAgainAnAnswerThatCouldNotBePrinted) {
    NIHILO_NEEDS_LINUX("/dev/full");
    EXPECT_EQ(shell("\"$0\" " + GetParam().finite + " --out out >/dev/full").status.code, 1);
    const std::uint64_t entries = saved();
    const ProgramResult again = shell("\"$0\" " + GetParam().finite + " --out out --json");
    EXPECT_THAT(again.errors, HasSubstr("Resuming after " + std::to_string(entries)));
    EXPECT_THAT(again.output, HasSubstr(R"("status":"finished")"));
    EXPECT_EQ(file_count(), 1);
}

TEST_P(EachCommand, DestroysNothingWithoutForce) {
    const std::string command = GetParam().finite + " --out out";
    folder_.file("out", "precious");
    EXPECT_EQ(run(command).status.code, 2);
    EXPECT_EQ(content("out"), "precious");

    std::filesystem::remove(folder_ / "out");
    signal_at(1, kill_signal, GetParam().endless + " --out out");
    const ProgramResult other = run(command);
    EXPECT_EQ(other.status.code, 2);
    EXPECT_THAT(other.errors, HasSubstr("unfinished work of another command"));
    EXPECT_GT(saved(), 0U);

    folder_.file("out", "precious");
    EXPECT_TRUE(run(command + " --force").status.succeeded());
    EXPECT_NE(content("out"), "precious");
}

TEST_F(LongWork, SelfplayTakesAFreshSeedAndKeepsIt) {
    NIHILO_NEEDS_POSIX("ulimit -f");
    const std::string command = "selfplay chess --net classical --nodes 20 --games 20";
    const ProgramResult full = shell("ulimit -f 4; \"$0\" " + command + " --out out");
    std::smatch seed;
    ASSERT_TRUE(std::regex_search(full.errors, seed, std::regex("The seed is ([0-9]+)")));
    const std::string answer = result_of(command + " --out out");
    EXPECT_THAT(answer, HasSubstr("\"seed\":" + seed.str(1)));
    EXPECT_THAT(result_of("inspect out"), HasSubstr("\"seed\":" + seed.str(1)));

    EXPECT_EQ(result_of(command + " --out same --seed " + seed.str(1)), answer);
    EXPECT_EQ(content("same"), content("out"));
    EXPECT_NE(result_of(command + " --out other"), answer);
    EXPECT_NE(content("other").substr(100), content("out").substr(100));
}

TEST_F(LongWork, AMatchWithoutAnOutputResumesToo) {
    NIHILO_NEEDS_POSIX("ulimit -f");
    const std::string command = "match chess classical material --nodes 30 --pairs 12 --max-plies 40";
    const std::string expected = result_of(command);
    EXPECT_EQ(file_count(), 0);
    EXPECT_EQ(shell("ulimit -f 2; \"$0\" " + command).status.code, 1);
    const ProgramResult resumed = run(command + " --json");
    EXPECT_THAT(resumed.errors, HasSubstr("Resuming after"));
    EXPECT_EQ(without_times(resumed.output), expected);
    EXPECT_EQ(file_count(), 0);
}

TEST_F(LongWork, AChangedBookOrNetworkIsAnotherCommand) {
    NIHILO_NEEDS_LINUX("/dev/full");
    const std::string command =
        "\"$0\" match chess net random --nodes 5 --pairs 2 --max-plies 4 --book book --out out";
    result_of("selfplay chess --net random --nodes 5 --games 4 --seed 1 --out data");
    result_of("train data --arch psq-16 --epochs 1 --out net");
    folder_.file("book", "startpos moves e2e4\n");
    shell(command + " >/dev/full");
    folder_.file("book", "startpos moves d2d4\n");
    EXPECT_THAT(shell(command).errors, HasSubstr("the book's digest was"));
    std::filesystem::remove(folder_ / "net");
    result_of("train data --arch psq-16 --epochs 2 --out net");
    EXPECT_THAT(shell(command).errors, HasSubstr("the digest of net was"));
}

TEST_F(LongWork, APauseCostsAnEngineNoGameAndCountsAsNoTime) {
    NIHILO_NEEDS_POSIX("SIGSTOP");
    NIHILO_NEEDS_GAME("shogi");
    // Asked for its first move, it stops the match for longer than its whole clock.
    folder_.file("engine", R"(while read -r word rest; do case $word in
        usi) echo usiok ;; isready) echo readyok ;; quit) exit ;;
        go) if mkdir paused 2>/dev/null; then kill -STOP $PPID; sleep 1.7; kill -CONT $PPID; fi
            echo bestmove resign ;;
        esac; done)");
    const Stopwatch stopwatch;
    const std::string answer =
        shell("\"$0\" match shogi cmd=sh,arg=engine material --tc 1.5 --pairs 1 --json").output;
    EXPECT_THAT(answer, AllOf(HasSubstr(R"("time_outs":[0,0])"), HasSubstr(R"("losses":2)"),
                              testing::ContainsRegex(R"("replays":[1-5])")));
    std::smatch seconds;
    ASSERT_TRUE(std::regex_search(answer, seconds, std::regex(R"("seconds":([^,]+))")));
    EXPECT_LT(std::stod(seconds.str(1)), stopwatch.seconds() - 1);
}

TEST_F(LongWork, ThreadsThatCannotStartAreAnError) {
    NIHILO_NEEDS_LINUX("ulimit -v");
    if (NIHILO_SANITIZED) GTEST_SKIP() << "a sanitizer needs more address space than the limit";
    result_of("selfplay chess --net classical --nodes 20 --games 100 --seed 1 --out data");
    for (const std::string command :
         {"train data --arch psq-16", "selfplay chess --net material --nodes 5 --games 9",
          "match chess material material --nodes 5"}) {
        const ProgramResult result =
            shell("ulimit -s 500000; ulimit -v 1400000; \"$0\" " + command + " --threads 4 --out out");
        EXPECT_EQ(result.status.code, 1) << command;
        EXPECT_THAT(result.errors, HasSubstr("threads could be started")) << command;
    }
    EXPECT_EQ(file_count(), 1);
}

}  // namespace
}  // namespace nihilo
