// One thread's memory during a search, and the steps that the main and quiescence searches share: making
// moves, evaluating, and learning from what a node found.
#pragma once

#include "search/move_picker.h"
#include "search/search_line.h"
#include "search/worker.h"

namespace nihilo {

/// A principal node has an open window and is on the best line. A cut node is expected to fail high, and an
/// all node to fail low.
enum class Expect : std::uint8_t { cut, all };

constexpr Expect opposite(Expect expect) {
    return expect == Expect::cut ? Expect::all : Expect::cut;
}

/// Where a node's entry is in the transposition table.
struct TableKey {
    std::uint64_t hash = 0;
    bool has_counts = false;  ///< The draw counters are mixed in.
};

template <Game G>
struct SearchState {
    using Position = typename G::Position;
    using Move = typename G::Move;
    using MoveLine = FixedList<Move, max_ply.value>;
    using TriedMoves = FixedList<Move, 24>;

    static constexpr const tuning::Values& tuned = tuning::of<G>;

    /// What is remembered for one ply of the line.
    struct Frame {
        int arrival = -1;                 ///< Of the move being searched here. -1 for a pass.
        std::int16_t* replies = nullptr;  ///< The history of answers to that move.
        QuietEntries entries;             ///< That move's own, if it is quiet and the main search made it.
        int reduction = 0;                ///< The plies by which its search is shortened.
        int cutoffs = 0;                  ///< At this ply, since the node two plies up began.
        Score evaluation = no_score;
        MoveHandle killer = MoveHandle::none;  ///< The last quiet move to cause a cutoff at this ply.
        QuietHistory<G> quiet_history;
        MoveLine principal_line;
        PickerSpace<G> space;
    };

    explicit SearchState(Team& shared) : team(shared), counter(shared), frames(max_ply.value + 5) {}

    Team& team;
    NodeCounter counter;
    SearchLine<G> line;
    History history{G::traits, SurveyOf<G>::circumstances};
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
        frame().cutoffs = frame(1).cutoffs = 0;
    }

    /// Each node calls it before it searches any move.
    void forget_other_branches() {
        frame(1).killer = MoveHandle::none;
        frame(2).cutoffs = 0;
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

    /// A search that can reach a draw by counting has a score that holds for these counts alone, so they
    /// become part of its key. All other searches of a position share one entry, whatever their counts.
    TableKey table_key([[maybe_unused]] int depth) const {
        const std::uint64_t hash = G::hash(position());
        if constexpr (HasDrawCounters<G>) {
            constexpr int extensions = 4;  // How far beyond its depth a search commonly sees.
            const DrawCounters counters = G::draw_counters(position());
            if (counters.plies_left <= depth + extensions) {
                return {hash ^ scramble(static_cast<std::uint64_t>(counters.counts) + 1), true};
            }
        }
        return {hash, false};
    }

    TableEntry probe(TableKey key) const {
        TableEntry entry = team.table.probe(key.hash, ply);
        if constexpr (HasDrawCounters<G>) {
            if (key.has_counts) {
                if (entry.move == MoveHandle::none)
                    entry.move = team.table.probe(G::hash(position()), ply).move;
            } else if (is_mate(entry.score) &&
                       (plies_to_mate(entry.score) - ply).value > G::draw_counters(position()).plies_left) {
                return {.move = entry.move};  // With these counts, that mate may come too late.
            }
        }
        return entry;
    }

    /// Looks for a win on the move, where the game has a quick test and the position is new.
    std::optional<Score> immediate_win([[maybe_unused]] const TableEntry& entry) {
        if constexpr (HasWinningMove<G>) {
            if (entry.bound == Bound::none && G::winning_move(position())) return win_in(ply + Ply(1));
        }
        return std::nullopt;
    }

    Score corrected(Score raw) {
        int total = 0;
        for_each_correction([&](std::int16_t points, int weight) { total += points * weight; });
        return bounded(raw + Score(total / 1024));
    }

    void learn_correction(Score error, int depth) {
        constexpr int limit = tuning::correction_limit;
        const int bonus =
            std::clamp(error.value * depth * tuned.correction_rate / 256, -limit / 4, limit / 4);
        for_each_correction([&](std::int16_t& points, int /*weight*/) { nudge<limit>(points, bonus); });
    }

    /// Before the node's quiet moves are ordered, judged or learned from.
    void prepare_quiet_history() {
        frame().quiet_history = {history.routes(G::mover(position())), frame(-1).replies, frame(-2).replies,
                                 SurveyOf<G>(position())};
    }

    std::int16_t& capture_history(Move move) {
        return history.capture(G::arrival(position(), move), G::victim(position(), move));
    }

    /// Rewards the move that cut the node off, at the cost of those that were tried before it.
    void learn_cutoff(Move best, const TriedMoves& tried, int depth) {
        const bool best_is_quiet = !G::is_noisy(position(), best);
        if (best_is_quiet) frame().killer = G::handle(best);
        ++frame().cutoffs;
        const auto reward = [&](Move move, int amount) {
            if (G::is_noisy(position(), move)) {
                nudge(capture_history(move), amount);
            } else if (best_is_quiet) {
                frame().quiet_history.entries(position(), move).reward(amount);
            }
        };
        const auto capped = [](int amount) { return std::min(amount, tuned.history_bonus_limit); };
        reward(best, capped(tuned.history_bonus_per_ply * depth + tuned.history_bonus_offset));
        const int malus = capped(tuned.history_malus_per_ply * depth + tuned.history_malus_offset);
        for (const Move move : tried) reward(move, -malus);
    }

    /// Rewards the quiet move that led here, to which no answer was good enough.
    void learn_unrefuted(int depth) {
        if (!frame(-1).entries.route) return;
        frame(-1).entries.reward(std::min(tuned.unrefuted_bonus_per_ply * depth, tuned.history_bonus_limit));
    }

    /// What the last move did to the evaluation, for the side that made it.
    std::optional<Score> last_gain() {
        if (frame().evaluation == no_score || frame(-1).evaluation == no_score) return std::nullopt;
        return -frame().evaluation - frame(-1).evaluation;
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
        frame().entries = {};
        frame().reduction = 0;
        ply += Ply(1);
        frame().principal_line.clear();
        counter.count();
    }

    /// Calls `visit(points, weight)`.
    template <class Visit>
    void for_each_correction(Visit visit) {
        const Side us = G::mover(position());
        visit(history.correction(us, G::structure_hash(position())), tuned.structure_correction);
        visit(history.correction(us, frame(-1).arrival * 1021U + frame(-2).arrival), tuned.move_correction);
        if constexpr (HasPiecesHash<G>) {
            for (const Side side : both_sides)
                visit(history.correction(us, G::pieces_hash(position(), side)), tuned.pieces_correction);
        }
    }
};

}  // namespace nihilo
