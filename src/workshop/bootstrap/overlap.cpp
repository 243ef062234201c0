#include "bootstrap/overlap.h"

#include "system/parallel.h"

namespace nihilo {
namespace {

/// It unwinds the half that did not fail. A mere early end would publish a short file of games.
struct OtherHalfFailed {};

}  // namespace

void overlap(const WorkContext& context, int training_threads, const RoundHalf& train,
             const RoundHalf& play) {
    std::atomic<bool> failed = false;
    std::mutex screen;
    WorkContext for_play = context;
    for_play.show_activity = [&](std::string_view what) {
        if (failed) throw OtherHalfFailed();
        const std::scoped_lock lock(screen);
        context.show_activity(what);
    };
    for_play.monitor.say = [&](std::string_view line) {
        const std::scoped_lock lock(screen);
        context.monitor.say(line);
    };
    WorkContext for_training = for_play;
    for_training.threads = std::min(training_threads, context.threads);

    Seats seats(context.threads);
    for_play.seats = &seats;
    Seats::Ticket trainers_seats = seats.take(for_training.threads);
    run_threads(2, [&](int thread) {
        try {
            if (thread == 0) {
                const Seats::Ticket until_done = std::move(trainers_seats);
                train(for_training);
            } else {
                play(for_play);
            }
        } catch (const OtherHalfFailed&) {
            return;
        } catch (...) {
            failed = true;
            throw;
        }
    });
}

}  // namespace nihilo
