#include "bootstrap/gate.h"
#include "bootstrap/round.h"
#include "cli/commands.h"
#include "system/errors.h"

namespace nihilo {
namespace {

Answer run_job(const Arguments& arguments) {
    constexpr std::int64_t most = 1'000'000'000'000;
    const std::string work = arguments.text("--work");
    if (work != "games" && work != "pairs") throw InputError("--work: it must be games or pairs");
    const Job job{work == "games" ? Job::Work::games : Job::Work::pairs,
                  static_cast<int>(*arguments.count("--after-round", work == "games" ? 0 : 1, 1'000'000'000)),
                  static_cast<std::uint64_t>(*arguments.count("--first", 0, most)),
                  static_cast<std::uint64_t>(*arguments.count("--count", 1, most))};

    const RunFolder folder(arguments.text("DIR"));
    const RunLog log = folder.read_log();
    if (job.after_round != std::ssize(log.rounds))
        throw InputError("--after-round: the run's last round is " + std::to_string(log.rounds.size()));
    // A job only reads the run, so it takes no lock on the folder.
    const RunSnapshot run = snapshot_of(folder.game_of(log), folder, log);
    const auto play = job.work == Job::Work::games ? play_games_job : play_pairs_job;
    play(run, job, arguments.threads(), arguments.monitor());
    Answer answer;
    answer.set_text("result", job.result(run.folder).string());
    answer.text = answer.listing();
    return answer;
}

}  // namespace

Command job_command() {
    return {"job",
            "Play part of a run's next round or gate, as a cluster's nodes do",
            "nihilo job runs/chess --work games --after-round 12 --first 0 --count 10k",
            {{"DIR", "", "The run folder"},
             {"--work", "KIND", "games of self-play, or pairs of a gate", true},
             {"--after-round", "N", "The run's last finished round", true},
             {"--first", "N", "The first game or pair, counted from 0", true},
             {"--count", "N", "How many to play", true},
             threads_option()},
            run_job};
}

}  // namespace nihilo
