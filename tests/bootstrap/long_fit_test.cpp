#include "bootstrap/long_fit.h"

#include <atomic>
#include <chrono>
#include <thread>

#include "support/needs_game.h"
#include "train/fixtures.h"

namespace nihilo {
namespace {

class JournalledTraining : public testing::Test {
protected:
    struct Sitting {
        std::uint64_t resumed = 0;
        Bytes state;
        double loss = 0;
    };

    void SetUp() override {
        NIHILO_NEEDS_GAME("chess");
        for (int file = 0; file < 6; ++file) set_.add(random_games(4, 50, file));
        job_.data = set_.data;
        job_.settings.memory = 32 << 10;  // Several poolfuls in a part, each ending in a partial batch.
        job_.settings.threads = 2;
        job_.monitor.stop = StopToken(stop_);
    }

    static Trainer fresh_trainer() { return {game_named("chess"), shaped("psq-16"), Random(1)}; }

    /// As one process would do it.
    Sitting sit(const std::string& out, const Trainer::Progress& progress = [](std::uint64_t) {}) {
        stop_ = false;
        Journal journal(folder_ / out, {{"job", "one"}}, Existing::refuse, {});
        Trainer trainer = fresh_trainer();
        JournalledFit fit(game_named("chess"), trainer, job_, journal);
        const std::uint64_t resumed = fit.samples_done();
        const FitReport report = fit.finish(progress);
        EXPECT_EQ(resumed + report.samples, 3600U);
        return {resumed, trainer.save(), report.loss};
    }

    ScratchFolder folder_;
    DataSet set_;
    std::atomic<bool> stop_ = false;
    LongFit job_{.settings = plain_settings(),
                 .samples_per_part = 1200,
                 .parts = 3,
                 .checkpoint = folder_ / "checkpoint"};
};

TEST_F(JournalledTraining, StoppedAfterEveryBatchEndsWithTheWeightsAndLossOfAnUnbrokenRun) {
    const Sitting unbroken = sit("unbroken");
    std::vector<std::uint64_t> batches;
    std::optional<Sitting> last;
    while (!last && batches.size() < 100) {
        try {
            last = sit("broken", [&](std::uint64_t done) {
                batches.push_back(done);
                stop_ = true;
            });
        } catch (const Interrupted&) {
            ASSERT_EQ(Journal::peek(folder_ / "broken").entries, 1U);
        }
    }
    ASSERT_TRUE(last);
    EXPECT_GT(batches.size(), 28U);
    EXPECT_EQ(std::ranges::adjacent_find(batches, std::greater_equal<>()), batches.end())
        << "none is repeated";
    EXPECT_TRUE(last->state == unbroken.state);
    EXPECT_EQ(last->loss, unbroken.loss);

    const Sitting again = sit("broken");
    EXPECT_EQ(again.resumed, 3600U);
    EXPECT_TRUE(again.state == unbroken.state);
    EXPECT_EQ(again.loss, unbroken.loss);
}

TEST_F(JournalledTraining, SavesWithinAnEpochWithoutBeingAsked) {
    struct Killed {};
    const auto slow_and_then_killed = [](std::uint64_t done) {
        if (done == 128) std::this_thread::sleep_for(std::chrono::milliseconds(1200));
        if (done > 600) throw Killed();
    };
    EXPECT_THROW(sit("killed", slow_and_then_killed), Killed);
    const Sitting resumed = sit("killed");
    EXPECT_GT(resumed.resumed, 0U);
    EXPECT_LT(resumed.resumed, 1200U);
    EXPECT_TRUE(resumed.state == sit("unbroken").state);
}

TEST_F(JournalledTraining, TakesOverAnEarlierReleasesCheckpoint) {
    Trainer trainer = fresh_trainer();
    const auto stop_in_last_part = [&](std::uint64_t done) { stop_ = done > 2400; };
    EXPECT_THROW(fit_in_parts(game_named("chess"), trainer, job_, stop_in_last_part), Interrupted);
    const Sitting resumed = sit("old");
    EXPECT_EQ(resumed.resumed, 2400U);
    EXPECT_FALSE(std::filesystem::exists(job_.checkpoint));
    EXPECT_TRUE(resumed.state == sit("unbroken").state);
}

}  // namespace
}  // namespace nihilo
