#include "selfplay/openings.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "system/errors.h"

namespace nihilo {
namespace {

/// So many, or one more. False if the position is then over or forced.
bool add_random_plies(Board& board, int count, Random& random) {
    int plies = count == 0 ? 0 : count + random.between(0, 1);
    while (plies > 0 && !board.verdict().over() && board.play(random.pick(board.legal_moves()))) --plies;
    return !board.verdict().over() && !board.forced();
}

Score for_first_side(Score score, const Board& board) {
    return board.mover() == Side::first ? score : -score;
}

}  // namespace

int fitting_plies(const Rules& rules, int usual) {
    if (rules.info().definition.empty()) return usual;
    // An opening takes at most two fifths of a typical random game.
    const int long_enough = (5 * usual + 1) / 2;
    std::array<int, 31> lengths{};
    Random random(1);
    for (int& length : lengths) {
        const std::unique_ptr<Board> board = rules.random_start(random);
        while (length < long_enough && !board->verdict().over() &&
               board->play(random.pick(board->legal_moves())))
            ++length;
    }
    std::ranges::sort(lengths);
    return 2 * lengths[lengths.size() / 2] / 5;
}

std::unique_ptr<Board> random_ending(const Rules& rules, Random& random) {
    constexpr int most_plies = 1000;
    const int pieces = 4 + std::min(random.between(0, 4), random.between(0, 4));
    std::unique_ptr<Board> board = rules.random_start(random);
    for (int ply = 0; ply < most_plies && !board->verdict().over(); ++ply) {
        // Without its past, since that is all that a record of the game keeps.
        if (board->snapshot().pieces <= pieces && !board->forced()) {
            const PackedPosition packed = board->pack();
            return require(rules.unpack({packed.begin(), packed.end()}));
        }
        if (!board->play(random.pick(board->legal_moves()))) break;
    }
    return nullptr;
}

bool happens(double chance, Random& random) {
    return chance > 0 && static_cast<double>(random.next() >> 11) < chance * 0x1p53;
}

OpeningGenerator::OpeningGenerator(const Rules& rules, const OpeningSettings& settings,
                                   const Evaluation* judge)
    : rules_(rules), settings_(settings) {
    if (!judge) return;
    judge_.emplace(rules, *judge, 32 << 10);
    if (judge->network) return;
    const std::unique_ptr<Board> start = rules.start();
    level_ = for_first_side(Engine(rules, {.kind = Evaluation::Kind::material}, 0).evaluate(*start), *start);
}

std::unique_ptr<Board> OpeningGenerator::play_at_random(Random& random) const {
    constexpr int attempts_for_a_free_move = 100;
    for (int attempt = 0; attempt < 1000; ++attempt) {
        std::unique_ptr<Board> board = happens(settings_.shuffled_share, random)
                                           ? rules_.shuffled_start(random)
                                           : rules_.random_start(random);
        if (add_random_plies(*board, settings_.plies, random)) return board;
        if (attempt >= attempts_for_a_free_move && !board->verdict().over()) return board;
    }
    throw InputError(fmt::format("games of {} are over before {} random opening plies; ask for fewer",
                                 rules_.info().name, settings_.plies));
}

std::unique_ptr<Board> OpeningGenerator::generate(Random& random) {
    if (!judge_) return play_at_random(random);
    judge_->clear();
    const Limits limits{.soft_nodes = settings_.judge_nodes,
                        .hard_nodes = std::int64_t{8} * settings_.judge_nodes};
    std::unique_ptr<Board> nearest;
    int least_miss = infinite_score.value;
    for (int attempt = 0; attempt < 30 && least_miss > 0; ++attempt) {
        std::unique_ptr<Board> board = play_at_random(random);
        const Score score = for_first_side(judge_->search(*board, limits).variations[0].score, *board);
        const int imbalance = magnitude(score - level_).value;
        const int miss = std::max(settings_.min_imbalance - imbalance, imbalance - settings_.max_imbalance);
        if (!nearest || miss < least_miss) {
            least_miss = miss;
            nearest = std::move(board);
        }
    }
    return nearest;
}

BookOpenings::BookOpenings(const Book& book, Random order, int plies, int plies_on_repeats)
    : book_(book), order_(book.size()), plies_(plies), plies_on_repeats_(plies_on_repeats) {
    std::iota(order_.begin(), order_.end(), 0);
    order.shuffle(order_);
}

std::unique_ptr<Board> BookOpenings::of_game(std::uint64_t game, Random& random) const {
    const std::uint32_t number = order_[game % order_.size()];
    const int plies = game < order_.size() ? plies_ : plies_on_repeats_;
    for (int attempt = 0; plies > 0 && attempt < 100; ++attempt) {
        std::unique_ptr<Board> board = book_[number];
        if (add_random_plies(*board, plies, random)) return board;
    }
    return book_[number];
}

}  // namespace nihilo
