#include "bootstrap/slurm_array.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <random>
#include <sstream>

#include "core/text.h"
#include "system/errors.h"
#include "system/process.h"
#include "system/shell.h"

namespace nihilo {
namespace {

constexpr double slurm_command_seconds = 120;

Path array_record(const RunFolder& folder) {
    return folder.jobs() / "array.txt";
}

/// It stands for the folder's place, so that a copy of a run leaves the original's array alone.
std::string array_name_prefix(const RunFolder& folder) {
    const std::string place = std::filesystem::weakly_canonical(folder.jobs()).string();
    return fmt::format("nihilo-{:08x}-", checksum(Bytes(place.begin(), place.end())));
}

void record_array(const JobArray& array, const RunFolder& folder) {
    std::ostringstream text;
    text << array.name << ' ' << std::quoted(array.id) << ' ' << std::quoted(array.cluster) << '\n';
    for (const Job& task : array.tasks) {
        text << task.unit() << ' ' << task.after_round << ' ' << task.first << ' ' << task.count << '\n';
    }
    write_file(array_record(folder), text.str());
}

std::string job_script(const Cluster& cluster, const std::vector<Job>& tasks) {
    std::string script = "#!/bin/sh\ncase \"$SLURM_ARRAY_TASK_ID\" in\n";
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        script += fmt::format("{}) set -- --first {} --count {} ;;\n", i, tasks[i].first, tasks[i].count);
    }
    return script + fmt::format("esac\nexec {} job {} --work {} --after-round {} --threads {} \"$@\"\n",
                                shell_word(own_program()),
                                shell_word(std::filesystem::absolute(cluster.folder.root())), tasks[0].unit(),
                                tasks[0].after_round, cluster.slurm.cores);
}

/// Splits at spaces, except within quotes. No shell sees the words, so nothing else in them is special.
void append_user_options(std::vector<std::string>& words, std::string_view options) {
    bool in_word = false;
    char open_quote = 0;
    for (const char letter : options) {
        if (open_quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n')) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        if (open_quote == 0 && (letter == '"' || letter == '\'')) {
            open_quote = letter;
        } else if (letter == open_quote) {
            open_quote = 0;
        } else {
            words.back() += letter;
        }
    }
    if (open_quote != 0) throw InputError("slurm.args: a quote is not closed in " + quote(options));
}

std::vector<std::string> sbatch_words(const JobArray& array, const Cluster& cluster, const Path& script) {
    std::vector<std::string> words{"sbatch", "--requeue"};
    append_user_options(words, cluster.slurm.args);  // Before the rest, which the run relies on.
    if (!cluster.slurm.partition.empty()) words.push_back("--partition=" + cluster.slurm.partition);
    words.insert(words.end(), {"--parsable", "--job-name=" + array.name,
                               fmt::format("--array=0-{}", array.tasks.size() - 1),
                               fmt::format("--cpus-per-task={}", cluster.slurm.cores),
                               fmt::format("--time={:.0f}", std::ceil(cluster.slurm.seconds / 60)),
                               "--chdir=" + script.parent_path().string(), "--output=%A-%a.log",
                               "--open-mode=append", script.string()});
    return words;
}

Refusal refusal_in(const ProgramResult& answer) {
    const std::string errors = lower_case(answer.errors);
    const auto says = [&](std::initializer_list<std::string_view> phrases) {
        return std::ranges::any_of(phrases,
                                   [&](std::string_view part) { return errors.find(part) != errors.npos; });
    };
    Refusal refusal{.message = fmt::format("sbatch {}: {}", answer.status.text(), trim(answer.errors))};
    if (says({"maxsubmit"})) {
        refusal.kind = Refusal::Kind::queue_full;
    } else if (says({"job array specification"})) {
        refusal.kind = Refusal::Kind::too_large;
    } else if (answer.status.overdue ||
               says({"timed out", "unable to contact", "temporarily", "connect", "zero bytes", "standby"})) {
        refusal.kind = Refusal::Kind::busy;
    }
    return refusal;
}

/// `words`, and then what tells Slurm which array is meant.
Program about(const JobArray& array, std::vector<std::string> words, const std::string& id_word) {
    if (!array.cluster.empty()) words.push_back("--clusters=" + array.cluster);
    words.insert(words.end(), {"--name=" + array.name, id_word});
    return {words};
}

}  // namespace

JobArray new_array(const RunFolder& folder, std::vector<Job> tasks) {
    std::filesystem::create_directories(folder.jobs());
    return {.name = fmt::format("{}{:08x}", array_name_prefix(folder), std::random_device()()),
            .tasks = std::move(tasks)};
}

