// Hands a run's jobs to Slurm.
#pragma once

#include "bootstrap/slurm.h"
#include "bootstrap/snapshot.h"

namespace nihilo {

inline Cluster cluster_for(const RunSnapshot& run, const Monitor& monitor) {
    const Stage::Slurm& knobs = run.stage().slurm;
    return {run.folder,
            {knobs.partition, knobs.time, knobs.cores, knobs.args, knobs.max_array},
            run.rules,
            run.origin(),
            monitor};
}

}  // namespace nihilo
