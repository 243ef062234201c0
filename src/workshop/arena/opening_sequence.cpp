#include "arena/opening_sequence.h"

#include <numeric>

namespace nihilo {

OpeningSequence::OpeningSequence(const Rules& rules, const MatchSettings& settings, std::int64_t first_pair)
    : settings_(settings),
      first_pair_(first_pair),
      book_order_(settings.book ? settings.book->size() : 0),
      generator_(rules, settings.openings, settings.opening_judge ? &*settings.opening_judge : nullptr),
      generated_(std::ssize(settings.openings_so_far)),
      seen_(settings.openings_so_far.begin(), settings.openings_so_far.end()) {
    std::iota(book_order_.begin(), book_order_.end(), 0);
    Random(settings.random).shuffle(book_order_);
}

std::unique_ptr<Board> OpeningSequence::take(std::int64_t pair) {
    if (settings_.book) return (*settings_.book)[book_order_[pair % book_order_.size()]];

    // Whether an opening is a repeat depends on all before it, so they are made in order.
    const std::scoped_lock lock(mutex_);
    for (; generated_ <= pair; ++generated_) {
        settings_.monitor.stop.check();
        std::unique_ptr<Board> board = generate_unseen(settings_.random.fork(generated_));
        if (generated_ >= first_pair_) untaken_.emplace(generated_, std::move(board));
    }
    return std::move(untaken_.extract(pair).mapped());
}

std::unique_ptr<Board> OpeningSequence::generate_unseen(Random random) {
    constexpr int attempts = 20;  // Few plies may not give enough different positions.
    for (int attempt = 1;; ++attempt) {
        std::unique_ptr<Board> board = generator_.generate(random);
        if (seen_.insert(board->hash()).second || attempt == attempts) return board;
    }
}

}  // namespace nihilo
