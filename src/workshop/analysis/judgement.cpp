#include "analysis/judgement.h"

#include <fmt/core.h>

#include <algorithm>

namespace nihilo {

int lost_chances(const Appraisal& before, MoveCode move, const Appraisal& after) {
    return move == before.line.at(0) ? 0 : std::max(before.chances - after.chances_left(), 0);
}

Judgement judge_loss(int lost_chances) {
    const auto reached = std::ranges::count_if(
        judgements, [&](const JudgementInfo& info) { return lost_chances >= info.least_loss; });
    return static_cast<Judgement>(reached - 1);
}

std::string score_in_pawns(Score score) {
    if (!is_mate(score)) return fmt::format("{:.2f}", score.value / 100.0);
    return fmt::format("#{}{}", score < draw_score ? "-" : "", (plies_to_mate(score).value + 1) / 2);
}

}  // namespace nihilo
