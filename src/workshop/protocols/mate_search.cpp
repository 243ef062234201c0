#include "protocols/mate_search.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace nihilo {
namespace {

constexpr int settled = 1 << 28;  ///< The effort for what cannot be done.
constexpr int no_length = 1 << 14;

/// The proof and disproof numbers from the mover's side: how many positions must still be settled for it to
/// win, and for it to lose. The defender wins by outlasting the plies that are left.
struct Effort {
    int to_win = 1;
    int to_lose = 1;
};

struct MateEntry {
    Effort effort;
    int effort_limit = 0;            ///< The limit on plies under which `effort` was estimated.
    int mate_plies = no_length;      ///< A proved mate takes at most so many more.
    int safe_plies = -1;             ///< No mate was found within so many more.
    MoveCode move = MoveCode::none;  ///< The attacker's mating move, or the defender's escape.
};

struct MateChild {
    MoveCode move;
    std::uint64_t hash;
    Effort effort;  ///< For the child's own mover.
};

class MateSearch {
public:
    MateSearch(const Board& board, std::size_t max_positions, const std::function<bool()>& should_stop)
        : board_(board.clone()),
          attacker_(board.mover()),
          max_positions_(max_positions),
          should_stop_(should_stop) {}

    MateAnswer solve() {
        for (const int limit : {1, 3, 5, 7, 15, 31, 63, 127, 255, 511}) {
            limit_ = limit;
            search(limit, {settled, settled});
            if (entry().mate_plies <= limit) return {MateAnswer::Kind::mate, mating_line(), nodes_};
            if (std::unordered_set<std::uint64_t> seen; escapes_for_ever(seen, 0)) {
                return {MateAnswer::Kind::no_mate, {}, nodes_};
            }
            if (stopped_) break;
        }
        return {MateAnswer::Kind::unknown, {}, nodes_};
    }

private:
    bool attacking() const { return board_->mover() == attacker_; }
    MateEntry& entry() { return table_[board_->hash()]; }

    bool count_node() {
        stopped_ = stopped_ || table_.size() >= max_positions_ || (++nodes_ % 64 == 0 && should_stop_());
        return !stopped_;
    }

    template <class Visit>
    auto after(MoveCode move, Visit visit) {
        [[maybe_unused]] const bool legal = board_->play(move);
        const auto result = visit();
        board_->undo();
        return result;
    }

    /// The attacker's checks, or all of the defender's moves.
    std::vector<MateChild> children() {
        const bool checks_only = attacking();
        std::vector<MateChild> found;
        for (const MoveCode move : board_->legal_moves()) {
            const auto [checks, hash] =
                after(move, [&] { return std::pair(board_->forced(), board_->hash()); });
            if (checks || !checks_only) found.push_back({move, hash, {}});
        }
        return found;
    }

    /// What is known of a child, which has `plies` left. A repetition of the present line gains the attacker
    /// nothing.
    Effort known_effort(const MateChild& child, int plies) const {
        const Effort mated = attacking() ? Effort{settled, 0} : Effort{0, settled};
        const Effort safe{mated.to_lose, mated.to_win};
        const auto found = table_.find(child.hash);
        if (found == table_.end()) return child.effort;
        if (found->second.mate_plies <= plies) return mated;
        if (found->second.safe_plies >= plies || line_.contains(child.hash)) return safe;
        return found->second.effort_limit == limit_ ? found->second.effort : child.effort;
    }

