#include "system/process.h"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <atomic>

#include "support/scratch.h"
#include "system/parallel.h"

namespace nihilo {
namespace {

constexpr double ample_seconds = 60;

TEST(Process, ArgumentsReachTheProgramUntouched) {
    const ProgramResult result =
        run_program({{"printf", "%s|", "a b", "$HOME", "*", "; x", ""}}, ample_seconds);
    EXPECT_EQ(result.output, "a b|$HOME|*|; x||\n");
    EXPECT_TRUE(result.status.succeeded());
}

TEST(Process, CapturesBothStreamsAndTheStatus) {
    const ProgramResult result =
        run_program({{"sh", "-c", "seq 30000 >&2; echo out; exit 3"}}, ample_seconds);
    EXPECT_EQ(result.output, "out\n");
    EXPECT_THAT(result.errors, testing::EndsWith("\n30000\n"));
    EXPECT_EQ(result.status.text(), "exited with status 3");
}

TEST(Process, RunsInItsDirectoryAndIsFoundThere) {
    const ScratchFolder folder;
    const Path script = folder.file("script", "#!/bin/sh\ncat note\n");
    folder.file("note", "here\r\n");
    EXPECT_THAT(input_error([&] { Process({{"./script"}, folder.path()}); }),
                testing::HasSubstr("permission denied"));
    std::filesystem::permissions(script, std::filesystem::perms::owner_all);
    EXPECT_EQ(run_program({{"./script"}, folder.path()}, ample_seconds).output, "here\n");
    EXPECT_THAT(input_error([&] { Process({{"true"}, folder / "none"}); }),
                testing::HasSubstr("is not a folder"));
}

TEST(Process, TellsSilenceFromTheEndOfOutput) {
    Process process({{"cat"}});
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
    EXPECT_FALSE(Process({{"true"}}).write(more_than_a_pipe, ample_seconds));
    EXPECT_FALSE(Process({{"sleep", "100"}}).write(more_than_a_pipe, 0.01));
}

TEST(Process, ALineMayBeAsLongAsTheLimitAndNoLonger) {
    const auto line_of = [](std::size_t bytes) {
        return Program{{"sh", "-c", "head -c " + std::to_string(bytes) + " /dev/zero; echo; echo end"}};
    };
    EXPECT_EQ(run_program(line_of(Process::max_line_bytes), ample_seconds).output.size(),
              Process::max_line_bytes + 5);
    EXPECT_THROW(run_program(line_of(Process::max_line_bytes + 1), ample_seconds), OverlongLine);
    EXPECT_THROW(Process({{"cat", "/dev/zero"}}).read_line(ample_seconds), OverlongLine);
}

TEST(Process, KeepsTheEndOfAFloodOfErrors) {
    const ProgramResult result = run_program({{"sh", "-c", "seq 500000 >/dev/stderr"}}, ample_seconds);
    EXPECT_THAT(result.errors, testing::EndsWith("\n500000\n"));
    EXPECT_LT(result.errors.size(), 2 * Process::max_line_bytes);
}

TEST(Process, AStopEndsTheWait) {
    const std::atomic<bool> stop = true;
    EXPECT_THROW(run_program({{"sleep", "1000"}}, 1000, StopToken(stop)), Interrupted);
}

TEST(Process, LeadsAGroupOfItsOwn) {
    EXPECT_TRUE(run_program({{"sh", "-c", "kill -0 -$$"}}, ample_seconds).status.succeeded());
}

TEST(Process, ChildrenOfDifferentThreadsShareNoDescriptor) {
    const auto inherited = [] { return run_program({{"ls", "/proc/self/fd"}}, ample_seconds).output; };
    const std::string alone = inherited();
    run_threads(4, [&](int /*thread*/) {
        for (int times = 0; times < 10; ++times) EXPECT_EQ(inherited(), alone);
    });
}

TEST(Process, AnOverdueProgramIsKilledWithItsChildren) {
    EXPECT_TRUE(run_program({{"sleep", "100"}}, 0.01).status.overdue);
    Process process({{"sh", "-c", "sleep 1000 & echo started; wait"}});
    EXPECT_EQ(process.read_line(ample_seconds), "started");
    process.finish(0);
    process.read_line(ample_seconds);
    EXPECT_TRUE(process.output_ended());  // A surviving grandchild would hold the pipe open.
}

TEST(Process, LeavesNoDescriptorOrChildBehind) {
    const auto open_files = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    };
    const auto inherited = [] { return run_program({{"ls", "/proc/self/fd"}}, ample_seconds).output; };
    const std::string inherited_before = inherited();
    const auto open_before = open_files();
    {
        const Process other({{"sleep", "100"}});
        EXPECT_EQ(inherited(), inherited_before);
        EXPECT_THROW(Process({{"no-such-program"}}), InputError);
    }
    EXPECT_EQ(open_files(), open_before);
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
}

}  // namespace
}  // namespace nihilo
