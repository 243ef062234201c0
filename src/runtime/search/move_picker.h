// Hands out a node's moves, the most promising first. It works in stages, since most nodes are cut off
// before their quiet moves are needed: the TT move, good captures, the killer move, quiet moves by
// history, and last the bad captures, which lose material by static exchange evaluation (SEE).
#pragma once

#include <bit>

#include "core/maybe.h"
#include "search/quiet_history.h"

namespace nihilo {

inline constexpr int ranks_at_once = 8;

/// False in a game that has no quick test.
template <Game G>
bool known_to_check(const G& game, const typename G::Position& position, typename G::Move move) {
    if constexpr (HasCheckTest<G>) return game.checks(position, move);
    return false;
}

/// A picker's working space. Each ply has its own, off the thread's stack.
template <Game G>
struct PickerSpace {
    typename G::MoveList moves;
    /// A move's merit times `slots`, plus its index counted down, so that the greatest is the next move.
    std::array<std::int32_t, G::MoveList::capacity + ranks_at_once> ranks;
};

template <Game G>
class MovePicker {
public:
    using Move = typename G::Move;

    MovePicker(const G& game, const SearchParameters& parameters, const typename G::Position& position,
               PickerSpace<G>& space, History& history, const QuietHistory<G>& quiet_history,
               MoveHandle table_move, MoveHandle killer)
        : game_(game),
          parameters_(parameters),
          position_(position),
          space_(space),
          history_(history),
          quiet_history_(quiet_history),
          table_handle_(table_move),
          killer_handle_(killer) {}

    void skip_quiet_moves() { wants_quiet_ = false; }
    /// Gives the TT move even if it is quiet, and the other quiet moves are skipped.
    void keep_quiet_table_move() { keeps_table_move_ = true; }
    /// For callers that judge exchanges themselves.
    void keep_bad_captures_in_order() { defers_bad_ = false; }
    /// Whether the last move given was a capture that is known to lose little or nothing.
    bool gave_good_capture() const { return stage_ == Stage::good_captures && defers_bad_; }
    bool gave_bad_capture() const { return stage_ == Stage::bad_captures; }

    Maybe<Move> next() {
        switch (stage_) {
            case Stage::table_move:
                stage_ = Stage::list_captures;
                if (table_handle_ != MoveHandle::none)
                    table_move_ = game_.find_move(position_, table_handle_);
                if (table_move_ &&
                    (wants_quiet_ || keeps_table_move_ || game_.is_noisy(position_, *table_move_)))
                    return table_move_;
                [[fallthrough]];
            case Stage::list_captures:
                list_captures();
                stage_ = Stage::good_captures;
                [[fallthrough]];
            case Stage::good_captures:
                while (next_ < space_.moves.size()) {
                    const int rank = take_best_capture();
                    const Move move = move_of(rank);
                    if (move == table_move_) continue;
                    if (!defers_bad_ || is_good_capture(move, rank / slots)) return move;
                    space_.ranks[bad_end_++] = rank;
                }
                stage_ = Stage::list_quiet;
                if (find_killer()) return killer_;
                [[fallthrough]];
            case Stage::list_quiet:
                if (wants_quiet_) list_quiet_moves();
                stage_ = Stage::quiet;
                [[fallthrough]];
            case Stage::quiet:
                while (wants_quiet_ && quiet_left_ > 0) {
                    const Move move = take_best_quiet_move();
                    if (move != table_move_ && move != killer_) return move;
                }
                next_ = 0;
                stage_ = Stage::bad_captures;
                [[fallthrough]];
            case Stage::bad_captures:
                if (next_ < bad_end_) return move_of(space_.ranks[next_++]);
        }
        return std::nullopt;
    }

private:
    enum class Stage : std::uint8_t {
        table_move,
        list_captures,
        good_captures,
        list_quiet,
        quiet,
        bad_captures
    };

    static constexpr int slots = std::bit_ceil(unsigned{G::MoveList::capacity});
    static constexpr int max_merit = INT32_MAX / slots - 1;
    static constexpr int taken = INT32_MIN;
    static_assert(max_merit >= 6 * history_limit);

