// A whole run through the real job script and `nihilo job`, with a mock Slurm that runs each array on the
// spot.
#include <gmock/gmock.h>

#include "run/folder.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "support/systems.h"
#include "system/process.h"

namespace nihilo {
namespace {

TEST(ARunOnACluster, LearnsWhatALocalOneDoesThoughItsFirstTasksAreCutShort) {
    NIHILO_NEEDS_POSIX("Slurm");
    NIHILO_NEEDS_GAME("chess");
    const ScratchFolder folder;
    folder.file("sbatch", R"(#!/bin/sh
        for word; do case $word in --array=*) last=${word#*-array=0-} ;; esac; done
        if mkdir first-array 2>/dev/null; then ulimit -f 4; fi
        for task in $(seq 0 "$last"); do SLURM_ARRAY_TASK_ID=$task sh "$word" >/dev/null 2>&1; done
        echo 4242)");
    folder.file("squeue", "#!/bin/sh\n");
    folder.file("scancel", "#!/bin/sh\n");
    const auto learn = [&](const std::string& options) {
        const std::string command =
            "chmod +x sbatch squeue scancel; PATH=\"$PWD:$PATH\" \"$0\" bootstrap chess --seed 1 --threads 1 "
            "--generations 1 --set network.arch=psq-16 --set round.positions=3k --set generation.positions=1 "
            "--set selfplay.nodes=10 --set selfplay.games_per_job=15 --set gate.nodes=10 --set "
            "gate.min_pairs=10 "
            "--set slurm.cores=1 --set slurm.pairs_per_job=6 --set slurm.gate_jobs=2 ";
        const ProgramResult result =
            run_program({{"sh", "-c", command + options, NIHILO_PROGRAM}, folder.path()}, 250);
        EXPECT_TRUE(result.status.succeeded()) << result.errors;
        return result.errors;
    };
    learn("--out local");
    EXPECT_THAT(learn("--out \"it's shared\" --executor slurm"), testing::HasSubstr("ended early"));

    const RunFolder local(folder / "local");
    const RunFolder shared(folder / "it's shared");
    EXPECT_EQ(read_file(shared.trainer(1)), read_file(local.trainer(1)));
    EXPECT_EQ(shared.read_log().gates.at(0).tally.pairs, local.read_log().gates.at(0).tally.pairs);
}

}  // namespace
}  // namespace nihilo
