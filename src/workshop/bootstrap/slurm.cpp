#include "bootstrap/slurm.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "bootstrap/slurm_array.h"
#include "bootstrap/slurm_tasks.h"
#include "system/machine.h"
#include "system/units.h"

namespace nihilo {
namespace {

// These two are multiples of Cluster::first_wait: a minute and five minutes.
constexpr double longest_poll_wait = 30;
constexpr double longest_retry_wait = 150;

constexpr int attempts_while_busy = 30;  // Nearly two hours, which outlasts a restart of the controller.
constexpr int attempts_otherwise = 3;
/// A shared file system may show a finished task's result a little late.
constexpr int empty_polls_to_be_sure = 3;
/// One such array may be bad luck, such as a faulty node.
constexpr int arrays_without_progress = 2;
/// Fewer games than this for each core say more about a task's start than about its speed.
constexpr std::uint64_t entries_for_a_rate = 8;

struct GaveUp {};

class Dispatcher {
public:
    Dispatcher(const Cluster& cluster, const std::vector<Job>& jobs,
               const std::function<bool()>& keep_waiting)
        : cluster_(cluster),
          folder_(cluster.folder),
          jobs_(jobs),
          keep_waiting_(keep_waiting),
          max_array_(cluster.slurm.max_array) {}
    Dispatcher(const Dispatcher&) = delete;
    Dispatcher& operator=(const Dispatcher&) = delete;
    ~Dispatcher() { drop_array(); }

    void run() {
        try {
            adopt_or_cancel();
            for (std::vector<Job> tasks = next_tasks(); !tasks.empty(); tasks = next_tasks()) {
                if (!keep_waiting_()) throw GaveUp{};
                run_array(std::move(tasks));
            }
        } catch (const GaveUp&) {
            drop_array();
            // Any games will do for training. A gate counts its pairs in order, and so needs whole jobs.
            const TaskFiles files(cluster_, jobs_[0]);
            for (const Job& job : jobs_) {
                if (job.work == Job::Work::games) files.join(job);
            }
        }
    }

private:
    bool is_done(const Job& job) const { return std::filesystem::exists(job.result(folder_)); }

    void drop_array() {
        if (array_) cancel(*std::exchange(array_, std::nullopt), folder_, cluster_.monitor);
    }

    void adopt_or_cancel() {
        array_ = recorded_array(folder_);
        if (!array_) return;
        const auto wanted = [&](const Job& task) {
            return is_done(task) ||
                   std::ranges::any_of(jobs_, [&](const Job& job) { return job.contains(task); });
        };
        if (std::ranges::all_of(array_->tasks, wanted) &&
            (!array_->id.empty() || find_by_name(*array_, folder_)) &&
            ask_queue(*array_, cluster_.monitor.stop).queued) {
            cluster_.monitor.say(
                fmt::format("Slurm job {} is still queued, and the run adopts it.", array_->id));
            await_array();
        }
        drop_array();
    }

    /// Joins the jobs whose tasks have all finished, and gives an array's worth of what the others lack.
    std::vector<Job> next_tasks() const {
        const TaskFiles files(cluster_, jobs_[0]);
        const std::uint64_t size = task_size(cluster_, jobs_[0]);
        std::vector<Job> tasks;
        for (const Job& job : jobs_) {
            const std::vector<Job> missing = files.missing_tasks(job, size);
            if (missing.empty()) files.join(job);
            tasks.insert(tasks.end(), missing.begin(), missing.end());
        }
        tasks.resize(std::min<std::size_t>(tasks.size(), max_array_));
        return tasks;
    }

    void run_array(std::vector<Job> tasks) {
        const std::uint64_t before = saved_work(tasks);
        array_ = new_array(folder_, std::move(tasks));
        if (!submit_patiently()) return;
        await_array();

        const std::vector<Job>& sent = array_->tasks;
        const auto unfinished = std::ranges::find_if(sent, [&](const Job& task) { return !is_done(task); });
        fruitless_arrays_ = unfinished == sent.end() || saved_work(sent) > before ? 0 : fruitless_arrays_ + 1;
        if (fruitless_arrays_ == arrays_without_progress)
            throw std::runtime_error(failure_of(*array_, unfinished - sent.begin(), folder_));
        if (unfinished != sent.end()) {
            cluster_.monitor.say(
                fmt::format("Some tasks of Slurm job {} ended early. Their finished {} are kept, and the "
                            "rest are submitted again.",
                            array_->id, unfinished->unit()));
        }
        drop_array();
    }

