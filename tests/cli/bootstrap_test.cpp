// `nihilo bootstrap` as a process: what signals, closed outputs and missing options do to it.
#include <gmock/gmock.h>

#include "games/rules.h"
#include "run/folder.h"
#include "support/program.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

class BootstrapProcess : public testing::Test {
protected:
    /// In `script`, "$@" is a command for a tiny run.
    ProgramResult shell(const std::string& script) const {
        Program program = nihilo_command(tiny_, scratch_.path());
        program.words.insert(program.words.begin(), {"sh", "-c", script, "sh"});
        return run_program(program, 250);
    }
    ProgramResult bootstrap(const std::string& arguments) const {
        return run_nihilo(tiny_ + arguments, scratch_.path());
    }
    RunLog log(const std::string& name) const { return RunFolder(scratch_ / name).read_log(); }

    ScratchFolder scratch_;
    const std::string tiny_ = "bootstrap " + std::string(all_games()[0]->info().name) +
                              " --threads 1 --set network.arch=psq-16 --set run.scale=0.02"
                              " --set gate.min_pairs=10 --set gate.max_plies=60 --set yardstick.pairs=1 ";
};

TEST_F(BootstrapProcess, APauseIsNotRunTime) {
    NIHILO_NEEDS_POSIX("SIGSTOP");
    const Stopwatch wall;
    const ProgramResult result =
        shell(R"("$@" --out run --time 1s & until [ -e run/data ] || ! kill -0 $!; do sleep 0.02; done;)"
              "kill -STOP $!; sleep 1.5; kill -CONT $!; wait $!");
    ASSERT_TRUE(result.status.succeeded()) << result.errors;
    EXPECT_LT(log("run").seconds(), wall.seconds() - 1.4);
}

TEST_F(BootstrapProcess, GoesOnWhenNothingCanBePrinted) {
    NIHILO_NEEDS_LINUX("/dev/full");
    shell(R"("$@" --out run --generations 2 >/dev/full 2>/dev/full)");
    EXPECT_EQ(log("run").gates.size(), 2U);
}

TEST_F(BootstrapProcess, AClosedTerminalStopsItInOrder) {
    NIHILO_NEEDS_LINUX("/dev/full");
    const ProgramResult result =
        shell(R"("$@" --out run --time 1h --json 2>/dev/full &)"
              "until [ -e run/data ] || ! kill -0 $!; do sleep 0.02; done; kill -HUP $!; wait $!");
    EXPECT_TRUE(result.status.succeeded());
    EXPECT_THAT(result.output, testing::HasSubstr(R"("status":"interrupted")"));
}

TEST_F(BootstrapProcess, EachNewRunHasAFreshSeedWhichItKeeps) {
    const ProgramResult first = bootstrap("--out a --generations 1");
    bootstrap("--out b --generations 1");
    const std::uint64_t seed = log("a").start.seed;
    EXPECT_NE(log("b").start.seed, seed);
    EXPECT_THAT(first.errors, testing::HasSubstr("seed " + std::to_string(seed)));
    EXPECT_THAT(bootstrap("--out a --generations 1 --json").output, testing::HasSubstr(std::to_string(seed)));
}

}  // namespace
}  // namespace nihilo
