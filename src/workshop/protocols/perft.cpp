#include "protocols/perft.h"

namespace nihilo {
namespace {

/// The game counts this many plies by itself, which takes milliseconds, between two looks into the inbox.
constexpr int unattended_plies = 3;

class PerftCounter {
public:
    PerftCounter(const Board& root, Client& client) : board_(root.clone()), client_(client) {}

    bool stopped() const { return stopped_; }

    std::uint64_t count_after(MoveCode move, int depth) {
        attend();
        if (stopped_ || !board_->play(move)) return 0;
        std::uint64_t count = 0;
        if (depth <= unattended_plies) {
            count = board_->perft(depth);
        } else {
            for (const MoveCode reply : board_->legal_moves()) count += count_after(reply, depth - 1);
        }
        board_->undo();
        return count;
    }

private:
    void attend() {
        while (!stopped_) {
            const std::optional<Message> urgent = client_.inbox.poll().urgent;
            if (!urgent) return;
            if (urgent->signal == Signal::ping) client_.answer_ping();
            stopped_ = urgent->signal == Signal::stop;
        }
    }

    std::unique_ptr<Board> board_;
    Client& client_;
    bool stopped_ = false;
};

}  // namespace

std::optional<std::uint64_t> divided_perft(const Board& root, int depth, Client& client,
                                           const std::function<void(MoveCode, std::uint64_t)>& report) {
    PerftCounter counter(root, client);
    std::uint64_t total = 0;
    for (const MoveCode move : root.legal_moves()) {
        const std::uint64_t count = counter.count_after(move, depth - 1);
        if (counter.stopped()) return std::nullopt;
        report(move, count);
        total += count;
    }
    return total;
}

}  // namespace nihilo