    /// Works on this position until it is settled, or one of its numbers reaches its threshold.
    Effort search(int plies, Effort threshold) {
        MateEntry& here = entry();
        std::vector<MateChild> moves = children();
        if (plies == 0 && !moves.empty()) return conclude(here, {0, settled}, plies, moves, moves[0]);

        line_.insert(board_->hash());
        for (MateChild& child : moves) child.effort = known_effort(child, plies - 1);
        Effort effort{settled, 0};
        MateChild* best = nullptr;
        while (!moves.empty()) {
            // The mover wins if any child's mover loses, and loses only if all of them win.
            best =
                &*std::ranges::min_element(moves, {}, [](const MateChild& of) { return of.effort.to_lose; });
            std::int64_t all_win = 0;
            int runner_up = settled;
            for (const MateChild& child : moves) {
                all_win += child.effort.to_win;
                if (&child != best) runner_up = std::min(runner_up, child.effort.to_lose);
            }
            effort.to_win = best->effort.to_lose;
            effort.to_lose =
                effort.to_win == 0 ? settled : static_cast<int>(std::min<std::int64_t>(all_win, settled - 1));
            if (effort.to_win >= threshold.to_win || effort.to_lose >= threshold.to_lose || !count_node())
                break;
            // It stays with the best child until that is clearly no longer the easiest, to switch less often.
            const Effort allowed{threshold.to_lose - effort.to_lose + best->effort.to_win,
                                 std::min(threshold.to_win, runner_up + runner_up / 4 + 1)};
            best->effort = after(best->move, [&] { return search(plies - 1, allowed); });
        }
        line_.erase(board_->hash());
        return conclude(here, effort, plies, moves, best ? *best : MateChild{});
    }

    Effort conclude(MateEntry& here, Effort effort, int plies, const std::vector<MateChild>& moves,
                    const MateChild& best) {
        if (effort.to_win != 0 && effort.to_lose != 0) {
            here.effort = effort;
            here.effort_limit = limit_;
        } else if ((effort.to_win == 0) != attacking()) {
            if (plies > here.safe_plies && !attacking()) here.move = best.move;
            here.safe_plies = std::max(here.safe_plies, plies);
        } else {
            const MateChild* next = attacking() ? &best : longest_defence(moves);
            const int length = next ? 1 + table_.at(next->hash).mate_plies : 0;
            if (length < here.mate_plies && attacking()) here.move = best.move;
            here.mate_plies = std::min(here.mate_plies, length);
        }
        return effort;
    }

    const MateChild* longest_defence(const std::vector<MateChild>& moves) const {
        const auto length = [&](const MateChild& child) { return table_.at(child.hash).mate_plies; };
        return moves.empty() ? nullptr : &*std::ranges::max_element(moves, {}, length);
    }

    std::vector<MoveCode> mating_line() {
        std::vector<MoveCode> line;
        while (entry().mate_plies > 0) {
            line.push_back(attacking() ? entry().move : longest_defence(children())->move);
            if (!board_->play(line.back())) break;
        }
        return line;
    }

    /// Whether the stored escapes answer every check that can follow, with no loose end. Only that shows that
    /// there is no mate of any length, since the search's own failures depend on its limit and on its line.
    bool escapes_for_ever(std::unordered_set<std::uint64_t>& seen, int ply) {
        if (!seen.insert(board_->hash()).second) return true;
        if (!count_node()) return false;
        const auto escapes_after = [&](MoveCode move) {
            return after(move, [&] { return escapes_for_ever(seen, ply + 1); });
        };
        if (attacking()) return std::ranges::all_of(children(), escapes_after, &MateChild::move);
        constexpr int longest_chase = 2000;  // It bounds the recursion.
        const auto found = table_.find(board_->hash());
        return ply < longest_chase && found != table_.end() && found->second.move != MoveCode::none &&
               escapes_after(found->second.move);
    }

    std::unique_ptr<Board> board_;
    Side attacker_;
    std::size_t max_positions_;
    const std::function<bool()>& should_stop_;
    std::unordered_map<std::uint64_t, MateEntry> table_;
    std::unordered_set<std::uint64_t> line_;
    int limit_ = 0;
    std::int64_t nodes_ = 0;
    bool stopped_ = false;
};

}  // namespace

MateAnswer find_mate(const Board& board, std::size_t max_positions,
                     const std::function<bool()>& should_stop) {
    return MateSearch(board, max_positions, should_stop).solve();
}

}  // namespace nihilo
