// The loop under a clock that the test controls. It moves only when it is read, which the loop does for each
// game, batch and pair, so these runs are the same on any machine and under any load.
#include <gmock/gmock.h>

#include <atomic>
#include <limits>
#include <regex>
#include <thread>

#include "bootstrap/gate.h"
#include "bootstrap/round.h"
#include "bootstrap/tiny_run.h"
#include "search/engine.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "system/journal.h"
#include "system/units.h"
#include "train/checkpoint.h"

namespace nihilo {
namespace {

using testing::HasSubstr;

class TimedRun : public TinyRun {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("english"); }

    /// English draughts, which even a tiny run learns.
    BootstrapSummary run(const std::string& name, std::optional<double> seconds,
                         std::optional<int> generations = {}, const std::vector<std::string>& more = {}) {
        std::vector<std::string> knobs{"round.positions=4k", "generation.positions=7k", "gate.min_pairs=24"};
        knobs.insert(knobs.end(), more.begin(), more.end());
        BootstrapOptions timed = options(name, 0, knobs);
        timed.seconds = seconds;
        timed.generations = generations;
        timed.monitor.stop = StopToken(stop_);
        timed.clock = [this] {
            on_tick_();
            return now_ += 0.01;
        };
        now_ = 0;
        stop_ = false;
        const BootstrapSummary summary = bootstrap(game(), timed);
        on_tick_ = [] {};
        return summary;
    }

    /// For the next run.
    void stop_when(const std::function<bool()>& condition) {
        on_tick_ = [this, condition] { stop_ = stop_ || condition(); };
    }

    /// Leaves the run with a champion, and then one more round in its log.
    void play_past_a_promotion(const std::string& name) {
        ASSERT_EQ(run(name, {}, 1).promoted, 1);
        stop_when([&] { return !log(name).ends_with_gate(); });
        ASSERT_TRUE(run(name, {}, 2).interrupted);
    }

    void forget_everything(const std::string& name) const {
        const Trainer untrained(game(), *parse_architecture("psq-16"), Random(5));
        write_file(folder(name).trainer(log(name).learner_round()), untrained.save());
    }

    /// The next step of the optimiser then makes the weights NaN.
    void poison(const Path& trainer) const {
        Model model = load_checkpoint(game(), read_file(trainer));
        std::ranges::fill(model.features.means, std::numeric_limits<float>::quiet_NaN());
        write_file(trainer, save_checkpoint(model));
    }

    static const Rules& game() { return game_named("english"); }
    RunLog log(const std::string& name) const { return folder(name).read_log(); }
    RunSnapshot snapshot(const std::string& name) const {
        return snapshot_of(game(), folder(name), log(name));
    }
    std::uint32_t best(const std::string& name) const {
        return fingerprint(read_network(folder(name).best()));
    }

