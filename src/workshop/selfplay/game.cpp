#include "selfplay/game.h"

#include <fmt/core.h>

#include "system/errors.h"
#include "system/machine.h"
#include "system/work_clock.h"

namespace nihilo {
namespace {

class Adjudicator {
public:
    Adjudicator(const Adjudication& rules, bool may_be_lopsided)
        : rules_(rules), may_be_lopsided_(may_be_lopsided) {}

    Verdict after_move(Side mover, Score score, int plies) {
        const bool scored = score != no_score;
        const int for_first = mover == Side::first ? score.value : -score.value;
        if (may_be_lopsided_ && scored && plies <= 2) opening_scores_[index(mover)] = for_first;
        const int at_first = opening_scores_[index(mover)];
        first_ahead_ = scored && for_first >= winning_lead(at_first) ? first_ahead_ + 1 : 0;
        second_ahead_ = scored && -for_first >= winning_lead(-at_first) ? second_ahead_ + 1 : 0;
        level_ = scored && std::abs(for_first) <= rules_.draw_score && plies >= rules_.draw_from_ply
                     ? level_ + 1
                     : 0;
        if (rules_.win_plies > 0 && std::max(first_ahead_, second_ahead_) >= rules_.win_plies) {
            return {win_for(first_ahead_ > 0 ? Side::first : Side::second), "adjudication",
                    Ending::adjudication};
        }
        if (rules_.draw_plies > 0 && level_ >= rules_.draw_plies)
            return {Outcome::draw, "adjudication", Ending::adjudication};
        return {};
    }

private:
    int winning_lead(int at_first) const {
        return std::max(rules_.win_score, at_first + rules_.win_score / 2);
    }

    Adjudication rules_;
    bool may_be_lopsided_;
    std::array<int, 2> opening_scores_{};  ///< Each player's, for the first side.
    int first_ahead_ = 0;
    int second_ahead_ = 0;
    int level_ = 0;
};

class Referee {
public:
    Referee(PlayedGame& game, std::array<Player*, 2> players, const GameConditions& conditions)
        : game_(game),
          players_(players),
          conditions_(conditions),
          adjudicator_(conditions.adjudication, !game.board->rules().info().definition.empty()) {
        if (conditions.clock) clocks_ = {*conditions.clock, *conditions.clock};
    }

    void run() {
        try {
            players_[0]->begin_game();
            active_ = Side::second;
            if (players_[1] != players_[0]) players_[1]->begin_game();
            Verdict verdict = game_.board->verdict();
            while (!verdict.over()) verdict = next_move();
            game_.outcome = verdict.outcome;
            game_.ending = verdict.ending;
            game_.reason = verdict.reason;
        } catch (const Forfeit& forfeit) {
            conditions_.stop.check();  // A forfeit during shutdown is not the player's fault.
            game_.outcome = win_for(opponent(active_));
            game_.ending = Ending::forfeit;
            game_.reason = forfeit.what();
            game_.forfeit = forfeit.kind;
        }
        for (const Side side : both_sides) players_[index(side)]->end_game(game_.outcome, side);
    }

private:
    Verdict next_move() {
        conditions_.stop.check();
        Board& board = *game_.board;
        active_ = board.mover();
        MoveBudget budget = conditions_.budgets[index(active_)];
        if (conditions_.clock) budget.clocks = clocks_;
        const Stopwatch stopwatch;
        const Choice choice = players_[index(active_)]->choose(board, budget);
        const double seconds = stopwatch.seconds();
        if (conditions_.clock) {
            const std::int64_t rate = budget.nodes_per_millisecond;
            charge_clock(rate > 0 ? choice.nodes / rate : static_cast<std::int64_t>(seconds * 1000));
        }
        if (choice.move == MoveCode::none)
            return {win_for(opponent(active_)), "resignation", Ending::resignation};
        if (!board.play(choice.move)) {
            throw Forfeit(Forfeit::Kind::illegal_move,
                          "illegal move in " + board.position_text(Notation::plain));
        }
        game_.choices.push_back(choice);
        game_.thinking[index(active_)].add({seconds, 1});

        const int plies = static_cast<int>(game_.choices.size());
        Verdict verdict = board.verdict();
        if (!verdict.over()) verdict = adjudicator_.after_move(active_, choice.score, plies);
        if (!verdict.over() && plies >= conditions_.max_plies)
            verdict = {Outcome::draw, "move limit", Ending::move_limit};
        return verdict;
    }

    /// `used` is in milliseconds.
    void charge_clock(std::int64_t used) {
        Clock& clock = clocks_[index(active_)];
        const std::int64_t margin =
            std::max(conditions_.time_margin, players_[index(active_)]->time_margin());
        if (used > clock.remaining + clock.byoyomi + margin) {
            throw Forfeit(Forfeit::Kind::time_out, fmt::format("time-out: a move took {} ms, with {} ms left",
                                                               used, clock.remaining + clock.byoyomi));
        }
        clock.remaining = std::max<std::int64_t>(clock.remaining - used, 0) + clock.increment;
        if (clock.moves_to_go == 1) {
            clock.remaining += conditions_.clock->remaining;
            clock.moves_to_go = conditions_.clock->moves_to_go;
        } else if (clock.moves_to_go > 1) {
            --clock.moves_to_go;
        }
    }

    PlayedGame& game_;
    std::array<Player*, 2> players_;
    const GameConditions& conditions_;
    Adjudicator adjudicator_;
    std::array<Clock, 2> clocks_{};
    Side active_ = Side::first;
};

}  // namespace

PlayedGame play_game(const Board& opening, std::array<Player*, 2> players, const GameConditions& conditions) {
    PlayedGame game{.board = opening.clone()};
    const WorkClock work_clock;
    Referee(game, players, conditions).run();
    if (!work_clock.was_paused()) return game;

    game.thinking = {};
    const bool timed = conditions.clock || conditions.budgets[0].milliseconds != unlimited ||
                       conditions.budgets[1].milliseconds != unlimited;
    // Under any limit, an outside engine that seems to hang loses on time.
    game.spoiled = timed || game.forfeit == Forfeit::Kind::time_out;
    return game;
}

}  // namespace nihilo
