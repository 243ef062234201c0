#include "bootstrap/slurm.h"

#include <fmt/format.h>

#include <cmath>
#include <thread>

#include "core/text.h"
#include "system/errors.h"
#include "system/process.h"
#include "system/shell.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

constexpr std::size_t largest_array = 1000;  // Slurm's default limit.
constexpr double command_seconds = 120;
constexpr double seconds_between_queries = 2;
/// A shared file system may show a finished task's result a little late.
constexpr int queries_before_failure = 3;

std::string job_script(const Run& run, std::span<const Job> tasks) {
    std::string script = "#!/bin/sh\ncase \"$SLURM_ARRAY_TASK_ID\" in\n";
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        script += fmt::format("{}) set -- --first {} --count {} ;;\n", i, tasks[i].first, tasks[i].count);
    }
    return script + fmt::format("esac\nexec {} job {} --work {} --after-round {} --threads {} \"$@\"\n",
                                shell_word(own_program()),
                                shell_word(std::filesystem::absolute(run.folder.root())),
                                tasks[0].work == Job::Work::games ? "games" : "pairs", tasks[0].after_round,
                                run.stage().slurm.cores);
}

class JobArray {
public:
    JobArray(const Run& run, std::span<const Job> tasks)
        : folder_(std::filesystem::absolute(run.folder.jobs())) {
        const Stage::Slurm& slurm = run.stage().slurm;
        write_file(folder_ / "job.sh", job_script(run, tasks));
        std::vector<std::string> words{"sbatch",
                                       "--parsable",
                                       "--requeue",
                                       "--job-name=nihilo",
                                       fmt::format("--array=0-{}", tasks.size() - 1),
                                       fmt::format("--cpus-per-task={}", slurm.cores),
                                       fmt::format("--time={:.0f}", std::ceil(slurm.time / 60)),
                                       "--chdir=" + folder_.string(),
                                       "--output=%A-%a.log",
                                       "--open-mode=append"};
        if (!slurm.partition.empty()) words.push_back("--partition=" + slurm.partition);
        words.push_back(folder_ / "job.sh");
        const ProgramResult answer = run_program({words}, command_seconds);
        id_ = trim(answer.output.substr(0, answer.output.find(';')));
        if (!answer.status.succeeded() || !parse_integer(id_)) {
            throw std::runtime_error(fmt::format("sbatch {}: {}", answer.status.text(), trim(answer.errors)));
        }
    }
    JobArray(const JobArray&) = delete;
    JobArray& operator=(const JobArray&) = delete;
    ~JobArray() {
        try {
            Process({{"scancel", "--quiet", id_}}).finish(command_seconds);
        } catch (const std::exception& error) {
            std::fprintf(stderr, "nihilo: could not cancel Slurm job %s: %s\n", id_.c_str(), error.what());
        }
    }

    /// A controller that does not answer may come back, so that counts as still queued.
    bool is_queued() const {
        const ProgramResult answer =
            run_program({{"squeue", "--noheader", "--jobs=" + id_}}, command_seconds);
        if (!answer.status.succeeded()) return answer.errors.find("Invalid job id") == std::string::npos;
        return !trim(answer.output).empty();
    }

    std::string failure_of(std::size_t task) const {
        constexpr std::size_t quoted_bytes = 2000;
        const Path log = folder_ / fmt::format("{}-{}.log", id_, task);
        const std::string text = std::filesystem::exists(log) ? read_text(log) : "(it was not written)";
        return fmt::format("Slurm job {}_{} ended without its result. Its log, {}, ends:\n{}", id_, task,
                           log.string(),
                           trim(text.substr(text.size() - std::min(text.size(), quoted_bytes))));
    }

private:
    Path folder_;
    std::string id_;
};

void run_array(const Run& run, std::span<const Job> tasks, double give_up_at,
               const std::function<void()>& while_waiting) {
    const JobArray array(run, tasks);
    Stopwatch since_query;
    int empty_queries = 0;
    for (std::size_t done = 0; done < tasks.size() && run.seconds() < give_up_at;) {
        if (std::filesystem::exists(tasks[done].result(run.folder))) {
            ++done;
            continue;
        }
        if (empty_queries == queries_before_failure) throw std::runtime_error(array.failure_of(done));
        check_interrupt();
        while_waiting();
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        if (since_query.seconds() < seconds_between_queries) continue;
        empty_queries = array.is_queued() ? 0 : empty_queries + 1;
        since_query = {};
        // NFS remembers that a file is missing, until its folder is opened.
        std::error_code no_folder;
        const std::filesystem::directory_iterator opened(tasks[done].result(run.folder).parent_path(),
                                                         no_folder);
    }
}

}  // namespace

Path Job::result(const RunFolder& folder) const {
    if (work == Work::games) return folder.data(RunFolder::data_name(after_round + 1, first, count));
    return folder.jobs() / fmt::format("round-{:04}-pairs-{}-{}.txt", after_round, first + 1, first + count);
}

std::vector<Job> split_job(const Job& all, std::uint64_t size) {
    std::vector<Job> tasks;
    for (std::uint64_t done = 0; done < all.count; done += size) {
        tasks.push_back({all.work, all.after_round, all.first + done, std::min(size, all.count - done)});
    }
    return tasks;
}

void run_on_cluster(const Run& run, const std::vector<Job>& tasks, double give_up_at,
                    const std::function<void()>& while_waiting) {
    std::vector<Job> missing = tasks;
    std::erase_if(missing, [&](const Job& task) { return std::filesystem::exists(task.result(run.folder)); });
    for (std::size_t first = 0; first < missing.size() && run.seconds() < give_up_at;
         first += largest_array) {
        run_array(run, std::span(missing).subspan(first, std::min(largest_array, missing.size() - first)),
                  give_up_at, while_waiting);
    }
}

}  // namespace nihilo
