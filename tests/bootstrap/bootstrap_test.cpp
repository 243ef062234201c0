#include "bootstrap/bootstrap.h"

#include <gmock/gmock.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>

#include "arena/match.h"
#include "bootstrap/long_fit.h"
#include "bootstrap/tiny_run.h"
#include "data/games_file.h"
#include "data/network_io.h"
#include "nnue/network_file.h"
#include "players/engine_player.h"
#include "players/nets.h"
#include "run/folder.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::HasSubstr;

TEST_F(TinyRun, BeatsItsRandomStart) {
    const BootstrapSummary summary =
        bootstrap(rules_, options("run", 1,
                                  {"round.positions=8k", "generation.positions=30k", "selfplay.max_plies=300",
                                   "gate.min_pairs=50", "gate.max_plies=300"}));
    EXPECT_EQ(summary.promoted, 1);
    EXPECT_EQ(read_network(summary.best).lineage.origin, Origin::zero);
    EXPECT_EQ(read_network(summary.best).lineage.positions, summary.positions);

    const MoveBudget budget = MoveBudget::soft(50);
    const auto contestant = [&](const Path& net) {
        return Contestant{"", engine_players(rules_, find_evaluation(net.string(), rules_), budget), budget};
    };
    const MatchTally tally =
        play_match(rules_, contestant(summary.best), contestant(folder("run").network(0)),
                   {.max_pairs = 30, .random = Random(99), .threads = 2});
    EXPECT_GT(tally.wins, 3 * tally.losses + 10);
}

TEST_F(TinyRun, EndsWithTheSameWeightsWhereverItWasStopped) {
    bootstrap(rules_, options("whole", 2));
    bootstrap(rules_, options("first", 1));
    // Before any round, before the gate, and after it. The last line that is kept is cut off.
    const std::string log = read_text(folder("first").log());
    for (const std::size_t end : {log.find('\n') + 10, log.size() - 10, log.size()}) {
        std::filesystem::remove_all(scratch_ / "cut");
        std::filesystem::copy(scratch_ / "first", scratch_ / "cut", std::filesystem::copy_options::recursive);
        write_file(folder("cut").log(), log.substr(0, end));
        std::filesystem::remove(folder("cut").log_copy());
        EXPECT_EQ(bootstrap(rules_, options("cut", 2)).generations, 2);
        EXPECT_EQ(weights("cut", 2), weights("whole", 2));
    }
}

TEST_F(TinyRun, LosesNothingWithItsLogRecipeAndStartAllCutOff) {
    bootstrap(rules_, options("parent", 1));
    for (const std::string& start : {std::string("random"), folder("parent").network(1).string()}) {
        std::filesystem::remove_all(scratch_ / "run");
        BootstrapOptions run = options("run", 1);
        run.start = start;
        bootstrap(rules_, run);
        const RunFolder files = folder("run");
        const auto contents = [&] {
            return std::tuple(read_text(files.log()), read_text(files.recipe()), weights("run", 0));
        };
        const auto whole = contents();
        for (const Path& file : {files.log(), files.recipe(), files.network(0)})
            std::filesystem::resize_file(file, std::filesystem::file_size(file) / 3);
        bootstrap(rules_, run);
        EXPECT_EQ(contents(), whole);
    }
}

