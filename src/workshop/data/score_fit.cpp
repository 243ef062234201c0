#include "data/score_fit.h"

#include <cmath>
#include <map>
#include <numeric>

#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::uint64_t fit_sample_positions = 400'000;
/// The positions of a game share its result, so the evidence is counted in games.
constexpr std::uint64_t fewest_decisive_records = 30;
constexpr double smallest_fitted_scale = 10;
constexpr double largest_fitted_scale = 20'000;

/// The positions that have one score.
struct ResultsOfScore {
    double positions = 0;
    double points = 0;  ///< The movers', with 1 for a win.
};

struct ScoreSample {
    std::map<int, ResultsOfScore> by_score;
    std::uint64_t positions = 0;
    std::uint64_t scored = 0;
    std::uint64_t decisive_records = 0;  ///< With a score.
    std::uint64_t for_winner = 0;
    std::uint64_t for_loser = 0;

    void add(const GameRecord& record, std::span<const ReplayedPly> plies) {
        const std::uint64_t scored_before = scored;
        positions += plies.size();
        for (std::size_t ply = 0; ply < plies.size(); ++ply) {
            const Score score(record.scores[ply]);
            if (!is_evaluation(score)) continue;
            const int halves = half_points(record.outcome, plies[ply].snapshot.mover);
            ResultsOfScore& results = by_score[score.value];
            results.positions += 1;
            results.points += halves / 2.0;
            ++scored;
            if (halves != 1 && score != draw_score)
                ++((score > draw_score) == (halves == 2) ? for_winner : for_loser);
        }
        if (scored > scored_before && record.outcome != Outcome::draw) ++decisive_records;
    }
};

/// The sum of (chance - result)², less the sum of result², which does not depend on the scale.
double squared_error(std::span<const std::pair<int, ResultsOfScore>> by_score, double scale) {
    double sum = 0;
    for (const auto& [score, results] : by_score) {
        const double chance = 1 / (1 + std::exp(-score / scale));
        sum += chance * (chance * results.positions - 2 * results.points);
    }
    return sum;
}

ScoreSample sample_scores(const DataFile& file, StopToken stop) {
    std::vector<std::size_t> order(file.blocks().size());
    std::iota(order.begin(), order.end(), 0);
    Random(0).shuffle(order);

    ScoreSample sample;
    std::vector<GameRecord> records;
    std::vector<ReplayedPly> plies;
    for (const std::size_t block : order) {
        // Where scores are rare, more has to be read to find some.
        if (sample.scored >= fit_sample_positions || sample.positions >= 10 * fit_sample_positions) break;
        stop.check();
        file.read(file.blocks()[block], records);
        for (const GameRecord& record : records) {
            require(file.rules().replay({record.start.begin(), record.start.end()}, record.moves, plies),
                    file.path().string());
            sample.add(record, plies);
        }
    }
    return sample;
}

/// Tries scales 1% apart. A best one at either end of the range is no fit.
std::optional<int> best_scale(const ScoreSample& sample) {
    const int steps = static_cast<int>(100 * std::log(largest_fitted_scale / smallest_fitted_scale));
    const auto scale_at = [](int step) { return smallest_fitted_scale * std::exp(step / 100.0); };
    // Each scale takes a pass, which is quicker over an array than over the map.
    const std::vector<std::pair<int, ResultsOfScore>> by_score(sample.by_score.begin(),
                                                               sample.by_score.end());
    int best = 0;
    double least = squared_error(by_score, scale_at(0));
    for (int step = 1; step <= steps; ++step) {
        if (const double error = squared_error(by_score, scale_at(step)); error < least) {
            least = error;
            best = step;
        }
    }
    if (best == 0 || best == steps) return std::nullopt;
    return static_cast<int>(std::lround(scale_at(best)));
}

}  // namespace

ScoreFit fit_scores(const DataFile& file, StopToken stop) {
    const ScoreSample sample = sample_scores(file, stop);
    ScoreFit fit{.sampled = sample.positions, .scored = sample.scored};
    if (const std::uint64_t signs = sample.for_winner + sample.for_loser; signs > 0)
        fit.agreement = static_cast<double>(sample.for_winner) / static_cast<double>(signs);
    if (sample.decisive_records >= fewest_decisive_records && sample.for_winner > sample.for_loser)
        fit.scale = best_scale(sample);
    return fit;
}

}  // namespace nihilo
