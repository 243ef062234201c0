#include "arena/opening_sequence.h"

#include <numeric>

namespace nihilo {

OpeningSequence::OpeningSequence(const Rules& rules, const MatchSettings& settings, std::int64_t first_pair)
    : rules_(rules),
      settings_(settings),
      first_pair_(first_pair),
      book_order_(settings.book ? settings.book->size() : 0),
      accepted_(std::ssize(settings.openings_so_far)),
      seen_(settings.openings_so_far.begin(), settings.openings_so_far.end()) {
    std::iota(book_order_.begin(), book_order_.end(), 0);
    Random(settings.random).shuffle(book_order_);
}

OpeningGenerator OpeningSequence::generator() const {
    const bool judged = settings_.opening_judge && !settings_.book;
    return {rules_, settings_.openings, judged ? &*settings_.opening_judge : nullptr};
}

std::unique_ptr<Board> OpeningSequence::take(std::int64_t pair, OpeningGenerator& generator) {
    if (settings_.book) return (*settings_.book)[book_order_[pair % book_order_.size()]];
    if (settings_.openings_may_repeat) return draft(pair, generator).board;

    // An earlier pair's thread may have stopped for good. So this one drafts what is missing, and never
    // waits.
    std::unique_lock lock(mutex_);
    for (std::int64_t wanted = pair; accepted_ <= pair; wanted = accepted_) {
        lock.unlock();
        Draft made = draft(wanted, generator);
        lock.lock();
        if (wanted >= accepted_) drafts_.try_emplace(wanted, std::move(made));
        accept_drafts(generator);
    }
    return std::move(drafts_.extract(pair).mapped().board);
}

OpeningSequence::Draft OpeningSequence::draft(std::int64_t pair, OpeningGenerator& generator) const {
    settings_.monitor.stop.check();
    Draft made{settings_.random.fork(pair), nullptr};
    made.board = generator.generate(made.random);
    return made;
}

void OpeningSequence::accept_drafts(OpeningGenerator& generator) {
    for (; drafts_.contains(accepted_); ++accepted_) {
        Draft& next = drafts_.at(accepted_);
        for (int tries = ran_out() ? 1 : 20; !seen_.insert(next.board->hash()).second && --tries > 0;)
            next.board = generator.generate(next.random);
        if (accepted_ < first_pair_) drafts_.erase(accepted_);
    }
}

}  // namespace nihilo