    std::uint64_t saved_work(const std::vector<Job>& tasks) const {
        std::uint64_t entries = 0;
        for (const Job& task : tasks)
            entries += is_done(task) ? task.count : Journal::peek(task.result(folder_)).entries;
        return entries;
    }

    /// False if the array was too large for this cluster. Later ones are then smaller.
    bool submit_patiently() {
        using enum Refusal::Kind;
        for (int attempt = 1;; ++attempt) {
            const std::optional<Refusal> refusal = submit(*array_, cluster_);
            if (!refusal) return true;
            if ((refusal->kind == queue_full || refusal->kind == too_large) && array_->tasks.size() > 1) {
                max_array_ = array_->tasks.size() / 2;
                cluster_.monitor.say(
                    fmt::format("{}. Trying arrays of {} tasks.", refusal->message, max_array_));
                return false;
            }
            const bool passing = refusal->kind == busy || refusal->kind == queue_full;
            if (attempt >= (passing ? attempts_while_busy : attempts_otherwise))
                throw std::runtime_error(refusal->message);
            const double seconds =
                cluster_.first_wait * std::min<double>(1 << (attempt - 1), longest_retry_wait);
            cluster_.monitor.say(
                fmt::format("{}. Trying again in {}.", refusal->message, duration_text(seconds)));
            for (const Stopwatch waited; waited.seconds() < seconds;) doze();
            if (find_by_name(*array_, folder_)) return true;
        }
    }

    /// Returns when every task has its result, or none is queued any more. Results are seen in the folder. So
    /// Slurm, which many users share, is asked less and less often, and only to learn of trouble.
    void await_array() {
        const std::vector<Job>& tasks = array_->tasks;
        std::set<std::string> said;
        double wait = 1;
        int empty_polls = 0;
        Stopwatch since_poll;
        for (std::size_t done = 0; done < tasks.size() && empty_polls < empty_polls_to_be_sure;) {
            if (is_done(tasks[done])) {
                ++done;
                continue;
            }
            doze();
            refresh_folder_of(tasks[done]);
            if (since_poll.seconds() < wait * cluster_.first_wait) continue;
            const QueueState state = ask_queue(*array_, cluster_.monitor.stop);
            for (const std::string& note : state.notes) {
                if (said.insert(note).second) cluster_.monitor.say(note);
            }
            measure(tasks[done], state.queued ? entries_for_a_rate * cluster_.slurm.cores : 1);
            empty_polls = state.queued ? 0 : empty_polls + 1;
            wait = state.queued ? std::min(2 * wait, longest_poll_wait) : 1;
            since_poll = {};
        }
    }

    void measure(const Job& task, std::uint64_t least_entries) const {
        const Journal::Summary saved = Journal::peek(task.result(folder_));
        if (saved.entries >= least_entries) record_rate(cluster_, task, saved);
    }

    /// NFS remembers that a file is missing, until its folder is opened.
    void refresh_folder_of(const Job& task) {
        if (since_refresh_.seconds() < cluster_.first_wait) return;
        std::error_code no_folder;
        const std::filesystem::directory_iterator opened(task.result(folder_).parent_path(), no_folder);
        since_refresh_ = {};
    }

    void doze() const {
        cluster_.monitor.stop.check();
        if (!keep_waiting_()) throw GaveUp{};
        std::this_thread::sleep_for(std::chrono::duration<double>(cluster_.first_wait / 40));
    }

    const Cluster& cluster_;
    const RunFolder& folder_;
    const std::vector<Job>& jobs_;
    const std::function<bool()>& keep_waiting_;
    std::uint64_t max_array_;
    std::optional<JobArray> array_;  ///< The one that may be in the queue.
    int fruitless_arrays_ = 0;
    Stopwatch since_refresh_;
};

}  // namespace

void run_on_cluster(const Cluster& cluster, const std::vector<Job>& jobs,
                    const std::function<bool()>& keep_waiting) {
    if (!jobs.empty()) Dispatcher(cluster, jobs, keep_waiting).run();
}

void cancel_abandoned_array(const RunFolder& folder, const Monitor& monitor) {
    if (const std::optional<JobArray> array = recorded_array(folder)) cancel(*array, folder, monitor);
}

}  // namespace nihilo
