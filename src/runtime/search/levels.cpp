#include "search/levels.h"

#include <algorithm>
#include <span>

#include "games/calibration.h"

namespace nihilo {
namespace {

// The ladder of handicaps, which all games share. It has a column for every 100 points of skill, and a skill
// between two columns takes something of each. A game's calibration places its levels on the ladder.
using Ladder = std::array<int, 14>;
constexpr int top_skill = 100 * (std::tuple_size_v<Ladder> - 1);
constexpr int unhandicapped = top_skill + 1;

// clang-format off
/// For each variation, the nodes after which the search goes no deeper.
constexpr Ladder ladder_nodes       {   1,   2,   8,  20,  45, 100, 220, 500, 1200, 3000, 8000, 25000, 100000, 500000};
/// How many of the best moves are considered.
constexpr Ladder ladder_candidates  {  24,  20,  13,  10,   7,   5,   4,   3,    3,    2,    2,     1,      1,      1};
/// The most by which a move is overrated.
constexpr Ladder ladder_misjudgement{1200, 600, 380, 250, 170, 120,  80,  50,   28,   14,    5,     0,      0,      0};
/// The chance, in thousandths, that a move does not occur to the player at all.
constexpr Ladder ladder_oversight   { 700, 500, 360, 220, 100,  30,   0,   0,    0,    0,    0,     0,      0,      0};
// clang-format on

/// The value at `place` on the line through `points`, which stand at the places 0, 100, 200 and so on.
int interpolate(std::span<const int> points, int place) {
    const int before = place / 100;
    const int beyond = place % 100;
    if (beyond == 0) return points[before];
    return (points[before] * (100 - beyond) + points[before + 1] * beyond + 50) / 100;
}

constexpr Strength last_calibrated = strength_of_level(max_level - 1);

int skill_at(const GameInfo& game, Strength strength) {
    if (strength >= full_strength) return unhandicapped;
    const Calibration::ByLevel& skills = game.calibration->skills;
    if (strength > last_calibrated)
        return interpolate(std::array{skills.back(), top_skill}, (strength - last_calibrated).value);
    return interpolate(skills, std::max((strength - min_strength).value, 0));
}

}  // namespace

int rating_at(const GameInfo& game, Strength strength) {
    if (strength < min_strength || strength > last_calibrated) return 0;
    return interpolate(game.calibration->ratings, (strength - min_strength).value);
}

Strength strength_for_rating(const GameInfo& game, int rating) {
    Strength strength = min_strength;
    for (; strength < last_calibrated; strength += Strength(1)) {
        const int halfway_to_next = (rating_at(game, strength) + rating_at(game, strength + Strength(1))) / 2;
        if (rating <= halfway_to_next) break;
    }
    return strength;
}

Handicap::Handicap(const GameInfo& game, Strength strength) : skill_(skill_at(game, strength)) {}

void Handicap::apply(Limits& limits) const {
    if (skill_ == unhandicapped) return;
    // The nodes go by the variation, so that a caller who wants to see more of them does not weaken the play.
    limits.variations = std::max(limits.variations, interpolate(ladder_candidates, skill_));
    const std::int64_t nodes = std::int64_t{interpolate(ladder_nodes, skill_)} * limits.variations;
    constexpr std::int64_t nodes_for_first_ply = 4000;
    limits.soft_nodes = std::min(limits.soft_nodes, nodes);
    limits.hard_nodes = std::min(limits.hard_nodes, 4 * nodes + nodes_for_first_ply);
}

const Variation& Handicap::choose(const SearchResult& result, Random& random) const {
    const Variation* chosen = &result.variations[0];
    if (skill_ == unhandicapped) return *chosen;

    const int candidates = std::min(result.variations.size(), interpolate(ladder_candidates, skill_));
    const int misjudgement = interpolate(ladder_misjudgement, skill_);
    const int oversight = interpolate(ladder_oversight, skill_);
    Score most_appealing = -infinite_score;
    for (int rank = 0; rank < candidates; ++rank) {
        if (random.between(1, 1000) <= oversight) continue;
        const Variation& variation = result.variations[rank];
        // Mates differ by a point a ply, so any misjudgement would put off a win for ever.
        const int error = is_evaluation(variation.score) ? random.between(0, misjudgement) : 0;
        if (variation.score + Score(error) <= most_appealing) continue;
        most_appealing = variation.score + Score(error);
        chosen = &variation;
    }
    return *chosen;
}

}  // namespace nihilo
