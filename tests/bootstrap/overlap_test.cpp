// Rounds whose training and self-play run side by side.
#include "bootstrap/overlap.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "bootstrap/tiny_run.h"

namespace nihilo {
namespace {

TEST(Overlap, GivesPlayTheTrainersThreadsOnceItIsDone) {
    std::atomic<bool> playing = false;
    std::atomic<bool> trained = false;
    overlap(
        {.threads = 5}, 2,
        [&](const WorkContext& share) {
            EXPECT_EQ(share.threads, 2);
            while (!playing) std::this_thread::yield();
            trained = true;
        },
        [&](const WorkContext& share) {
            const Seats::Ticket at_once = share.seats->take(3);
            playing = true;
            const Seats::Ticket later = share.seats->take(2);
            EXPECT_TRUE(trained);
        });
}

TEST(Overlap, StopsOneHalfWithTheOthersFailure) {
    const RoundHalf fails = [](const WorkContext& /*share*/) {
        throw std::runtime_error("the disk is full");
    };
    const RoundHalf endless = [](const WorkContext& share) {
        for (;; std::this_thread::yield()) share.show_activity("working");
    };
    const auto with_the_cause = testing::ThrowsMessage<std::runtime_error>("the disk is full");
    EXPECT_THAT([&] { overlap({.threads = 2}, 1, fails, endless); }, with_the_cause);
    EXPECT_THAT([&] { overlap({.threads = 2}, 1, endless, fails); }, with_the_cause);
}

TEST_F(TinyRun, OverlappingEndsWithTheSameWeightsOnAnyThreadsAndWhereverItIsStopped) {
    BootstrapOptions whole = options("whole", 1, {"generation.positions=4k"});
    whole.threads = 3;
    bootstrap(rules_, whole);
    const RunLog log = folder("whole").read_log();
    ASSERT_GE(log.rounds.size(), 3U);
    EXPECT_FALSE(log.rounds[0].overlapped);
    EXPECT_TRUE(log.rounds[2].overlapped);
    EXPECT_EQ(log.rounds[2].samples, 1 + 4 * log.rounds[1].positions) << "training lags by one round";

    BootstrapOptions broken = whole;
    broken.folder = scratch_ / "broken";
    broken.threads = 5;
    std::atomic<bool> stop = false;
    broken.monitor.stop = StopToken(stop);
    int stops = 0;
    for (int patience = 20;; patience += 20, ++stops, stop = false) {
        broken.clock = [&stop, left = patience]() mutable {
            stop = --left < 0;
            return 0.0;
        };
        if (!bootstrap(rules_, broken).interrupted) break;
    }
    EXPECT_GE(stops, 3);
    EXPECT_EQ(weights("broken", 1), weights("whole", 1));
    EXPECT_EQ(folder("broken").read_log().gates.at(0).tally.pairs, log.gates.at(0).tally.pairs);
}

}  // namespace
}  // namespace nihilo
