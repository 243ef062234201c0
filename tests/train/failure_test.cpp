// Training that cannot go on must end, on every thread, and say why.
#include <atomic>
#include <limits>

#include "system/parallel.h"
#include "train/barrier.h"
#include "train/checkpoint.h"
#include "train/fixtures.h"

namespace nihilo {
namespace {

TEST(Barrier, KeepsThreadsInStepWhetherTheySpinOrSleep) {
    for (const int cores : {1, 8}) {
        Barrier barrier(4, cores);
        std::atomic<int> arrivals = 0;
        run_threads(4, [&](int /*thread*/) {
            for (int round = 1; round <= 20; ++round) {
                ++arrivals;
                EXPECT_TRUE(barrier.wait());
                EXPECT_EQ(arrivals, 4 * round);
                EXPECT_TRUE(barrier.wait());
            }
        });
    }
}

TEST(Barrier, ReleasesThoseWhoWaitForAThreadThatFailed) {
    for (const int cores : {1, 8}) {
        Barrier barrier(4, cores);
        std::atomic<int> released = 0;
        run_threads(4, [&](int thread) {
            EXPECT_TRUE(barrier.wait());
            if (thread == 2) {
                barrier.abandon();
            } else if (!barrier.wait()) {
                ++released;
            }
        });
        EXPECT_EQ(released, 3);
    }
}

/// What `fit` says about a model that `spoil` has damaged.
template <class Spoil>
std::string divergence_of(std::string_view architecture, Spoil spoil) {
    Model model = random_model(game_named("chess"), shaped(architecture), Random(1));
    spoil(model);
    Trainer trainer = Trainer::restore(game_named("chess"), save_checkpoint(model));
    TrainSettings settings = plain_settings();
    settings.threads = 3;
    try {
        trainer.fit(DataSet(random_games(5, 50)).data, 1000, settings, {}, Random(1));
    } catch (const Diverged& error) {
        return error.what();
    }
    return "no divergence";
}

TEST(Divergence, StopsTrainingWithTheCause) {
    using testing::HasSubstr;
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    for (const char* architecture : {"psq-16", "psq-16-8"}) {
        EXPECT_THAT(divergence_of(architecture,
                                  [](Model& model) { model.layers.back().biases.weights[0] = not_a_number; }),
                    HasSubstr("the loss is not a finite number after 0 positions"));
        EXPECT_THAT(divergence_of(architecture,
                                  [](Model& model) {
                                      model.features.means[model.features.start(model.bias_row())] =
                                          not_a_number;
                                  }),
                    HasSubstr("is not a finite number"));
        EXPECT_EQ(divergence_of(architecture, [](Model&) {}), "no divergence");
    }
}

TEST(Stopping, IsHeardByEveryPartOfTraining) {
    const DataSet set(random_games(5, 50));
    const std::atomic<bool> stop = true;
    TrainSettings settings = plain_settings();
    settings.threads = 3;
    Trainer trainer(game_named("chess"), shaped("psq-16"), Random(1));
    EXPECT_THROW(trainer.fit(set.data, 1000, settings, {}, Random(1), {}, StopToken(stop)), Interrupted);
    EXPECT_THROW(trainer.validation_loss(set.data, settings, 1000, StopToken(stop)), Interrupted);
}

}  // namespace
}  // namespace nihilo
