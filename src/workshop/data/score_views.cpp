#include "data/score_views.h"

#include <algorithm>

namespace nihilo {
namespace {

/// Two engines may each think themselves a little ahead. So one game counts only where the lead is large,
/// while over a whole file smaller leads will do.
constexpr Score lead_for_a_game{150};
constexpr Score lead_for_a_file{50};

constexpr std::array both_views{ScoreView::mover, ScoreView::first_side};

constexpr std::size_t slot(auto enumerator) {
    return static_cast<std::size_t>(enumerator);
}

std::array<std::uint64_t, 2> votes_of(const TextGame& game, ScoreStyle style, Score lead) {
    std::array<std::uint64_t, 2> votes{};
    const WrittenScore* last = nullptr;
    for (const WrittenScore& written : game.written_scores) {
        if (written.style != style) continue;
        if (last != nullptr && last->ply + 1 == written.ply && last->writer != written.writer &&
            std::min(magnitude(last->score), magnitude(written.score)) >= lead) {
            const bool signs_agree = (last->score > draw_score) == (written.score > draw_score);
            ++votes[slot(signs_agree ? ScoreView::first_side : ScoreView::mover)];
        }
        last = &written;
    }
    return votes;
}

/// The view with at least `fewest` votes, and `odds` times as many as the other.
std::optional<ScoreView> winner_of(std::array<std::uint64_t, 2> votes, std::uint64_t fewest,
                                   std::uint64_t odds) {
    for (const ScoreView view : both_views) {
        if (votes[slot(view)] >= std::max(fewest, odds * votes[1 - slot(view)])) return view;
    }
    return std::nullopt;
}

std::optional<ScoreView> view_of_game_alone(const TextGame& game, ScoreStyle style) {
    return winner_of(votes_of(game, style, lead_for_a_game), 2, 8);
}

std::uint64_t scores_in_style(const TextGame& game, ScoreStyle style) {
    return std::ranges::count(game.written_scores, style, &WrittenScore::style);
}

/// The first side's lead at the end: each engine's last opinion, or an annotator's of the final position.
std::vector<Score> closing_leads(const TextGame& game, ScoreStyle style, ScoreView view) {
    const std::size_t reach = scores_position_after(style) ? 0 : 2;
    std::vector<Score> leads;
    for (const WrittenScore& written : game.written_scores) {
        if (written.style != style || written.ply + reach < game.board->moves().size()) continue;
        const bool for_second = view == ScoreView::mover && written.writer == Side::second;
        leads.push_back(for_second ? -written.score : written.score);
    }
    return leads;
}

bool belies_result_in_view(const TextGame& game, ScoreStyle style, ScoreView view) {
    constexpr Score winning_lead{100};
    constexpr Score too_large_for_a_draw{300};
    constexpr std::uint64_t scores_of_a_whole_game = 10;
    const std::vector<Score> leads = closing_leads(game, style, view);
    if (leads.empty()) return false;
    const auto [least, most] = std::ranges::minmax(leads);
    // A fragment or a stray note overrules a result only by showing the loser well ahead.
    const bool whole_game = scores_in_style(game, style) >= scores_of_a_whole_game;
    if (game.outcome == Outcome::draw)
        return whole_game && (least >= too_large_for_a_draw || most <= -too_large_for_a_draw);
    const Score winners_best = game.outcome == Outcome::first_wins ? most : -least;
    return whole_game ? winners_best < winning_lead : winners_best <= -lead_for_a_game;
}

}  // namespace

bool ScoreViews::needs_signs(const TextGame& game, ScoreStyle style) const {
    return !chosen_ && !has_fixed_view(style) && !game.by_nihilo;
}

void ScoreViews::count(const TextGame& game) {
    for (std::size_t number = 0; number < score_style_count; ++number) {
        const auto style = static_cast<ScoreStyle>(number);
        const std::uint64_t scores = scores_in_style(game, style);
        if (scores == 0 || !needs_signs(game, style)) continue;
        Evidence& evidence = evidence_[number];
        const Votes votes = votes_of(game, style, lead_for_a_file);
        for (const ScoreView view : both_views) evidence.votes[slot(view)] += votes[slot(view)];
        const std::optional<ScoreView> own = view_of_game_alone(game, style);
        Amounts& amounts = own ? evidence.clear[slot(*own)] : evidence.unclear;
        amounts.games += 1;
        amounts.scores += scores;
    }
}

std::optional<ScoreView> ScoreViews::view_by_signs(ScoreStyle style, std::optional<ScoreView> of_game) const {
    const Evidence& evidence = evidence_[slot(style)];
    // Where files of both views were joined, each game has to speak for itself.
    const auto [fewer, more] = std::minmax(evidence.clear[0].games, evidence.clear[1].games);
    std::optional<ScoreView> view = of_game;
    if (fewer == 0 || more > 10 * fewer) {
        const bool only_clear_game = of_game && evidence.unclear.games + fewer == 0;
        view = only_clear_game ? *of_game : winner_of(evidence.votes, 3, 3).value_or(usual_view(style));
        if (of_game && of_game != view) return std::nullopt;
    }
    // Bare scores for White are an annotator's, and nothing says which position they are of.
    return style == ScoreStyle::bare && view == ScoreView::first_side ? std::nullopt : view;
}

std::optional<ScoreView> ScoreViews::view_of(const TextGame& game, ScoreStyle style) const {
    if (needs_signs(game, style)) return view_by_signs(style, view_of_game_alone(game, style));
    return has_fixed_view(style) ? usual_view(style) : chosen_.value_or(usual_view(style));
}

std::vector<Score> ScoreViews::scores_of(const TextGame& game, std::size_t plies) const {
    std::vector<Score> scores(plies, no_score);
    // The styles come in order of trust: an engine's own score is not replaced by an annotator's.
    for (std::size_t number = 0; number < score_style_count; ++number) {
        const auto style = static_cast<ScoreStyle>(number);
        const std::optional<ScoreView> view =
            scores_in_style(game, style) > 0 ? view_of(game, style) : std::nullopt;
        if (!view) continue;
        for (const WrittenScore& written : game.written_scores) {
            if (written.style != style || written.ply >= scores.size() || scores[written.ply] != no_score)
                continue;
            const Side favoured = view == ScoreView::mover ? written.writer : Side::first;
            scores[written.ply] = favoured == written.mover ? written.score : -written.score;
        }
    }
    return scores;
}

bool ScoreViews::belie_result(const TextGame& game) const {
    if (game.was_data || game.written_scores.empty() || game.board->verdict().over()) return false;
    const ScoreStyle style = game.written_scores.back().style;
    const auto belies = [&](ScoreView view) { return belies_result_in_view(game, style, view); };
    const std::optional<ScoreView> view =
        needs_signs(game, style) ? view_of_game_alone(game, style) : view_of(game, style);
    return view ? belies(*view) : std::ranges::all_of(both_views, belies);
}

void ScoreViews::add_to(ReadingReport& report) const {
    for (std::size_t number = 0; number < score_style_count; ++number) {
        const auto style = static_cast<ScoreStyle>(number);
        const auto add = [&](std::optional<ScoreView> of_game, const Amounts& amounts) {
            const std::optional<ScoreView> view = view_by_signs(style, of_game);
            if (!view) report.scores_of_unknown_view += amounts.scores;
            if (view && view != usual_view(style)) report.games_in_unusual_view[slot(*view)] += amounts.games;
        };
        for (const ScoreView view : both_views) add(view, evidence_[number].clear[slot(view)]);
        add(std::nullopt, evidence_[number].unclear);
    }
}

}  // namespace nihilo
