#include "search/score_scale.h"

#include <algorithm>

#include "games/calibration.h"
#include "nnue/evaluator.h"
#include "search/engine.h"

namespace nihilo {
namespace {

/// What `material` and the hand-written evaluations give for a pawn or a man.
constexpr Score plain_pawn{100};

/// Finds positions in which one side is a little ahead in material, with no capture pending. In some games
/// the captures from one position take long to play out, so each search is limited, and so is their sum.
class LeadFinder final : Observer {
public:
    LeadFinder(const Rules& rules, Score largest_lead)
        : by_material_(rules, {.kind = Evaluation::Kind::material}, 0), largest_lead_(largest_lead) {
        by_material_.set_parameters(without_fading(rules.search_parameters()));
    }

    bool has_nodes_left() const { return nodes_left_ > 0; }

    /// Plays at random until there is such a position, and gives the mover's lead.
    std::optional<Score> play_to_a_small_lead(Board& board) {
        constexpr int most_plies = 40;
        for (int ply = 0; ply < most_plies && !board.verdict().over(); ++ply) {
            const Score lead = by_material_.evaluate(board);
            const bool small = magnitude(lead) >= plain_pawn && magnitude(lead) <= largest_lead_;
            if (small && !board.forced() && holds(board, lead)) return lead;
            if (!board.play(random_.pick(board.legal_moves()))) break;
        }
        return std::nullopt;
    }

private:
    // A node limit waits until one move has a score, but a time limit does not. So polls stand in for the
    // clock: there is one every few hundred nodes, on any machine.
    void poll() override { ++polls_; }
    std::int64_t elapsed_milliseconds() override { return polls_; }

    bool holds(const Board& board, Score lead) {
        constexpr int most_polls = 4;
        polls_ = 0;
        const SearchResult& result =
            by_material_.search(board, {.depth = 1, .hard_milliseconds = most_polls}, this);
        nodes_left_ -= result.nodes;
        return polls_ < most_polls && result.variations[0].score == lead;
    }

    Engine by_material_;
    Score largest_lead_;
    Random random_{1};
    int polls_ = 0;
    std::int64_t nodes_left_ = 150'000;  ///< Three times what chess needs.
};

/// Compares the network's mean score where the mover is a little ahead with that where it is a little behind.
/// The difference leaves out what the network gives for having the move. None if such positions are rare.
std::optional<Score> compare_leads(const Rules& rules, const Evaluation& evaluation, Score largest_lead) {
    struct Sums {
        std::int64_t positions = 0;
        std::int64_t material = 0;
        std::int64_t score = 0;
    } ahead, behind;

    constexpr int games = 256;
    constexpr int fewest_positions = 5;
    LeadFinder finder(rules, largest_lead);
    Evaluator network(*evaluation.network, *evaluation.map, *evaluation.kernels);
    for (int game = 0; game < games && finder.has_nodes_left(); ++game) {
        const std::unique_ptr<Board> board = rules.start();
        const std::optional<Score> lead = finder.play_to_a_small_lead(*board);
        if (!lead) continue;
        Sums& sums = *lead > draw_score ? ahead : behind;
        ++sums.positions;
        sums.material += lead->value;
        sums.score += network.evaluate(board->snapshot()).value;
    }
    if (std::min(ahead.positions, behind.positions) < fewest_positions) return std::nullopt;
    const std::int64_t material = ahead.material * behind.positions - behind.material * ahead.positions;
    const std::int64_t score = ahead.score * behind.positions - behind.score * ahead.positions;
    return Score(static_cast<int>(score * plain_pawn.value / material));
}

Score measure_pawn(const Rules& rules, const Evaluation& evaluation) {
    // A pawn taken in shogi changes hands, so it counts twice. In crazyhouse it counts for a little more.
    std::optional<Score> pawn = compare_leads(rules, evaluation, plain_pawn * 2);
    if (!pawn) pawn = compare_leads(rules, evaluation, plain_pawn * 3);
    // Where material means little, to the game or to an untrained network, scores are shown as they are.
    return pawn && *pawn >= plain_pawn / 5 ? *pawn : plain_pawn;
}

/// 1.0 in the fixed-point arithmetic below.
constexpr std::int64_t fixed_one = 1 << 30;

/// The odds of the side that is behind: e^-x for x = |score| / logit. It is (1 - x/n)^n for a large n, which
/// repeated squaring gives.
std::int64_t odds_when_behind(Score score, int logit) {
    constexpr int squarings = 12;
    if (!is_evaluation(score)) return 0;
    const std::int64_t x = fixed_one * magnitude(score).value / logit;
    std::int64_t odds = std::max<std::int64_t>(fixed_one - (x >> squarings), 0);
    for (int step = 0; step < squarings; ++step) odds = odds * odds / fixed_one;
    return odds;
}

std::int64_t share_from_odds(std::int64_t odds) {
    return odds * fixed_one / (fixed_one + odds);
}

int in_thousandths(std::int64_t share) {
    return static_cast<int>((share * 1000 + fixed_one / 2) / fixed_one);
}

}  // namespace

ScoreScale::ScoreScale(const Rules& rules, const Evaluation& evaluation)
    : pawn_(evaluation.network ? measure_pawn(rules, evaluation) : plain_pawn),
      logit_(evaluation.network ? evaluation.network->quantisation.score_scale
                                : rules.info().calibration->classical_scale),
      draw_percent_(rules.info().calibration->draw_percent),
      lead_percent_(rules.info().calibration->lead_percent) {}

Score ScoreScale::displayed(Score score) const {
    return is_evaluation(score) ? bounded(score * plain_pawn.value / pawn_.value) : score;
}

int ScoreScale::expected_result(Score score) const {
    const int when_behind = in_thousandths(share_from_odds(odds_when_behind(score, logit_)));
    return score > draw_score ? 1000 - when_behind : when_behind;
}

Chances ScoreScale::chances(Score score) const {
    // The score says how many points the side that is behind can expect, but not how it gets them. In a level
    // position the game's draw rate is the part that comes from draws, and that part grows as its odds fall.
    const std::int64_t odds = odds_when_behind(score, std::max(logit_ * 100 / lead_percent_, 1));
    const std::int64_t points = share_from_odds(odds);
    const std::int64_t drawn = fixed_one * draw_percent_ / 100;
    const std::int64_t from_draws = points * drawn / (drawn + (fixed_one - drawn) * odds / fixed_one);
    const int upset = in_thousandths(points - from_draws);
    const int expected = in_thousandths(fixed_one - points - from_draws);
    const int draw = 1000 - expected - upset;
    return score > draw_score ? Chances{expected, draw, upset} : Chances{upset, draw, expected};
}

}  // namespace nihilo
