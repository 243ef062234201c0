// One thread's memory during a search, and the steps that the main and quiescence searches share: making
// moves, evaluating, and learning from what a node found.
#pragma once

#include "search/move_picker.h"
#include "search/search_line.h"
#include "search/worker.h"

namespace nihilo {

template <Game G>
struct SearchState {
    using Position = typename G::Position;
    using Move = typename G::Move;
    using MoveLine = FixedList<Move, max_ply.value>;
    using TriedMoves = FixedList<Move, 24>;

    /// What is remembered for one ply of the line.
    struct Frame {
        int arrival = -1;                 ///< Of the move being searched here. -1 for a pass.
        std::int16_t* replies = nullptr;  ///< The history of answers to that move.
        Score evaluation = no_score;
        MoveHandle killer = MoveHandle::none;  ///< The last quiet move to cause a cutoff at this ply.
        MoveLine principal_line;
        PickerSpace<G> space;
    };

    explicit SearchState(Team& shared) : team(shared), counter(shared), frames(max_ply.value + 5) {}

    Team& team;
    NodeCounter counter;
    SearchLine<G> line;
    History history{G::traits};
    std::vector<Frame> frames;  ///< With two more at each end, so that looking two plies away needs no test.
    Ply ply;
    Ply deepest;
    int root_depth = 0;

    const Position& position() const { return line.position(); }
    Frame& frame(int offset = 0) { return frames[ply.value + 2 + offset]; }

    void begin(bool leader) {
        counter.start(leader);
        ply = deepest = Ply(0);
        for (const int offset : {-2, -1}) frame(offset).replies = history.replies(-1);
        frame().killer = frame(1).killer = MoveHandle::none;
    }

    void play(Move move, bool will_probe = true) {
        descend(G::arrival(position(), move));
        line.play(move);
        if (will_probe) team.table.prefetch(G::hash(position()));
    }
    void undo() {
        line.undo();
        ply -= Ply(1);
    }
    void pass() {
        descend(-1);
        line.pass();
    }
    void undo_pass() {
        line.undo_pass();
        ply -= Ply(1);
    }

    /// A score for a node that is not to be searched: settled by a rule, or as deep as a line can go.
    std::optional<Score> score_without_search() {
        if (counter.stopped()) return draw_score;  // Callers discard it.
        if (const std::optional<Score> score = G::score_by_rule(line.positions(), ply)) return score;
        if (ply >= max_ply - Ply(1)) return line.evaluate();
        return std::nullopt;
    }

    /// Looks for a win on the move, where the game has a quick test and the position is new.
    std::optional<Score> immediate_win([[maybe_unused]] const TableEntry& entry) {
        if constexpr (HasWinningMove<G>) {
            if (entry.evaluation == no_score && G::winning_move(position())) return win_in(ply + Ply(1));
        }
        return std::nullopt;
    }

    Score raw_evaluation(const TableEntry& entry) {
        return is_evaluation(entry.evaluation) ? entry.evaluation : line.evaluate();
    }

    Score corrected(Score raw) {
        const int correction = structure_correction() + move_correction();
        return SearchLine<G>::bounded(raw + Score(correction / tuning::correction_per_score_unit));
    }

    void learn_correction(Score error, int depth) {
        constexpr int limit = tuning::correction_limit;
        const int bonus = std::clamp(error.value * depth / 8, -limit / 4, limit / 4);
        nudge<limit>(structure_correction(), bonus);
        nudge<limit>(move_correction(), bonus);
    }

    QuietHistory quiet_history() {
        return {history.routes(G::mover(position())), frame(-1).replies, frame(-2).replies};
    }

    int history_of(Move move, bool noisy) {
        const int arrival = G::arrival(position(), move);
        return noisy ? history.capture(arrival, G::victim(position(), move))
                     : quiet_history().of(G::route(move), arrival);
    }

    /// Rewards the move that cut the node off, at the cost of those that were tried before it.
    void learn_cutoff(Move best, const TriedMoves& tried, int depth) {
        const int bonus = std::min(tuning::history_bonus_per_ply * depth + tuning::history_bonus_offset,
                                   tuning::history_bonus_limit);
        const bool best_is_quiet = !G::is_noisy(position(), best);
        if (best_is_quiet) frame().killer = G::handle(best);
        const QuietHistory quiet = quiet_history();
        const auto reward = [&](Move move, int amount) {
            const int arrival = G::arrival(position(), move);
            if (G::is_noisy(position(), move)) {
                nudge(history.capture(arrival, G::victim(position(), move)), amount);
            } else if (best_is_quiet) {
                quiet.reward(G::route(move), arrival, amount);
            }
        };
        reward(best, bonus);
        for (const Move move : tried) reward(move, -bonus);
    }

    void extend_principal_line(Move move) {
        MoveLine& ours = frame().principal_line;
        ours.clear();
        ours.push_back(move);
        for (const Move reply : frame(1).principal_line) ours.push_back(reply);
    }

private:
    void descend(int arrival) {
        frame().arrival = arrival;
        frame().replies = history.replies(arrival);
        ply += Ply(1);
        frame().principal_line.clear();
        counter.count();
    }

    std::int16_t& structure_correction() {
        return history.correction(G::mover(position()), G::structure_hash(position()));
    }
    std::int16_t& move_correction() {
        return history.correction(G::mover(position()), frame(-1).arrival * 1021U + frame(-2).arrival);
    }
};

}  // namespace nihilo
