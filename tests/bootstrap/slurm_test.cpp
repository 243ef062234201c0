// The dispatcher against mock sbatch, squeue and scancel programs. The test itself plays the cluster's nodes.
#include "bootstrap/slurm.h"

#include <gmock/gmock.h>

#include "bootstrap/slurm_array.h"
#include "bootstrap/slurm_tasks.h"
#include "players/engine_player.h"
#include "selfplay/saved_games.h"
#include "support/scratch.h"
#include "support/systems.h"
#include "system/machine.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::ThrowsMessage;

class MockSlurm : public testing::Test {
protected:
    void SetUp() override {
        NIHILO_NEEDS_POSIX("Slurm");
        set_variable("PATH", folder_.path().string() + ":" + old_path_);
        mock("sbatch", "echo 4242");
        mock("squeue", "");
        mock("scancel", "");
    }
    void TearDown() override { set_variable("PATH", old_path_); }

    /// The program notes its arguments, each in brackets. `$n` is the number of this call, from 1.
    void mock(const std::string& name, const std::string& body) const {
        const Path file = folder_.file(name,
                                       "#!/bin/sh\nprintf '[%s]' \"$@\" >>\"$0.calls\"; echo >>\"$0.calls\"\n"
                                       "n=$(wc -l <\"$0.calls\")\n" +
                                           body + "\n");
        std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    }
    std::vector<std::string> calls(const std::string& name) const {
        std::vector<std::string> lines;
        std::ifstream file(folder_ / (name + ".calls"));
        for (std::string line; std::getline(file, line);) lines.push_back(line);
        return lines;
    }

    /// As `nihilo job` does, but it is stopped after `limit` more games or pairs.
    void play(const RunFolder& run, const Job& task, std::uint64_t limit) {
        Journal journal(task.result(run), {}, Existing::replace, {});
        const std::uint64_t count = std::min(task.count, journal.size() + limit);
        played_ += count - journal.size();
        if (task.work == Job::Work::games) {
            const SelfplaySettings settings{.budget = MoveBudget::soft(5), .max_plies = 6};
            play_and_save(cluster_.rules, engine_players(cluster_.rules, {}, settings.budget), settings,
                          {Random(1), task.first, count}, 1, journal,
                          [](const SelfplayTally&) { return true; });
            if (count == task.count) publish_games(journal, cluster_.rules, Origin::zero);
        } else {
            std::string outcomes;
            for (std::uint64_t i = 0; i < count; ++i) {
                outcomes += std::string(2, static_cast<char>('0' + (task.first + i) % 3));
                if (i == journal.size()) journal.append(Bytes(outcomes.end() - 2, outcomes.end()));
            }
            if (count == task.count) journal.publish([&](const Path& file) { write_file(file, outcomes); });
        }
        if (count == task.count) journal.remove();
    }

    /// Runs each array once, as soon as Slurm has it.
    bool nodes(std::uint64_t limit = 1000) {
        const std::optional<JobArray> array = recorded_array(cluster_.folder);
        if (array && !array->id.empty() && started_.insert(array->name).second) {
            for (const Job& task : array->tasks) play(cluster_.folder, task, limit);
        }
        return true;
    }
    void dispatch(const std::function<bool()>& keep_waiting) {
        run_on_cluster(cluster_, jobs_, keep_waiting);
    }
    void dispatch() {
        dispatch([&] { return nodes(); });
    }

    void expect_results_of_unbroken_jobs() {
        const RunFolder local(folder_ / "local");
        for (const Job& job : jobs_) {
            play(local, job, job.count);
            EXPECT_EQ(read_file(job.result(cluster_.folder)), read_file(job.result(local)));
        }
        EXPECT_FALSE(recorded_array(cluster_.folder));
    }
    /// What `kill -9` leaves: an array that was submitted, and never cancelled.
    void abandon(const std::vector<Job>& tasks) {
        JobArray array = new_array(cluster_.folder, tasks);
        ASSERT_FALSE(submit(array, cluster_));
    }

    std::string old_path_ = std::getenv("PATH");
    ScratchFolder folder_;
    std::string said_;
    Cluster cluster_{.folder = RunFolder(folder_ / "it's a run"),
                     .rules = *all_games()[0],
                     .monitor = {.say = [this](std::string_view line) { (said_ += line) += '\n'; }},
                     .first_wait = 0.002};
    std::vector<Job> jobs_ = split_job({Job::Work::games, 3, 0, 20}, 10);
    std::set<std::string> started_;
    std::uint64_t played_ = 0;
};