#ifndef _WIN32  // It has no limit on a file's size.
TEST_F(TinyRun, ResumesAfterItsFilesCouldNotBeWritten) {
    bootstrap(rules_, options("whole", 2));
    bootstrap(rules_, options("full", 1));
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{40'000, usual.rlim_max};  // Less than the optimiser's state.
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    EXPECT_THAT([&] { bootstrap(rules_, options("full", 2)); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("cannot write")));
    setrlimit(RLIMIT_FSIZE, &usual);
    bootstrap(rules_, options("full", 2));
    EXPECT_EQ(weights("full", 2), weights("whole", 2));
}
#endif

TEST_F(TinyRun, RepeatsALastRoundWhoseFileWasCutOff) {
    bootstrap(rules_, options("run", 1));
    const std::uint32_t unbroken = weights("run", 1);
    RunLog log = folder("run").read_log();
    log.drop_last_entry();
    folder("run").write_log(log);
    std::filesystem::remove(folder("run").network(1));
    std::filesystem::resize_file(folder("run").data(log.rounds.back().files[0]), 500);
    bootstrap(rules_, options("run", 1));
    EXPECT_EQ(weights("run", 1), unbroken);
}

TEST_F(TinyRun, KeepsItsChampionAndOthersFilesWhateverElseIsLost) {
    bootstrap(rules_, options("run", 1));
    RunLog log = folder("run").read_log();
    log.gates[0].verdict = SprtVerdict::accept;
    folder("run").write_log(log);
    const std::uint32_t champion = weights("run", 1);
    std::filesystem::remove_all(scratch_ / "run/data");
    std::filesystem::remove_all(scratch_ / "run/state");
    const Path foreign = scratch_.file("run/download.partial", "mine");
    EXPECT_EQ(bootstrap(rules_, options("run", 1)).promoted, 1);
    EXPECT_EQ(fingerprint(read_network(folder("run").best())), champion);
    EXPECT_EQ(bootstrap(rules_, options("run", 2)).generations, 2);
    EXPECT_TRUE(std::filesystem::exists(foreign));
}

TEST_F(TinyRun, RestoresItsChampionOnlyFromThatSameNetwork) {
    bootstrap(rules_, options("run", 1));
    const RunFolder files = folder("run");
    const Bytes champion = read_file(files.network(1));
    const Bytes stranger = read_file(files.network(0));
    RunLog log = files.read_log();
    log.gates[0].verdict = SprtVerdict::accept;
    const Bytes trainer = read_file(files.trainer(log.champion_round()));
    for (const bool older_log : {false, true}) {
        if (older_log) log.gates[0].fingerprint.clear();
        files.write_log(log);
        const auto resume_with = [&](const Bytes& numbered, const Bytes& best, const Bytes& state) {
            write_file(files.network(1), numbered);
            write_file(files.best(), best);
            write_file(files.trainer(log.champion_round()), state);
            bootstrap(rules_, options("run", 1));
            return fingerprint(read_network(files.best()));
        };
        const std::uint32_t wanted = fingerprint(*load_network(champion));
        EXPECT_EQ(resume_with({}, champion, {}), wanted);
        EXPECT_EQ(resume_with(stranger, champion, {}), wanted);
        EXPECT_EQ(resume_with({}, stranger, trainer), wanted);
        EXPECT_THAT(input_error([&] { resume_with({}, stranger, {}); }),
                    HasSubstr("best.nnue is no copy of it"));
        EXPECT_TRUE(read_file(files.best()) == stranger);
    }
}

TEST_F(TinyRun, NoticesThatItsStartWasReplaced) {
    bootstrap(rules_, options("parent", 1));
    BootstrapOptions child = options("child", 1);
    child.start = folder("parent").network(1).string();
    bootstrap(rules_, child);
    write_file(folder("child").network(0), read_file(folder("parent").network(0)));
    bootstrap(rules_, child);
    EXPECT_EQ(weights("child", 0), weights("parent", 1));
}

TEST_F(TinyRun, BeginsAgainWithAnotherSeedAfterAStartThatWasKilled) {
    bootstrap(rules_, options("first", 1));
    write_file(folder("run").network(0), read_file(folder("first").network(0)));
    BootstrapOptions run = options("run", 1);
    run.default_seed = 2;
    EXPECT_EQ(bootstrap(rules_, run).seed, 2U);
    run.default_seed = 3;
    EXPECT_EQ(bootstrap(rules_, run).seed, 2U) << "a run keeps its own";

    write_file(folder("mine").network(0), read_file(folder("first").network(1)));
    EXPECT_THAT(input_error([&] { bootstrap(rules_, options("mine", 1)); }), HasSubstr("is another network"));
}

TEST_F(TinyRun, ReportsWhatContradictsTheFolder) {
    bootstrap(rules_, options("run", 1));
    const std::string log = read_text(folder("run").log());
    BootstrapOptions changed = options("run", 2, {"train.batch=64"});
    changed.seed = 5;
    EXPECT_THAT(input_error([&] { bootstrap(rules_, changed); }),
                HasSubstr("train.batch was 128 and is now 64; the seed was 1"));
    EXPECT_THAT(input_error([&] { bootstrap(rules_, options("run", 2, {"run.start=classical"})); }),
                HasSubstr("run.start was"));
    const FileLock other_process(folder("run").lock());
    EXPECT_THAT([&] { bootstrap(rules_, options("run", 2)); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("in use")));
    EXPECT_EQ(read_text(folder("run").log()), log);
}

TEST_F(TinyRun, TakesAnotherSpellingAndKeepsANewDiskCap) {
    bootstrap(rules_, options("run", 1));
    bootstrap(rules_, options("run", 1, {"round.positions=1.5k", "run.disk=7G"}));
    EXPECT_THAT(read_text(folder("run").recipe()), HasSubstr("disk = \"7G\""));
}

TEST_F(TinyRun, RefusesSettingsThatWouldKeepNoPosition) {
    EXPECT_THAT(input_error([&] {
                    bootstrap(rules_, options("run", 1, {"selfplay.max_plies=10", "train.first_ply=20"}));
                }),
                HasSubstr("no position would be kept"));
    EXPECT_FALSE(std::filesystem::exists(scratch_ / "run"));
}

TEST_F(TinyRun, ShipsNothingThatLosesToAHandWrittenStart) {
    BootstrapOptions from_classical = options("run", 1);
    from_classical.start = "classical";
    const BootstrapSummary summary = bootstrap(rules_, from_classical);
    EXPECT_EQ(summary.promoted, 0);
    EXPECT_FALSE(std::filesystem::exists(folder("run").best()));
    EXPECT_EQ(read_network(folder("run").network(1)).lineage.origin, Origin::classical);
}

TEST_F(TinyRun, SaysWhenTheDefaultIsNotWhatItBeganFrom) {
    BootstrapOptions run = options("run", 1);
    run.start = "classical";
    bootstrap(rules_, run);
    run.start = "default";
    bootstrap(rules_, run);
    EXPECT_THAT(said_, HasSubstr("began from classical, which is not"));
    run.start = "material";
    EXPECT_THAT(input_error([&] { bootstrap(rules_, run); }), testing::EndsWith("--out DIR"))
        << "there is no best.nnue to go on from";
}

TEST_F(TinyRun, CarriesALineageOn) {
    bootstrap(rules_, options("parent", 1));
    BootstrapOptions child = options("child", 1, {"network.arch=psq-32"});
    child.start = folder("parent").network(1).string();
    const BootstrapSummary summary = bootstrap(rules_, child);
    const Network network = read_network(folder("child").network(1));
    EXPECT_EQ(network.architecture.width, 32);
    EXPECT_EQ(network.lineage.parent, weights("parent", 1));
    EXPECT_EQ(network.lineage.generation, 2U);
    EXPECT_EQ(network.lineage.positions, summary.positions + folder("parent").read_log().positions());
}

TEST_F(TinyRun, AStepGrowsTheLearnerButNeverImpoverishesIt) {
    NIHILO_NEEDS_GAME("chess");
    const BootstrapOptions run = with_recipe(options("run", 3),
                                             "network.arch = 'psqhm-16'\n"
                                             "[[step]]\nat_generation = 2\nnetwork.arch = 'halfkav2hm4-16'\n"
                                             "[[step]]\nat_generation = 3\nnetwork.arch = 'psqhm-32'\n");
    bootstrap(game_named("chess"), run);
    EXPECT_THAT(folder("run").read_log().gates,
                testing::ElementsAre(testing::Field(&GateEntry::arch, "psqhm-16"),
                                     testing::Field(&GateEntry::arch, "halfkav2hm4-16"),
                                     testing::Field(&GateEntry::arch, "halfkav2hm4-16")));
}

// No learner can grow into this step's network, so it starts again.
constexpr const char* restarting_recipe =
    "network.arch = 'psq-16'\n[[step]]\nat_generation = 2\nnetwork.arch = 'psq-64-16-16-pair'\n";

TEST_F(TinyRun, ALearnerThatStartsAgainTrainsOnTheWholeWindowBeforeItPlays) {
    bootstrap(rules_, with_recipe(options("run", 2, {"round.window=1"}), restarting_recipe));
    const RunLog log = folder("run").read_log();
    EXPECT_EQ(log.gates.back().arch, "psq-64-16-16-pair");
    std::uint64_t window = 0;
    for (const RoundEntry& round : log.rounds) {
        window += round.positions;
        const bool restarted = round.round == log.gates.front().tally.round + 1;
        EXPECT_EQ(round.samples, 1 + 4 * (restarted ? window : round.positions)) << round.round;
    }
}

TEST_F(TinyRun, ATrainedStartIsNotThrownAwayUntilTheRunHasAsManyGames) {
    bootstrap(rules_, options("parent", 3));
    const std::uint64_t inherited = folder("parent").read_log().positions();
    BootstrapOptions child =
        with_recipe(options("child", 5, {"round.window=1", "generation.growth=0"}), restarting_recipe);
    child.start = folder("parent").network(3).string();
    bootstrap(rules_, child);
    EXPECT_THAT(said_, HasSubstr("The network stays psq-16 while it knows more"));

    const RunLog log = folder("child").read_log();
    for (const GateEntry& gate : log.gates) {
        const std::uint64_t own = log.positions() - log.positions(gate.generation + 1);
        EXPECT_EQ(gate.arch, own < inherited ? "psq-16" : "psq-64-16-16-pair") << gate.generation;
    }
    EXPECT_EQ(log.gates[1].arch, "psq-16");
    EXPECT_EQ(log.gates.back().arch, "psq-64-16-16-pair");
}

TEST_F(TinyRun, SaysAtOnceThatItsStartCannotBecomeTheNetworkAskedFor) {
    bootstrap(rules_, options("parent", 1, {"network.arch=psq-32"}));
    BootstrapOptions child = options("child", 1);
    child.start = folder("parent").network(1).string();
    bootstrap(rules_, child);
    EXPECT_THAT(said_, HasSubstr("The recipe asks for psq-16. The network stays psq-32"));
}

TEST_F(TinyRun, AStartingNetworkBringsItsScaleAlsoOnResuming) {
    bootstrap(rules_, options("parent", 1, {"network.score_scale=500"}));
    for (const int generations : {1, 2}) {
        BootstrapOptions child = options("child", generations);
        child.start = folder("parent").network(1).string();
        child.recipe = "default";
        bootstrap(rules_, child);
        EXPECT_EQ(read_network(folder("child").network(generations)).quantisation.score_scale, 500);
    }
}

TEST_F(TinyRun, PrunesOnlyDataThatTrainingHasLeftBehind) {
    bootstrap(rules_, options("kept", 3, {"round.window=0.2"}));
    bootstrap(rules_, options("pruned", 3, {"round.window=0.2", "run.disk=1"}));
    const std::string oldest = folder("kept").read_log().rounds.front().files[0];
    EXPECT_TRUE(std::filesystem::exists(folder("kept").data(oldest)));
    EXPECT_FALSE(std::filesystem::exists(folder("pruned").data(oldest)));
    EXPECT_EQ(weights("pruned", 3), weights("kept", 3));
}

TEST_F(TinyRun, ARampedBlendResumesToTheWeightsOfAnUnbrokenRun) {
    bootstrap(rules_, options("run", 1));
    const auto file = open_games(folder("run").data(folder("run").read_log().rounds[0].files[0]));
    const std::array data{WeightedData{file.get()}};
    const LongFit job{
        data,
        {.batch = 100, .target = TargetKind::blend, .outcome_weight = 0, .final_outcome_weight = 1},
        1000,
        4,
        Random(1),
        scratch_ / "checkpoint"};
    const auto train = [&](std::uint64_t stop_after) {
        Trainer trainer(rules_, *parse_architecture("psq-16"), Random(1));
        const FitReport report = fit_in_parts(rules_, trainer, job, [&](std::uint64_t done) {
            if (done > stop_after) throw Interrupted();
        });
        std::filesystem::remove(job.checkpoint);
        return std::pair(trainer.save(), report.samples);
    };
    const Bytes unbroken = train(4000).first;
    EXPECT_THROW(train(2000), Interrupted);
    EXPECT_TRUE(train(4000) == std::pair(unbroken, std::uint64_t{2000}));
}

}  // namespace
}  // namespace nihilo
