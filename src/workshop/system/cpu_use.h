// How much processor time some work took, and how much of that was spread over threads. The rest is the
// serial part, which no number of cores makes shorter.
#pragma once

namespace nihilo {

/// In seconds, over all of this process's threads.
struct CpuUse {
    double all = 0;
    double shared = 0;  ///< While `run_threads` had more than one thread at work.

    CpuUse since(const CpuUse& before) const { return {all - before.all, shared - before.shared}; }
};

/// So far. Shared work counts once its threads have ended.
CpuUse cpu_use();

}  // namespace nihilo
