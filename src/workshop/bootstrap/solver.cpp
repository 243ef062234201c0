#include "bootstrap/solver.h"

#include <deque>
#include <unordered_map>

#include "core/bytes.h"
#include "search/engine.h"

namespace nihilo {
namespace {

// Each takes some tenths of a second.
constexpr std::size_t most_positions = 100'000;
constexpr std::int64_t most_nodes = 300'000;

/// Whether positions that differ only in their counts towards a draw are told apart.
enum class Counts : std::uint8_t { ignored, kept };

/// Every position of a game, each with its result under best play. It knows nothing of how a position was
/// reached, so it takes endless play for a draw.
class GameGraph {
public:
    explicit GameGraph(Counts counts) : counts_(counts) {}

    /// False if there are too many positions.
    bool enumerate(const Rules& rules, StopToken stop) {
        add(*rules.start());
        for (; !unexpanded_.empty(); unexpanded_.pop_front()) {
            stop.check();
            const auto& [parent, packed] = unexpanded_.front();
            const Result<std::unique_ptr<Board>> unpacked = rules.unpack({packed.begin(), packed.end()});
            if (!unpacked) return false;
            Board& board = **unpacked;
            for (const MoveCode move : board.legal_moves()) {
                if (!board.play(move)) return false;
                const int child = add(board);
                nodes_[child].parents.push_back(parent);
                ++nodes_[parent].open_moves;
                board.undo();
            }
            if (nodes_.size() > most_positions) return false;
        }
        return true;
    }

    /// Works back from the won positions, the nearest first. What is never reached is a draw.
    void analyse() {
        for (std::size_t next = 0; next < decided_.size(); ++next) {
            const Node& child = nodes_[decided_[next]];
            for (const int number : child.parents) {
                Node& parent = nodes_[number];
                if (parent.outcome != Outcome::draw) continue;
                if (child.outcome != win_for(parent.mover) && --parent.open_moves > 0) continue;
                parent.outcome = child.outcome;
                parent.plies = child.plies + 1;
                decided_.push_back(number);
            }
        }
    }

    std::size_t size() const { return nodes_.size(); }
    Outcome outcome() const { return nodes_[0].outcome; }

    /// The moves that keep the result. In a won game they are the quickest wins, or the longest defences.
    std::vector<MoveCode> best_moves(Board& board) const {
        const Node* now = find(board);
        std::vector<MoveCode> best;
        for (const MoveCode move : board.legal_moves()) {
            if (!now || !board.play(move)) return {};
            const Node* next = find(board);
            board.undo();
            if (next && next->outcome == now->outcome &&
                (now->outcome == Outcome::draw || next->plies + 1 == now->plies))
                best.push_back(move);
        }
        return best;
    }

private:
    struct Node {
        Side mover = Side::first;
        Outcome outcome = Outcome::draw;
        int plies = 0;       ///< To the end of a won game.
        int open_moves = 0;  ///< Those that are not yet known to lose.
        std::vector<int> parents;
    };

    std::uint64_t key_of(const Board& board) const {
        if (counts_ == Counts::ignored) return board.hash();
        const PackedPosition packed = board.pack();
        return board.hash() ^ checksum({packed.begin(), packed.end()});
    }

    int add(const Board& board) {
        const auto [entry, is_new] = numbers_.emplace(key_of(board), static_cast<int>(nodes_.size()));
        if (!is_new) return entry->second;
        const Verdict verdict = board.verdict();
        nodes_.push_back({board.mover(), verdict.over() ? verdict.outcome : Outcome::draw});
        if (!verdict.over()) unexpanded_.emplace_back(entry->second, board.pack());
        if (nodes_.back().outcome != Outcome::draw) decided_.push_back(entry->second);
        return entry->second;
    }

    const Node* find(const Board& board) const {
        const auto found = numbers_.find(key_of(board));
        return found == numbers_.end() ? nullptr : &nodes_[found->second];
    }

    Counts counts_;
    std::vector<Node> nodes_;  ///< The start is the first.
    std::unordered_map<std::uint64_t, int> numbers_;
    std::deque<std::pair<int, PackedPosition>> unexpanded_;
    std::vector<int> decided_;
};

std::vector<std::string> texts_of(const Rules& rules, std::span<const MoveCode> moves) {
    std::vector<std::string> texts;
    const std::unique_ptr<Board> board = rules.start();
    for (const MoveCode move : moves) {
        texts.push_back(board->move_text(move, Notation::plain));
        if (!board->play(move)) break;
    }
    return texts;
}

/// Rules about repetition or the number of moves could spoil the graph's result. So it counts only if some
/// games of best play, under the whole rules, all end with it.
std::optional<Solution> confirmed(const GameGraph& graph, const Rules& rules) {
    Random random(1);
    std::unique_ptr<Board> board;
    for (int game = 0; game < 20; ++game) {
        board = rules.start();
        while (!board->verdict().over() && board->moves().size() < 500) {
            const std::vector<MoveCode> best = graph.best_moves(*board);
            if (best.empty() || !board->play(random.pick(best))) return std::nullopt;
        }
        const Verdict verdict = board->verdict();
        if ((verdict.over() ? verdict.outcome : Outcome::draw) != graph.outcome()) return std::nullopt;
    }
    Solution solution{graph.outcome(), graph.size()};
    if (solution.outcome != Outcome::draw) solution.line = texts_of(rules, board->moves());
    return solution;
}

/// The search finds the win, and then plays it out for both sides.
std::optional<Solution> forced_win(const Rules& rules, StopToken stop) {
    Engine engine(rules, {.kind = Evaluation::Kind::material}, 8 << 20);
    const std::unique_ptr<Board> board = rules.start();
    std::optional<Outcome> promised;
    for (std::int64_t nodes = most_nodes; !board->verdict().over(); nodes = most_nodes / 10) {
        stop.check();
        const SearchResult& result = engine.search(*board, {.hard_nodes = nodes});
        if (result.variations.empty() || std::ssize(board->moves()) > max_ply.value) return std::nullopt;
        if (!promised) {
            const Score score = result.variations[0].score;
            if (!is_mate(score)) return std::nullopt;
            promised = win_for(score > draw_score ? board->mover() : opponent(board->mover()));
        }
        if (!board->play(result.best_move())) return std::nullopt;
    }
    if (board->verdict().outcome != promised) return std::nullopt;
    return Solution{*promised, 0, texts_of(rules, board->moves())};
}

}  // namespace

std::optional<Solution> solve(const Rules& rules, StopToken stop) {
    if (GameGraph graph(Counts::ignored); graph.enumerate(rules, stop)) {
        // A short limit on moves decides many games, and adds few positions. A long one does neither.
        if (GameGraph exact(Counts::kept); exact.enumerate(rules, stop)) graph = std::move(exact);
        graph.analyse();
        if (std::optional<Solution> solution = confirmed(graph, rules)) return solution;
    }
    return forced_win(rules, stop);
}

}  // namespace nihilo