TEST_F(MockSlurm, TasksThatReachTheTimeLimitKeepTheirWorkAndAreCutSmaller) {
    cluster_.slurm = {.seconds = 1e-9, .cores = 2};  // So that any measured rate gives the smallest tasks.
    for (const Job::Work work : {Job::Work::games, Job::Work::pairs}) {
        std::filesystem::remove(folder_ / "sbatch.calls");
        jobs_ = split_job({work, 3, 0, 20}, 10);
        played_ = 0;
        dispatch([&] { return nodes(3); });
        EXPECT_EQ(played_, 20U);
        EXPECT_THAT(calls("sbatch"), ElementsAre(HasSubstr("[--array=0-1]"), HasSubstr("[--array=0-7]")));
        expect_results_of_unbroken_jobs();
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(cluster_.folder.data("")), {}), 2);
}

TEST_F(MockSlurm, LaterRoundsAreSizedFromTheMeasuredRate) {
    cluster_.slurm = {.seconds = 3600, .cores = 1};
    record_rate(cluster_, jobs_[0], {.entries = 10, .seconds = 3600});  // Five games fill half an hour.
    dispatch();
    EXPECT_THAT(calls("sbatch"), ElementsAre(AllOf(HasSubstr("[--array=0-3]"), HasSubstr("[--time=60]"))));
    expect_results_of_unbroken_jobs();
    cluster_.slurm.cores = 8;
    EXPECT_EQ(task_size(cluster_, jobs_[0]), 40U);
}

TEST_F(MockSlurm, ARoundThatRunsOutOfTimeKeepsItsFinishedGames) {
    mock("squeue", "echo RUNNING None");
    dispatch([&] { return nodes(4) && played_ == 0; });
    play(RunFolder(folder_ / "local"), jobs_[1].part(10, 4), 4);
    EXPECT_EQ(read_file(jobs_[1].result(cluster_.folder)),
              read_file(jobs_[1].part(10, 4).result(RunFolder(folder_ / "local"))));
    EXPECT_THAT(calls("scancel"), SizeIs(1));
}

TEST_F(MockSlurm, TasksThatGetNowhereEndTheRunWithTheirLog) {
    write_file(cluster_.folder.jobs() / "4242-0.log", "Illegal instruction");
    EXPECT_THAT(
        [&] { dispatch([] { return true; }); },
        ThrowsMessage<std::runtime_error>(AllOf(HasSubstr("4242_0"), HasSubstr("Illegal instruction"))));
    EXPECT_THAT(calls("sbatch"), SizeIs(2));
}

TEST_F(MockSlurm, ABusyControllerIsTriedAgain) {
    mock("sbatch",
         "[ $n -gt 5 ] && echo 4242 && exit; echo 'Socket timed out on send/recv operation' >&2; exit 1");
    dispatch();
    EXPECT_THAT(calls("sbatch"), SizeIs(6));
    EXPECT_THAT(said_, HasSubstr("Socket timed out"));
    expect_results_of_unbroken_jobs();
}