std::optional<JobArray> recorded_array(const RunFolder& folder) {
    if (!std::filesystem::exists(array_record(folder))) return std::nullopt;
    const Bytes bytes = read_file(array_record(folder));
    std::istringstream text(std::string(bytes.begin(), bytes.end()));
    JobArray array;
    text >> array.name >> std::quoted(array.id) >> std::quoted(array.cluster);
    if (!array.name.starts_with(array_name_prefix(folder))) return std::nullopt;
    std::string unit;
    for (Job task; text >> unit >> task.after_round >> task.first >> task.count;) {
        task.work = unit == "games" ? Job::Work::games : Job::Work::pairs;
        array.tasks.push_back(task);
    }
    return array;
}

std::optional<Refusal> submit(JobArray& array, const Cluster& cluster) {
    const Path script = std::filesystem::absolute(cluster.folder.jobs() / "job.sh");
    write_file(script, job_script(cluster, array.tasks));
    const Program sbatch{sbatch_words(array, cluster, script)};
    record_array(array, cluster.folder);  // First, since a kill may come before sbatch answers.
    const ProgramResult answer = run_program(sbatch, slurm_command_seconds, cluster.monitor.stop);
    // The answer is "ID" or "ID;CLUSTER". A site may print lines of its own around it.
    for (const std::string_view line : split(answer.output, '\n')) {
        const std::vector<std::string_view> parts = split(trim(line), ';');
        if (!answer.status.succeeded() || parts.empty() || !parse_integer(parts[0])) continue;
        array.id = parts[0];
        array.cluster = parts.size() > 1 ? parts[1] : "";
    }
    if (array.id.empty()) return refusal_in(answer);
    record_array(array, cluster.folder);
    return std::nullopt;
}

bool find_by_name(JobArray& array, const RunFolder& folder) {
    const ProgramResult answer = run_program(
        {{"squeue", "--noheader", "--name=" + array.name, "--format=%F %j"}}, slurm_command_seconds);
    const std::vector<std::string_view> words = split_words(answer.output);
    if (words.size() < 2 || !parse_integer(words[0]) || words[1] != array.name) return false;
    array.id = words[0];
    record_array(array, folder);
    return true;
}

QueueState ask_queue(const JobArray& array, StopToken stop) {
    const ProgramResult answer =
        run_program(about(array, {"squeue", "--noheader", "--format=%T %r"}, "--jobs=" + array.id),
                    slurm_command_seconds, stop);
    if (!answer.status.succeeded()) {
        if (answer.errors.find("Invalid job id") != std::string::npos) return {.queued = false};
        return {.notes = {fmt::format("squeue {}: {}", answer.status.text(), trim(answer.errors))}};
    }
    QueueState state{.queued = false};
    for (const std::string_view line : split(answer.output, '\n')) {
        if (trim(line).empty() || line.starts_with("CLUSTER:")) continue;
        if (line.starts_with("RUNNING") || line.starts_with("COMPLETING")) return {};
        state.queued = true;
        if (!line.ends_with(" None"))
            state.notes.insert(fmt::format("Slurm job {} is not running: {}", array.id, trim(line)));
    }
    return state;
}

void cancel(JobArray array, const RunFolder& folder, const Monitor& monitor) {
    try {
        if (!array.id.empty() || find_by_name(array, folder)) {
            const ProgramResult answer =
                run_program(about(array, {"scancel", "--quiet"}, array.id), slurm_command_seconds);
            // For an array that has ended, scancel fails without a word.
            const bool complains =
                !trim(answer.errors).empty() && answer.errors.find("Invalid job id") == std::string::npos;
            if (answer.status.overdue || (!answer.status.succeeded() && complains)) {
                throw std::runtime_error(
                    fmt::format("scancel {}: {}", answer.status.text(), trim(answer.errors)));
            }
        }
        std::filesystem::remove(array_record(folder));
    } catch (const std::exception& error) {
        if (array.id.empty()) return;
        monitor.say(fmt::format("Warning: could not cancel Slurm job {}: {}", array.id, error.what()));
    }
}

std::string failure_of(const JobArray& array, std::size_t task, const RunFolder& folder) {
    constexpr std::uint64_t quoted_bytes = 2000;
    const Path log = std::filesystem::absolute(folder.jobs() / fmt::format("{}-{}.log", array.id, task));
    std::string ending = "(it was not written)";
    if (std::filesystem::exists(log)) {
        const InputFile file(log);
        const Bytes bytes = file.read(file.size() - std::min(file.size(), quoted_bytes), quoted_bytes);
        ending.assign(bytes.begin(), bytes.end());
    }
    return fmt::format("Slurm job {}_{} ended without its result. Its log, {}, ends:\n{}", array.id, task,
                       log.string(), trim(ending));
}

}  // namespace nihilo
