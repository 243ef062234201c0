// One thread's memory during a search, and the steps that the main and quiescence searches share: making
// moves, evaluating, and learning from what a node found.
#pragma once

#include "search/move_picker.h"
#include "search/search_line.h"
#include "search/worker.h"

namespace nihilo {

/// What is expected of a node that is not a PV node. At a cut node some move should fail high, and at an all
/// node every move should fail low.
enum class NodeType : std::uint8_t { cut, all };

constexpr NodeType opposite(NodeType type) {
    return type == NodeType::cut ? NodeType::all : NodeType::cut;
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

    /// What is remembered for one ply of the line.
    struct Frame {
        // Not `= default`, which would zero `space`. Pages that are never touched take no real memory.
        Frame() {}  // NOLINT(modernize-use-equals-default)

        int piece_to = -1;                     ///< Of the move being searched here. -1 for a pass.
        int target = -1;                       ///< Where that move lands.
        std::int16_t* continuation = nullptr;  ///< The continuation history that follows that move.
        HistoryEntries entries;                ///< That move's own, if the main search made it.
        int reduction = 0;                     ///< The plies by which its search is shortened.
        int cutoffs = 0;                       ///< At this ply, since the node two plies up began.
        Score evaluation = no_score;
        MoveHandle killer = MoveHandle::none;  ///< The last quiet move to cause a cutoff here.
        QuietHistory<G> quiet_history;
        MoveLine pv;
        PickerSpace<G> space;
    };

    SearchState(const G& its_game, SharedState& its_shared) : game(its_game), shared(its_shared) {}

    [[no_unique_address]] const G game;
    SharedState& shared;
    SearchParameters parameters = shared.parameters;  ///< A copy, which is one load nearer.
    NodeCounter counter{shared};
    SearchLine<G> line{game};
    History history{game.traits(), SurveyOf<G>::circumstances};
    /// With two more at each end, so that looking two plies away needs no test.
    std::vector<Frame> frames = std::vector<Frame>(max_ply.value + 5);
    Ply ply;
    Ply deepest;
    int root_depth = 0;
    std::int64_t quiescence_end = 0;  ///< The node count at which the running quiescence search winds up.

    const Position& position() const { return line.position(); }
    bool forced() const { return game.forced(position()); }
    Frame& frame(int offset = 0) { return frames[ply.value + 2 + offset]; }

    void begin(bool is_main) {
        parameters = shared.parameters;
        counter.start(is_main);
        ply = deepest = Ply(0);
        for (const int offset : {-2, -1}) frame(offset).continuation = history.continuation(-1);
        frame().killer = frame(1).killer = MoveHandle::none;
        frame().cutoffs = frame(1).cutoffs = 0;
    }

    /// Each node calls it before it searches any move.
    void forget_other_branches() {
        frame(1).killer = MoveHandle::none;
        frame(2).cutoffs = 0;
    }

    void play(Move move, bool will_probe = true) {
        descend(game.piece_to(position(), move), game.target(move));
        line.play(move);
        if (will_probe) shared.table.prefetch(game.hash(position()));
    }
    void undo() {
        line.undo();
        ply -= Ply(1);
    }
    void pass() {
        descend(-1, -1);
        line.pass();
        shared.table.prefetch(game.hash(position()));
    }
    void undo_pass() {
        line.undo_pass();
        ply -= Ply(1);
    }

    /// A score for a node that is not to be searched: settled by a rule, or as deep as a line can go.
    Maybe<Score> score_without_search() {
        if (counter.stopped()) return draw_score;  // Callers discard it.
        if (const Maybe<Score> score = game.score_by_rule(line.positions(), ply)) return score;
        if (ply >= max_ply - Ply(1)) return line.evaluate();
        return std::nullopt;
    }

    /// A search that can reach a draw by counting has a score that holds for these counts alone, so they
    /// become part of its key. All other searches of a position share one entry, whatever their counts.
    TableKey table_key([[maybe_unused]] int depth) const {
        const std::uint64_t hash = game.hash(position());
        if constexpr (HasDrawCounters<G>) {
            constexpr int extensions = 4;  // How far beyond its depth a search commonly sees.
            const DrawCounters counters = game.draw_counters(position());
            if (counters.plies_left <= depth + extensions) {
                return {hash ^ scramble(static_cast<std::uint64_t>(counters.counts) + 1), true};
            }
        }
        return {hash, false};
    }

    [[gnu::always_inline]] TableEntry probe(TableKey key) const {
        TableEntry entry = shared.table.probe(key.hash, ply);
        if constexpr (HasDrawCounters<G>) {
            if (key.has_counts) {
                if (entry.move == MoveHandle::none)
                    entry.move = shared.table.probe(game.hash(position()), ply).move;
            } else if (is_mate(entry.score) &&
                       (plies_to_mate(entry.score) - ply).value > game.draw_counters(position()).plies_left) {
                return {.move = entry.move};  // With these counts, that mate may come too late.
            }
        }
        return entry;
    }

    void store(TableKey key, const TableEntry& entry) { shared.table.store(key.hash, ply, entry); }

    /// Looks for a win on the move, where the game has a quick test and the position is new.
    Maybe<Score> immediate_win([[maybe_unused]] const TableEntry& entry) {
        if constexpr (HasWinningMove<G>) {
            if (entry.bound == Bound::none && game.winning_move(position())) return win_in(ply + Ply(1));
        }
        return std::nullopt;
    }

    /// The static score. A lead fades as a draw by counting nears, so that the search prefers to make
    /// progress.
    Score evaluate() {
        const Score score = line.evaluate();
        if constexpr (HasDrawCounters<G>) {
            const int plies = parameters.fading_plies - game.draw_counters(position()).plies_left;
            if (plies > 0) return score - score * (plies * parameters.fading_per_ply) / 8192;
        }
        return score;
    }

    /// The evaluation, plus what correction history has learned of its errors in similar positions.
    Score corrected(Score raw) {
        int total = 0;
        const Side us = game.mover(position());
        for_each_correction_key(
            [&](std::uint64_t key, int weight) { total += shared.corrections.points(us, key) * weight; });
        return bounded(raw + Score(total / 1024));
    }

    void learn_correction(Score error, int depth) {
        constexpr int limit = correction_limit;
        const int bonus =
            std::clamp(error.value * depth * parameters.correction_rate / 256, -limit / 4, limit / 4);
        const Side us = game.mover(position());
        for_each_correction_key(
            [&](std::uint64_t key, int /*weight*/) { shared.corrections.add(us, key, bonus); });
    }

    /// Before the node's quiet moves are ordered, judged or learned from.
    void prepare_quiet_history() {
        frame().quiet_history = {history.from_to(game.mover(position())), frame(-1).continuation,
                                 frame(-2).continuation, history.king_relative(),
                                 SurveyOf<G>(game, position())};
    }

    MovePicker<G> move_picker(MoveHandle table_move, MoveHandle killer = MoveHandle::none) {
        return {game,       parameters, position(), frame().space, history, frame().quiet_history,
                table_move, killer};
    }

    [[gnu::always_inline]] Prospect prospect(Move move) {
        return frame().quiet_history.survey.prospect(position(), move);
    }

    QuietEntries quiet_entries(Move move, const Prospect& its_prospect) {
        return frame().quiet_history.entries(game, position(), move, its_prospect);
    }

    std::int16_t& capture_history(Move move) {
        return history.capture(game.piece_to(position(), move), game.captured(position(), move));
    }

    /// A history bonus for the move that caused a cutoff, and a malus for those that were tried before it.
    void learn_cutoff(Move best, const TriedMoves& tried, int depth) {
        const bool best_is_quiet = !game.is_noisy(position(), best);
        if (best_is_quiet) frame().killer = game.handle(best);
        ++frame().cutoffs;
        // Near the leaves almost any first move would have done, so that teaches nothing.
        if (best_is_quiet && tried.empty() && depth <= parameters.easy_cutoff_depth) return;
        const auto reward = [&](Move move, int amount) {
            if (game.is_noisy(position(), move)) {
                add_bonus(capture_history(move), amount);
            } else if (best_is_quiet) {
                quiet_entries(move, prospect(move)).reward(amount);
            }
        };
        const auto capped = [&](int amount) { return std::min(amount, parameters.history_bonus_limit); };
        reward(best, capped(parameters.history_bonus_per_ply * depth + parameters.history_bonus_offset));
        const int malus = capped(parameters.history_malus_per_ply * depth + parameters.history_malus_offset);
        for (const Move move : tried) reward(move, -malus);
    }

    /// Rewards the move that led here, to which no answer was good enough.
    void learn_fail_low(int depth) {
        const HistoryEntries& entries = frame(-1).entries;
        const int bonus = std::min(parameters.fail_low_bonus_per_ply * depth, parameters.history_bonus_limit);
        if (entries.quiet.from_to) entries.quiet.reward(bonus);
        if (entries.capture) add_bonus(*entries.capture, bonus);
    }

    /// Judges the quiet move that led here by what it did to the evaluation. That is known at every node, so
    /// the from-to history learns long before any cutoff teaches it.
    void learn_evaluation_gain(Score gain) {
        std::int16_t* const from_to = frame(-1).entries.quiet.from_to;
        if (!from_to) return;
        const Score limit = parameters.evaluation_gain_limit;
        const Score credit = std::clamp(gain + parameters.evaluation_gain_offset, -limit, limit);
        add_bonus(*from_to, credit.value * parameters.evaluation_gain_bonus);
    }

    /// What the last move did to the evaluation, for the side that made it.
    Maybe<Score> last_gain() {
        if (frame().evaluation == no_score || frame(-1).evaluation == no_score) return std::nullopt;
        return -frame().evaluation - frame(-1).evaluation;
    }

    void extend_pv(Move move) {
        MoveLine& ours = frame().pv;
        ours.clear();
        ours.push_back(move);
        for (const Move reply : frame(1).pv) ours.push_back(reply);
    }

private:
    void descend(int piece_to, int target) {
        frame().target = target;
        frame().piece_to = piece_to;
        frame().continuation = history.continuation(piece_to);
        frame().entries = {};
        frame().reduction = 0;
        ply += Ply(1);
        frame().pv.clear();
        counter.count();
    }

    /// Calls `visit(key, weight)`.
    template <class Visit>
    void for_each_correction_key(Visit visit) {
        visit(game.structure_hash(position()), parameters.structure_correction_weight);
        visit(frame(-1).piece_to * 1021U + frame(-2).piece_to, parameters.continuation_correction_weight);
        if constexpr (HasHandsHash<G>)
            visit(game.hands_hash(position()), parameters.pieces_correction_weight);
        if constexpr (HasPiecesHash<G>) {
            for (const Side side : both_sides)
                visit(game.pieces_hash(position(), side), parameters.pieces_correction_weight);
        }
    }
};

}  // namespace nihilo
