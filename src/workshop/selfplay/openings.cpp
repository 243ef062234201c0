#include "selfplay/openings.h"

#include <fmt/core.h>

#include "system/errors.h"

namespace nihilo {

OpeningGenerator::OpeningGenerator(const Rules& rules, const OpeningSettings& settings,
                                   const Evaluation* judge)
    : rules_(rules), settings_(settings) {
    if (judge) judge_.emplace(rules, *judge, 32 << 10);
}

std::unique_ptr<Board> OpeningGenerator::play_at_random(Random& random) const {
    for (int attempt = 0; attempt < 1000; ++attempt) {
        std::unique_ptr<Board> board = rules_.random_start(random);
        int plies = settings_.plies == 0 ? 0 : settings_.plies + random.between(0, 1);
        while (plies > 0 && !board->verdict().over() && board->play(random.pick(board->legal_moves())))
            --plies;
        if (!board->verdict().over() && !board->forced()) return board;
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
        const int imbalance = magnitude(judge_->search(*board, limits).variations[0].score).value;
        const int miss = std::max(settings_.min_imbalance - imbalance, imbalance - settings_.max_imbalance);
        if (!nearest || miss < least_miss) {
            least_miss = miss;
            nearest = std::move(board);
        }
    }
    return nearest;
}

}  // namespace nihilo
