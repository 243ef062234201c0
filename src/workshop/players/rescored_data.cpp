#include "players/rescored_data.h"

#include <algorithm>
#include <atomic>

#include "players/engine_player.h"
#include "search/engine.h"
#include "system/parallel.h"

namespace nihilo {
namespace {

/// One thread's.
class Rescorer {
public:
    Rescorer(const DataFile& file, const Rescoring& rescoring)
        : file_(file), stop_(rescoring.stop), budget_(MoveBudget::soft(rescoring.nodes)) {
        if (rescoring.nodes > 0) {
            searcher_ = engine_players(file.rules(), rescoring.evaluation, budget_)();
        } else {
            evaluator_.emplace(file.rules(), rescoring.evaluation, 0);
        }
    }

    /// It stops at an illegal move, which replaying the record reports.
    void rescore(GameRecord& record) {
        const auto board = file_.rules().unpack({record.start.begin(), record.start.end()});
        if (!board) return;
        if (searcher_) searcher_->begin_game();
        for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
            stop_.check();
            if (ply > 0 && !(*board)->play(record.moves[ply - 1])) return;
            record.scores[ply] = static_cast<std::int16_t>(score_of(**board).value);
        }
    }

private:
    Score score_of(const Board& board) {
        if (evaluator_) return evaluator_->evaluate(board);
        return board.verdict().over() ? no_score : searcher_->choose(board, budget_).score;
    }

    const DataFile& file_;
    StopToken stop_;
    MoveBudget budget_;
    std::unique_ptr<Player> searcher_;
    std::optional<Engine> evaluator_;
};

class RescoredData final : public DataFile {
public:
    RescoredData(const DataFile& source, Rescoring rescoring)
        : source_(source), rescoring_(std::move(rescoring)) {}

    const Path& path() const override { return source_.path(); }
    const Rules& rules() const override { return source_.rules(); }
    Origin origin() const override { return std::max(source_.origin(), rescoring_.evaluation.origin()); }
    std::span<const Block> blocks() const override { return source_.blocks(); }
    const ReadingReport& report() const override { return source_.report(); }

    void read(const Block& block, std::vector<GameRecord>& records) const override {
        source_.read(block, records);
        std::atomic<std::size_t> next = 0;
        const auto threads = std::min<std::size_t>(rescoring_.threads, records.size());
        run_threads(static_cast<int>(threads), [&](int /*thread*/) {
            Rescorer rescorer(source_, rescoring_);
            for (std::size_t number = next++; number < records.size(); number = next++)
                rescorer.rescore(records[number]);
        });
    }

private:
    const DataFile& source_;
    Rescoring rescoring_;
};

}  // namespace

std::unique_ptr<DataFile> rescored(const DataFile& source, Rescoring rescoring) {
    return std::make_unique<RescoredData>(source, std::move(rescoring));
}

}  // namespace nihilo