TEST_F(MockSlurm, AnArrayThatWasTakenDespiteATimeOutIsNotSubmittedTwice) {
    mock("sbatch", "echo 'Socket timed out on send/recv operation' >&2; exit 1");
    mock("squeue", R"(case $2 in --name=*) echo "77 ${2#--name=}" ;; esac)");
    dispatch();
    EXPECT_THAT(calls("sbatch"), SizeIs(1));
    EXPECT_THAT(calls("scancel"), ElementsAre(HasSubstr("[77]")));
}

TEST_F(MockSlurm, ARefusalThatWillNotPassIsSoonAnError) {
    mock("sbatch", "echo 'Invalid account or account/partition combination specified' >&2; exit 1");
    EXPECT_THAT([&] { dispatch(); }, ThrowsMessage<std::runtime_error>(HasSubstr("Invalid account")));
    EXPECT_THAT(calls("sbatch"), SizeIs(3));
}

TEST_F(MockSlurm, ArraysKeepWithinTheKnobAndTheClustersOwnLimit) {
    mock("sbatch",
         R"(case "$*" in *--array=0-7*) echo QOSMaxSubmitJobPerUserLimit >&2; exit 1 ;; esac; echo $n)");
    cluster_.slurm.max_array = 8;
    jobs_ = split_job({Job::Work::games, 3, 0, 10}, 1);
    dispatch();
    EXPECT_THAT(calls("sbatch"),
                ElementsAre(HasSubstr("=0-7]"), HasSubstr("=0-3]"), HasSubstr("=0-3]"), HasSubstr("=0-1]")));
    expect_results_of_unbroken_jobs();
}

TEST_F(MockSlurm, TheUsersOptionsReachSbatchAsWords) {
    cluster_.slurm.args = R"( --account=lab  -q long --comment="two words; $HOME")";
    dispatch();
    EXPECT_THAT(calls("sbatch"),
                ElementsAre(HasSubstr("[--account=lab][-q][long][--comment=two words; $HOME]")));
}

TEST_F(MockSlurm, AWaitingArrayShowsItsReasonOnceAndKeepsItsClustersName) {
    mock("sbatch", "echo 'Welcome to the cluster'; echo '4242;other'");
    mock("squeue",
         "echo 'CLUSTER: other'; [ $n = 2 ] && echo 'Socket timed out' >&2 && exit 1\n"
         "echo PENDING PartitionTimeLimit");
    dispatch([&] { return calls("squeue").size() < 5; });
    EXPECT_EQ(said_,
              "Slurm job 4242 is not running: PENDING PartitionTimeLimit\n"
              "squeue exited with status 1: Socket timed out\n");
    EXPECT_THAT(calls("squeue"), Each(AllOf(HasSubstr("[--clusters=other]"), HasSubstr("[--jobs=4242]"))));
    EXPECT_THAT(calls("scancel"), ElementsAre(AllOf(HasSubstr("[--clusters=other]"), HasSubstr("[4242]"))));
}

TEST_F(MockSlurm, PollsBackOff) {
    mock("squeue", "echo RUNNING None");
    cluster_.first_wait = 0.01;
    const Stopwatch stopwatch;
    dispatch([&] { return calls("squeue").size() < 6; });
    EXPECT_GE(stopwatch.seconds(), (1 + 2 + 4 + 8 + 16 + 30) * cluster_.first_wait);
}

TEST_F(MockSlurm, AStopCancelsTheArray) {
    std::atomic<bool> stop = false;
    cluster_.monitor.stop = StopToken(stop);
    EXPECT_THROW(dispatch([&] { return (stop = !calls("sbatch").empty()), true; }), Interrupted);
    EXPECT_THAT(calls("scancel"), ElementsAre(HasSubstr("[4242]")));
}

TEST_F(MockSlurm, OnlyAnArrayThatCouldNotBeCancelledIsRemembered) {
    abandon(jobs_);
    mock("scancel", "[ $n = 1 ] && echo 'Unable to contact slurm controller' >&2; exit 1");
    cancel_abandoned_array(cluster_.folder, cluster_.monitor);
    EXPECT_THAT(std::exchange(said_, ""), HasSubstr("could not cancel Slurm job 4242"));
    cancel_abandoned_array(cluster_.folder, cluster_.monitor);
    EXPECT_EQ(said_, "");
    EXPECT_THAT(calls("scancel"), SizeIs(2));
    EXPECT_FALSE(recorded_array(cluster_.folder));
}

TEST_F(MockSlurm, AResumedRunAdoptsTheArrayThatAKillLeft) {
    mock("squeue", "echo RUNNING None");
    abandon(jobs_);
    dispatch();
    EXPECT_THAT(calls("sbatch"), SizeIs(1));
    EXPECT_THAT(said_, HasSubstr("adopts"));
    expect_results_of_unbroken_jobs();
}

TEST_F(MockSlurm, AnArrayThatIsOfNoUseAnyMoreIsCancelled) {
    mock("sbatch", "echo \"10$n;other\"");
    mock("squeue", "echo RUNNING None");
    abandon({{Job::Work::pairs, 2, 0, 5}});
    dispatch();
    abandon(jobs_);

    std::filesystem::copy(cluster_.folder.root(), folder_ / "copy", std::filesystem::copy_options::recursive);
    cancel_abandoned_array(RunFolder(folder_ / "copy"), {});
    EXPECT_THAT(calls("scancel"), ElementsAre(HasSubstr("[101]"), HasSubstr("[102]")));
    cancel_abandoned_array(cluster_.folder, {});
    EXPECT_THAT(calls("scancel").back(), AllOf(HasSubstr("[103]"), HasSubstr("[--clusters=other]")));
}

}  // namespace
}  // namespace nihilo
