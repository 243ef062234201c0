#include "bootstrap/job.h"

#include <fmt/core.h>

#include <algorithm>

namespace nihilo {

bool Job::contains(const Job& other) const {
    return work == other.work && after_round == other.after_round && first <= other.first &&
           other.end() <= end();
}

Path Job::result(const RunFolder& folder) const {
    if (work == Work::games) return folder.data(RunFolder::data_name(after_round + 1, first, count));
    return folder.jobs() / fmt::format("round-{:04}-pairs-{}-{}.txt", after_round, first + 1, end());
}

std::vector<Job> split_job(const Job& all, std::uint64_t size) {
    std::vector<Job> jobs;
    for (std::uint64_t from = all.first; from < all.end(); from += size) {
        jobs.push_back(all.part(from, std::min(size, all.end() - from)));
    }
    return jobs;
}

}  // namespace nihilo