    void set_merit(int i, int merit) { space_.ranks[i] = merit * slots + (slots - 1 - i); }
    static int index_of(int rank) { return ~rank & (slots - 1); }
    Move move_of(int rank) const { return space_.moves[index_of(rank)]; }

    /// One step of a selection sort, without branches: the comparisons are too random to predict.
    int take_best_capture() {
        std::int32_t* const ranks = space_.ranks.data();
        const int end = space_.moves.size();
        int best = ranks[next_++];
        for (int i = next_; i < end; ++i) {
            const int greater = std::max(best, ranks[i]);
            ranks[i] ^= best ^ greater;  // The lesser. GCC would make a branch of std::min.
            best = greater;
        }
        return best;
    }

    /// The more it promises, the more a capture may lose and still come early.
    bool is_good_capture(Move move, int merit) const {
        return game_.see_at_least(position_, move,
                                  Score(-(merit / 16) * parameters_.good_capture_leeway / 64));
    }

    /// There are many quiet moves, so they stay in place, and vector instructions look for the best.
    Move take_best_quiet_move() {
        std::array<std::int32_t, ranks_at_once> greatest;
        greatest.fill(taken);
        for (int i = next_, end = space_.moves.size(); i < end; i += ranks_at_once) {
#pragma GCC unroll 8
            for (int lane = 0; lane < ranks_at_once; ++lane)
                greatest[lane] = std::max(greatest[lane], space_.ranks[i + lane]);
        }
        int best = taken;
        for (const int rank : greatest) best = std::max(best, rank);
        space_.ranks[index_of(best)] = taken;
        --quiet_left_;
        return move_of(best);
    }

    /// The most valuable victim (MVV) first, adjusted by capture history and for a check.
    void list_captures() {
        space_.moves.clear();
        game_.noisy_moves(position_, space_.moves);
        for (int i = 0; i < space_.moves.size(); ++i) {
            const Move move = space_.moves[i];
            const int merit =
                game_.gain(position_, move).value * parameters_.capture_gain_weight +
                history_.capture(game_.piece_to(position_, move), game_.captured(position_, move)) +
                int{known_to_check(game_, position_, move)} * parameters_.check_bonus;
            set_merit(i, std::min(merit, max_merit));
        }
    }

    void list_quiet_moves() {
        game_.quiet_moves(position_, space_.moves);
        const int escape_bonus = parameters_.escape_bonus;
        const int check_bonus = parameters_.check_bonus;
        for (int i = next_, end = space_.moves.size(); i < end; ++i) {
            const Move move = space_.moves[i];
            const Prospect prospect = quiet_history_.survey.prospect(position_, move);
            set_merit(i, quiet_history_.entries(game_, position_, move, prospect).sum() +
                             prospect.escape * escape_bonus + int{prospect.checks} * check_bonus);
        }
        std::fill_n(&space_.ranks[space_.moves.size()], ranks_at_once, taken);
        quiet_left_ = space_.moves.size() - next_;
    }

    bool find_killer() {
        if (!wants_quiet_ || killer_handle_ == MoveHandle::none || killer_handle_ == table_handle_)
            return false;
        const Maybe<Move> move = game_.find_move(position_, killer_handle_);
        if (move && !game_.is_noisy(position_, *move)) killer_ = move;
        return static_cast<bool>(killer_);
    }

    [[no_unique_address]] G game_;
    const SearchParameters& parameters_;
    const typename G::Position& position_;
    PickerSpace<G>& space_;
    History& history_;
    const QuietHistory<G>& quiet_history_;
    MoveHandle table_handle_;
    MoveHandle killer_handle_;
    Maybe<Move> table_move_;
    Maybe<Move> killer_;
    Stage stage_ = Stage::table_move;
    bool wants_quiet_ = true;
    bool keeps_table_move_ = false;
    bool defers_bad_ = true;
    int next_ = 0;
    int quiet_left_ = 0;
    int bad_end_ = 0;  ///< Bad captures wait at the front of `ranks`, whose slots are spent.
};

}  // namespace nihilo
