#include "system/process.h"

#include <gmock/gmock.h>
#ifndef _WIN32
#include <sys/wait.h>
#endif

#include <atomic>

#include "support/scratch.h"
#include "support/systems.h"
#include "system/locked_file.h"
#include "system/parallel.h"
#include "system/shell.h"

namespace nihilo {
namespace {

constexpr double ample_seconds = 60;

/// See child.cpp.
Program child(std::vector<std::string> arguments, const Path& folder = {}) {
    arguments.insert(arguments.begin(), NIHILO_TEST_CHILD);
    return {arguments, folder};
}

TEST(Process, ArgumentsReachTheProgramUntouched) {
    const ScratchFolder empty;
    const ProgramResult result = run_program(
        child({"echo", "a b", "$HOME", "%PATH%", "*", "; x", "", R"("q" \)", "шашки 将棋 😀"}, empty.path()),
        ample_seconds);
    EXPECT_EQ(result.output, "a b|$HOME|%PATH%|*|; x||\"q\" \\|шашки 将棋 😀|\n");
    EXPECT_TRUE(result.status.succeeded());
}

TEST(Process, OnWindowsAProgramExpandsItsOwnWildcards) {
    const ScratchFolder folder;
    folder.file("é.games", "");
    EXPECT_EQ(run_program(child({"echo", "*.games"}, folder.path()), ample_seconds).output,
              on_windows ? "é.games|\n" : "*.games|\n");
}

TEST(Process, CapturesBothStreamsAndTheStatus) {
    const ProgramResult result = run_program(child({"complain", "30000"}), ample_seconds);
    EXPECT_EQ(result.output, "out\n");
    EXPECT_THAT(result.errors, testing::EndsWith("\n30000\n"));
    EXPECT_EQ(result.status.text(), "exited with status 3");
}

TEST(Process, RunsInItsDirectoryAndIsFoundThere) {
    const ScratchFolder scratch;
    const Path folder = scratch / "mes échecs 将棋";
    write_file(folder / "note", "here\r\n");
    std::filesystem::copy_file(NIHILO_TEST_CHILD, folder / (on_windows ? "copié.exe" : "copié"));
    EXPECT_EQ(run_program({{"./copié", "show", "note"}, folder}, ample_seconds).output, "here\n");
    EXPECT_THAT(input_error([&] { Process({{"./note"}, folder}); }),
                testing::HasSubstr("cannot start ./note: "));
    EXPECT_THAT(input_error([&] { Process(child({"sleep"}, folder / "none")); }),
                testing::HasSubstr("is not a folder"));
    EXPECT_THAT(input_error([&] { Process({{"no-such-program"}}); }), testing::HasSubstr("not on PATH"));
}

TEST(Process, EveryByteCrossesTheStandardStreams) {
    Process process(child({"copy"}));
    const std::string line("\x1A\0\xFF\rx", 5);
    ASSERT_TRUE(process.write(line + "\r\r\n", ample_seconds));
    EXPECT_EQ(process.read_line(ample_seconds), line + '\r');
}

TEST(Process, TellsSilenceFromTheEndOfOutput) {
    Process process(child({"copy"}));
    EXPECT_EQ(process.read_line(0.01), std::nullopt);
    EXPECT_FALSE(process.output_ended());
    ASSERT_TRUE(process.write("one\ntwo", ample_seconds));
    EXPECT_EQ(process.read_line(ample_seconds), "one");
    process.close_input();
    EXPECT_EQ(process.read_line(ample_seconds), "two");
    EXPECT_EQ(process.read_line(ample_seconds), std::nullopt);
    EXPECT_TRUE(process.output_ended());
}

TEST(Process, WritingToADeadOrDeafChildFails) {
    const std::string more_than_a_pipe(1 << 21, 'x');
    EXPECT_FALSE(Process(child({"echo"})).write(more_than_a_pipe, ample_seconds));
    EXPECT_FALSE(Process(child({"sleep"})).write(more_than_a_pipe, 0.01));
}

TEST(Process, ALineMayBeAsLongAsTheLimitAndNoLonger) {
    const auto line_of = [](std::size_t bytes) { return child({"line", std::to_string(bytes)}); };
    EXPECT_EQ(run_program(line_of(Process::max_line_bytes), ample_seconds).output.size(),
              Process::max_line_bytes + 5);
    EXPECT_THROW(run_program(line_of(Process::max_line_bytes + 1), ample_seconds), OverlongLine);
    EXPECT_THROW(Process(child({"ramble"})).read_line(ample_seconds), OverlongLine);
}

TEST(Process, KeepsTheEndOfAFloodOfErrors) {
    const ProgramResult result = run_program(child({"complain", "500000"}), ample_seconds);
    EXPECT_THAT(result.errors, testing::EndsWith("\n500000\n"));
    EXPECT_LT(result.errors.size(), 2 * Process::max_line_bytes);
}

TEST(Process, AStopEndsTheWait) {
    const std::atomic<bool> stop = true;
    EXPECT_THROW(run_program(child({"sleep"}), 1000, StopToken(stop)), Interrupted);
}

TEST(Process, AChildCanOpenItsStreamsByName) {
    NIHILO_NEEDS_POSIX("/dev/stderr");
    EXPECT_EQ(run_program({{"sh", "-c", "echo here >/dev/stderr"}}, ample_seconds).errors, "here\n");
}

TEST(Process, CtrlCAsksOnceThenEndsAProgramAndSparesItsChildren) {
    const ProgramResult result = run_program(child({"interrupt"}), ample_seconds);
    EXPECT_EQ(result.output, "started\nasked to stop\n");
    EXPECT_FALSE(result.status.overdue);
}

TEST(Process, ALockEndsWithItsHolder) {
    const ScratchFolder folder;
    Process holder(child({"lock", "lock"}, folder.path()));
    ASSERT_EQ(holder.read_line(ample_seconds), "locked");
    EXPECT_THROW(FileLock(folder / "lock"), InUse);
    holder.finish(0);
    EXPECT_NO_THROW(FileLock(folder / "lock"));
}

TEST(Process, ChildrenOfDifferentThreadsShareNoDescriptor) {
    NIHILO_NEEDS_LINUX("/proc");
    const auto inherited = [] { return run_program({{"ls", "/proc/self/fd"}}, ample_seconds).output; };
    const std::string alone = inherited();
    run_threads(4, [&](int /*thread*/) {
        for (int times = 0; times < 10; ++times) EXPECT_EQ(inherited(), alone);
    });
}

TEST(Process, AnOverdueProgramIsKilledWithItsChildren) {
    EXPECT_TRUE(run_program(child({"sleep"}), 0.01).status.overdue);
    const ScratchFolder folder;
    Process process(child({"delegate", shell_word(NIHILO_TEST_CHILD) + " lock lock"}, folder.path()));
    process.write("\n", ample_seconds);
    EXPECT_EQ(process.read_line(ample_seconds), "locked");
    process.finish(0);
    process.read_line(ample_seconds);
    EXPECT_TRUE(process.output_ended());  // A surviving grandchild would hold the pipe open.
}

TEST(Process, LeavesNoDescriptorOrChildBehind) {
    NIHILO_NEEDS_LINUX("/proc");
    const auto open_files = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    };
    const auto inherited = [] { return run_program({{"ls", "/proc/self/fd"}}, ample_seconds).output; };
    const std::string inherited_before = inherited();
    const auto open_before = open_files();
    {
        const Process other(child({"sleep"}));
        EXPECT_EQ(inherited(), inherited_before);
        EXPECT_THROW(Process({{"no-such-program"}}), InputError);
    }
    EXPECT_EQ(open_files(), open_before);
#ifndef _WIN32
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
#endif
}

}  // namespace
}  // namespace nihilo