    double now_ = 0;
    std::function<void()> on_tick_ = [] {};
    std::atomic<bool> stop_ = false;
};

TEST_F(TimedRun, UsesItsTimeAndEndsWithAGate) {
    for (const double budget : {25.0, 60.0}) {  // The second is the folder's total.
        const BootstrapSummary summary = run("run", budget);
        EXPECT_THAT(summary.seconds, testing::AllOf(testing::Gt(0.9 * budget), testing::Lt(1.05 * budget)));
        EXPECT_LE(log("run").rounds.back().seconds, budget + 0.1);
        EXPECT_TRUE(log("run").ends_with_gate());
    }
    EXPECT_LT(now_, 40) << "only the rest of the time was spent";

    const std::string finished = to_json_lines(log("run"));
    std::filesystem::remove(folder("run").report());
    run("run", 50);
    EXPECT_EQ(to_json_lines(log("run")), finished);
    EXPECT_TRUE(std::filesystem::exists(folder("run").report()));
}

TEST_F(TimedRun, OnlyItsLastGateTestsForASmallGain) {
    const std::vector<std::string> knobs{"gate.share=10", "gate.max_elo=400", "generation.positions=100M"};
    run("timed", 25, {}, knobs);
    ASSERT_THAT(log("timed").gates, testing::SizeIs(1));
    EXPECT_LT(log("timed").gates[0].elo1, 200);
    run("counted", {}, 1, {knobs[0], knobs[1]});
    EXPECT_EQ(log("counted").gates.at(0).elo1, 400) << "more generations must give what an unbroken run does";
}

TEST_F(TimedRun, KeepsTimeForARefitBeforeItsLastGate) {
    const BootstrapSummary summary = run("run", 25, {}, {"generation.refit=3", "round.window=0.5"});
    EXPECT_THAT(summary.seconds, testing::AllOf(testing::Gt(0.85 * 25), testing::Lt(1.05 * 25)));
    const RunLog done = log("run");
    ASSERT_TRUE(done.ends_with_gate());
    EXPECT_TRUE(done.rounds.back().refit);
    EXPECT_GT(done.rounds.back().samples, done.positions());
}

TEST_F(TimedRun, GivenTooLittleMoreTimeItSaysHowMuchWouldDo) {
    const std::vector<std::string> knobs{"generation.refit=3", "round.window=0.5"};
    run("run", 25, {}, knobs);
    EXPECT_THAT(said_, testing::Not(HasSubstr("no time")));
    const std::size_t rounds = log("run").rounds.size();

    run("run", 26, {}, knobs);
    ASSERT_EQ(log("run").rounds.size(), rounds);
    std::smatch needed;
    ASSERT_TRUE(std::regex_search(said_, needed, std::regex(R"(least\s+(\w+)\.)"))) << said_;

    run("run", parse_duration(needed.str(1)), {}, knobs);
    EXPECT_GT(log("run").rounds.size(), rounds);
    EXPECT_TRUE(log("run").ends_with_gate());
}

TEST_F(TimedRun, ARefitWithRescoredGamesSurvivesAStop) {
    const std::vector<std::string> knobs{"generation.refit=3", "round.window=1", "round.rescore=0.6"};
    ASSERT_EQ(run("unbroken", {}, 1, knobs).promoted, 1);
    const std::vector<RoundEntry> rounds = log("unbroken").rounds;
    ASSERT_TRUE(rounds.back().refit);
    EXPECT_EQ(std::ranges::count_if(rounds, &RoundEntry::refit), 1);
    EXPECT_EQ(rounds.back().samples, 3 * (log("unbroken").positions() - rounds.back().positions));

    stop_when([&] { return std::filesystem::exists(folder("run").data(rounds.back().files[0])); });
    ASSERT_TRUE(run("run", {}, 1, knobs).interrupted);
    ASSERT_EQ(log("run").rounds.size(), rounds.size() - 1);
    run("run", {}, 1, knobs);
    EXPECT_EQ(weights("run", 1), weights("unbroken", 1));

    run("as_saved", {}, 1, {"generation.refit=3", "round.window=1"});
    EXPECT_NE(weights("as_saved", 1), weights("unbroken", 1));
}

TEST_F(TimedRun, TrainingReadsTheLearnersScoresForOldGamesAndTheSavedOnesForNew) {
    run("run", {}, 2, {"round.window=1", "round.rescore=0.5"});
    const RunSnapshot done = snapshot("run");
    const Trainer learner = done.learner();
    const TrainingWindow saved(done);
    const TrainingWindow trained(done, &learner);
    ASSERT_EQ(trained.positions(), done.log.positions());
    const auto first_game = [](const WeightedData& data) {
        std::vector<GameRecord> records;
        data.file->read(data.file->blocks()[0], records);
        return records.at(0);
    };
    EXPECT_EQ(first_game(trained.data.back()).scores, first_game(saved.data.back()).scores);

    const GameRecord oldest = first_game(trained.data.front());
    EXPECT_NE(oldest.scores, first_game(saved.data.front()).scores);
    Engine engine(game(), require(evaluation_by(learner.network(), game())), 0);
    const auto board = require(game().unpack({oldest.start.begin(), oldest.start.end()}));
    for (std::size_t ply = 0; ply < oldest.moves.size(); ++ply) {
        EXPECT_EQ(oldest.scores[ply], engine.evaluate(*board).value);
        ASSERT_TRUE(board->play(oldest.moves[ply]));
    }
}

TEST_F(TimedRun, HeldOutGamesAreRescoredAsTheOthersAre) {
    const std::vector<std::string> knobs{"round.window=1", "round.rescore=1", "train.lambda=0.1",
                                         "train.validation_share=0.2"};
    run("run", {}, 3, knobs);
    const RunLog done = log("run");
    EXPECT_GT(done.gates.back().validation_loss, 0);
    EXPECT_LT(done.gates.back().validation_loss, 2 * done.rounds.back().loss.value());
}

TEST_F(TimedRun, ARefitThatDivergedStillLeavesALearnerToTest) {
    RunLog log{.rounds = {{.positions = 900}, {.positions = 9, .diverged = true, .refit = true}}};
    EXPECT_TRUE(log.has_untested_training());
    EXPECT_EQ(log.last_usual_round().positions, 900U);
    log.rounds.back().refit = false;
    EXPECT_FALSE(log.has_untested_training());
}

TEST_F(TimedRun, MeasuresItsResultWithinItsTime) {
    const BootstrapSummary summary = run("run", 12, {}, {"yardstick.pairs=6"});
    EXPECT_LE(summary.seconds, 12);
    EXPECT_THAT(summary.strength.matches, testing::SizeIs(2));
    EXPECT_GT(summary.seconds, log("run").gates.back().seconds) << "the matches count as the run's time";
}

TEST_F(TimedRun, CarriesOnAYardstickMatchThatWasStopped) {
    const std::vector<std::string> knobs{"yardstick.pairs=5"};
    run("unbroken", {}, 1, knobs);
    stop_when([this] { return Journal::peek(folder("run").unfinished_yardstick()).entries >= 2; });
    ASSERT_TRUE(run("run", {}, 1, knobs).interrupted);
    EXPECT_TRUE(log("run").yardsticks.empty());
    run("run", {}, 1, knobs);
    ASSERT_EQ(log("run").yardsticks.size(), 2U);
    EXPECT_EQ(log("run").yardsticks[0].tally.pairs, log("unbroken").yardsticks.at(0).tally.pairs);
    EXPECT_FALSE(std::filesystem::exists(Journal::beside(folder("run").unfinished_yardstick())));
}

TEST_F(TimedRun, EndsAtItsGenerationsIfTheyComeFirst) {
    const BootstrapSummary summary = run("run", 1000, 1);
    EXPECT_EQ(summary.generations, 1);
    EXPECT_LT(summary.seconds, 30);
}

TEST_F(TimedRun, CutsARoundThatIsTooLargeForItsTime) {
    run("run", 10, {}, {"round.positions=100M"});
    EXPECT_LE(log("run").rounds.back().seconds, 10.1);
    EXPECT_GT(log("run").rounds.back().loss.value_or(0), 0);
    EXPECT_TRUE(log("run").ends_with_gate());
}

TEST_F(TimedRun, ALateGateStillPlaysItsLeastPairs) {
    ASSERT_EQ(run("parent", {}, 1).promoted, 1);
    on_tick_ = [this] { now_ += now_ > 1 && now_ < 1000 ? 1000 : 0; };
    // No verdict comes this soon in a test for 1 Elo.
    run("run", 500, {},
        {"gate.min_elo=1", "gate.max_elo=1", "run.start=" + folder("parent").best().string()});
    EXPECT_EQ(pair_count(log("run").gates.at(0).tally.pairs), 24);
}

TEST_F(TimedRun, AClearVerdictWaitsForTheLeastPairs) {
    ASSERT_EQ(run("run", {}, 1, {"gate.min_pairs=80"}).promoted, 1);
    const Tally tally = log("run").gates.at(0).tally;
    EXPECT_EQ(pair_count(tally.pairs), 80);
    EXPECT_TRUE(std::ranges::any_of(tally.llr_path, [](auto point) { return point[0] < 80 && point[1] > 3; }))
        << "the test alone would have stopped sooner";
}

TEST_F(TimedRun, ResumedWithItsTimeSpentItStillReplacesTheRandomChampion) {
    stop_when([this] { return !log("run").rounds.empty(); });
    ASSERT_TRUE(run("run", 1000, {}, {"round.positions=20k"}).interrupted);
    ASSERT_TRUE(log("run").has_untested_training());
    ASSERT_EQ(best("run"), weights("run", 0));

    const BootstrapSummary summary = run("run", 1, {}, {"round.positions=20k"});
    EXPECT_FALSE(summary.interrupted);
    EXPECT_EQ(summary.promoted, 1);
    EXPECT_EQ(best("run"), weights("run", 1));
}

TEST_F(TimedRun, ALearnerThatLosesItsGateReturnsToTheChampion) {
    play_past_a_promotion("run");
    const Bytes champion = read_file(folder("run").trainer(log("run").champion_round()));
    forget_everything("run");

    run("run", 1);  // Its time is spent, so the gate comes at once.
    EXPECT_TRUE(log("run").gates.at(1).reverted);
    EXPECT_THAT(said_, HasSubstr("worse, so its training is undone"));
    EXPECT_EQ(best("run"), weights("run", 1));
    EXPECT_TRUE(snapshot("run").learner().save() == champion);
}

TEST_F(TimedRun, TheRoundAfterALostGateIsPlayedAndTrainedFromTheChampion) {
    ASSERT_EQ(run("unbroken", {}, 1).promoted, 1);
    stop_when([this] { return std::filesystem::exists(folder("unbroken").network(2)); });
    run("unbroken", {}, 2);
    forget_everything("unbroken");
    std::filesystem::copy(scratch_ / "unbroken", scratch_ / "resumed",
                          std::filesystem::copy_options::recursive);
    run("unbroken", {}, 3);
    ASSERT_TRUE(log("unbroken").gates.at(1).reverted);
    // A process that opens the run after that gate has only the champion's saved state to go on from.
    run("resumed", {}, 2);
    run("resumed", {}, 3);
    EXPECT_EQ(weights("unbroken", 3), weights("resumed", 3));
}

TEST_F(TimedRun, ALearnerThatDivergesReturnsToTheChampion) {
    play_past_a_promotion("run");
    const std::size_t poisoned = log("run").rounds.size();
    poison(folder("run").trainer(log("run").learner_round()));
    stop_when([&] { return log("run").rounds.size() > poisoned; });
    run("run", {}, 2);

    const RoundEntry round = log("run").rounds.at(poisoned);
    EXPECT_TRUE(round.diverged);
    EXPECT_FALSE(round.loss.has_value());
    EXPECT_THAT(said_, HasSubstr("The learner returns to the champion"));
    EXPECT_EQ(fingerprint(snapshot("run").learner().network()), best("run"));
    EXPECT_EQ(run("run", {}, 2).generations, 2);
    EXPECT_FALSE(log("run").rounds.back().diverged);
}

TEST_F(TimedRun, StopsWithTheCauseIfTrainingKeepsDiverging) {
    ASSERT_EQ(run("run", {}, 1).promoted, 1);
    poison(folder("run").trainer(log("run").champion_round()));
    EXPECT_THAT([&] { run("run", {}, 2); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("diverged in 3 rounds in a row")));
    EXPECT_EQ(best("run"), weights("run", 1));
}

TEST_F(TimedRun, KeepsEachFinishedGameAndPairWhereverItIsStopped) {
    run("unbroken", {}, 1);
    stop_when([this] { return now_ > 0.3; });
    run("run", {}, 1);
    const Path first_file = folder("run").data(log("unbroken").rounds[0].files[0]);
    EXPECT_GE(Journal::peek(first_file).entries, 10U);

    stop_when([this] { return Journal::peek(folder("run").unfinished_gate()).entries >= 3; });
    run("run", {}, 1);
    EXPECT_TRUE(log("run").gates.empty());
    run("run", {}, 1);
    EXPECT_EQ(weights("run", 1), weights("unbroken", 1));
    EXPECT_EQ(log("run").gates.at(0).tally.llr_path, log("unbroken").gates[0].tally.llr_path);
    EXPECT_FALSE(std::filesystem::exists(Journal::beside(first_file)));
    EXPECT_FALSE(std::filesystem::exists(Journal::beside(folder("run").unfinished_gate())));
}

TEST_F(TimedRun, AClusterTaskThatIsStoppedCarriesOnFromItsJournal) {
    stop_when([this] { return std::filesystem::exists(folder("run").network(1)); });
    run("run", {}, 1);
    const RunSnapshot gating = snapshot("run");
    const Monitor monitor{.stop = StopToken(stop_),
                          .say = [](std::string_view line) { ADD_FAILURE() << line; }};
    for (const Job::Work work : {Job::Work::games, Job::Work::pairs}) {
        const auto play = work == Job::Work::games ? play_games_job : play_pairs_job;
        const Job endless{work, static_cast<int>(gating.log.rounds.size()), 3, 1'000'000};
        stop_ = false;
        std::jthread time_limit([&](const std::stop_token& over) {
            while (!over.stop_requested() && Journal::peek(endless.result(gating.folder)).entries < 3)
                std::this_thread::sleep_for(std::chrono::milliseconds(1));
            stop_ = true;
        });
        EXPECT_THROW(play(gating, endless, 2, monitor), Interrupted);
        time_limit = {};
        stop_ = false;

        // As when the task is cut shorter to fit its time limit.
        Job shorter = endless;
        shorter.count = Journal::peek(endless.result(gating.folder)).entries + 4;
        EXPECT_GE(shorter.count, 7U);
        const Path result = shorter.result(gating.folder);
        std::filesystem::rename(Journal::beside(endless.result(gating.folder)), Journal::beside(result));
        play(gating, shorter, 2, monitor);
        const Bytes resumed = read_file(result);
        std::filesystem::remove(result);
        play(gating, shorter, 1, monitor);
        EXPECT_TRUE(read_file(result) == resumed);
    }
}

}  // namespace
}  // namespace nihilo
